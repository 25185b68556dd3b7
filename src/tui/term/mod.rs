//! The terminal itself: its modes, its input and its signals.

mod decoder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub(super) mod system;
mod terminal;

pub(super) use decoder::Decoder;
pub(super) use terminal::{Terminal, leave};

/// What the system tells the process.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Signal {
    Suspend,
    Resume,
    End,
}
