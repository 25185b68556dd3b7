//! Systems with no signals and no job control.

use std::io;
use std::sync::mpsc::Sender;

use super::event_loop::Message;

pub(super) fn can_ask_background() -> bool {
    false
}

pub(super) fn listen(_: &Sender<Message>) -> io::Result<()> {
    Ok(())
}

pub(super) fn ask_to_suspend() {}

pub(super) fn stop() -> io::Result<()> {
    Ok(())
}
