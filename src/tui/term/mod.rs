//! The terminal itself: its modes, its input and its signals.
//!
//! crossterm reads and ratatui draws, on every system. Only signals and job control differ.

mod decoder;
mod input;
mod pace;
mod questions;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub(super) mod system;
mod terminal;

use crossterm::event::Event;

pub(super) use decoder::decode;
pub(super) use input::read_input;
pub(super) use terminal::Terminal;

/// crossterm reports no paste on Windows, and asking for bracketed paste there would only turn off
/// the terminal's own warning.
const HAS_BRACKETED_PASTE: bool = !cfg!(windows);

/// What the terminal or the system tells the game.
#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Incoming {
    Event(Event),
    Suspend,
    Resume,
    /// A signal to end, or the terminal has closed.
    End,
}
