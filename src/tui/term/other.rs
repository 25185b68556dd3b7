//! Systems with no signals and no job control, whose console answers no questions.

use std::{io, panic, thread};

use super::Incoming;

pub(crate) const CAN_ASK: bool = false;

/// Calls `send`, on another thread, with the terminal's input.
pub(crate) fn listen(send: impl Fn(Incoming) + Clone + Send + 'static) -> io::Result<()> {
    thread::spawn(move || {
        while let Ok(Ok(event)) = panic::catch_unwind(crossterm::event::read) {
            send(Incoming::Event(event));
        }
        send(Incoming::End);
    });
    Ok(())
}

pub(crate) fn is_foreground() -> bool {
    true
}

pub(crate) fn restore_on_abort(_: &'static str) -> io::Result<()> {
    Ok(())
}

pub(crate) fn stop(_: bool) {}
