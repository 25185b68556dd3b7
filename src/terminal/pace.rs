//! When to draw a frame that nobody is waiting for, such as one of an animation.
//!
//! Such frames are dropped to keep the bytes down, so that a slow link does not fall behind.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

/// What an animation may write each second, for each cell of the window.
const BYTES_PER_CELL: f64 = 16.0;

/// How long to wait after a frame of this many bytes.
pub(super) fn pause_after(bytes: usize, cells: u32) -> Duration {
    Duration::from_secs_f64(bytes as f64 / (BYTES_PER_CELL * f64::from(cells.max(1))))
}

/// Counts the bytes that pass. The count is shared because ratatui keeps the writer to itself.
pub(super) struct CountingWriter<W> {
    pub inner: W,
    pub count: Rc<Cell<usize>>,
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.count.set(self.count.get() + written);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
