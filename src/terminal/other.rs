//! Systems with no signals and no job control.

use std::io;

use super::Incoming;

pub(super) fn watch_signals(_send: impl Fn(Incoming)) -> io::Result<()> {
    Ok(())
}

pub(super) fn is_foreground() -> bool {
    true
}

pub(super) fn restore_on_abort(_write_reset: fn(&mut Vec<u8>)) -> io::Result<()> {
    Ok(())
}

pub(super) fn stop(_whole_job: bool) {}
