//! What goes into an update, and what comes out.

use std::time::Duration;

use crossterm::event::KeyEvent;
use jiff::Timestamp;
use ratatui::layout::Position;

use crate::Size;
use crate::game::{JobNews, JobRequest};
use crate::slide::Metric;
use crate::store::{StoreRequest, StoreResponse};

/// Far more than the largest board and its moves. Reading a paste takes many times its size.
pub(crate) const MAX_PASTE_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) enum Action {
    Key(KeyEvent),
    Pointer(Gesture, Position),
    Paste(String),
    Focus(bool),
    /// The process is about to stop.
    Suspend,
    Stored(StoreResponse),
    Job(JobNews),
    /// Time has passed, or the window has changed size.
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Click,
    RightClick,
    Hover,
    /// A hover with Ctrl held, which only places the pointer.
    Aim,
    /// Down is positive.
    Wheel(isize),
}

impl Action {
    /// Whether the player meant something by it.
    pub fn is_deliberate(&self) -> bool {
        match self {
            Self::Pointer(gesture, _) => !matches!(gesture, Gesture::Hover | Gesture::Aim),
            other => matches!(other, Self::Key(_) | Self::Paste(_)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// Since the game started.
    pub time: Duration,
    pub wall: Timestamp,
}

pub(crate) enum Effect {
    Job(JobRequest),
    /// Build this shape's tables in the background.
    Warm(Size, Metric),
    Store(StoreRequest),
    /// Put this text on the clipboard.
    Copy(String),
    Suspend,
    Redraw,
    Quit,
}
