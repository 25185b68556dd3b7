//! Ctrl-C, for the commands that print what they have before they stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::output::Status;
use crate::Monitor;

/// While this exists, Ctrl-C cancels its monitor and does not end the process.
pub(super) struct Interrupt {
    pub monitor: Monitor,
    /// Set while there is nothing to print, so that Ctrl-C may end the process at once.
    is_idle: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let interrupt = Self { monitor: Monitor::default(), is_idle: Arc::default() };
        let status = Status::Interrupted as i32;
        flag::register_conditional_shutdown(SIGINT, status, Arc::clone(&interrupt.is_idle))?;
        flag::register(SIGINT, interrupt.monitor.cancel_flag())?;
        Ok(interrupt)
    }

    pub fn happened(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Runs work that cannot be cancelled, such as waiting for input, when nothing is left to
    /// print. `None` if Ctrl-C came before it.
    pub fn while_idle<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.is_idle.store(true, SeqCst);
        let result = (!self.happened()).then(work);
        self.is_idle.store(false, SeqCst);
        result
    }

    /// The command's exit status, given the one that it would have without Ctrl-C.
    pub fn status_or(&self, status: Status) -> Status {
        if self.happened() { Status::Interrupted } else { status }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.is_idle.store(true, SeqCst);
    }
}
