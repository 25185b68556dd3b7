//! Systems with no signals and no job control.

use std::io;

use super::Signal;

pub(crate) fn can_ask_background() -> bool {
    false
}

pub(crate) fn listen(_: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub(crate) fn ask_to_suspend() {}

pub(crate) fn stop() -> io::Result<()> {
    Ok(())
}
