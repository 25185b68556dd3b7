//! The terminal itself: its modes, its input and its signals.

mod decoder;
mod pace;
mod painter;
#[cfg(unix)]
mod parser;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub(super) mod system;
mod terminal;

use crossterm::event::Event;

pub(super) use decoder::decode;
pub(super) use terminal::Terminal;

use super::style::Rgb;

/// Far more than the largest board and its moves. Reading a paste takes many times its size.
pub(super) const MAX_PASTE_BYTES: usize = 1 << 20;
/// Where characters are tried out, from 1. A reply from the first row would look like a key.
const PROBE_ROW: u16 = 2;

/// What the terminal or the system tells the game.
#[derive(Clone, Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) enum Incoming {
    Event(Event),
    Background(Rgb),
    /// The cursor's column, from 1, after the characters that were tried out.
    ProbeEnd(u16),
    /// What the terminal is. It answers in order, so all that was sent earlier has arrived.
    Attributes,
    Suspend,
    Resume,
    /// A signal to end, or the terminal has closed.
    End,
}
