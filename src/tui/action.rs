//! What goes into an update, and what comes out.

use std::time::Duration;

use jiff::Timestamp;
use ratatui::layout::Position;

use super::host::BrowserRequest;
use super::input::Gesture;
use super::keys::{Command, KeyPress};
use super::style::TerminalCaps;
use crate::Size;
use crate::jobs::{JobRequest, Reply};
use crate::slide::Metric;
use crate::store::{StoreRequest, StoreResponse};

#[derive(Debug)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) enum Action {
    Key(KeyPress),
    /// A tap on one of [`App::buttons`](super::App::buttons).
    Button(Command),
    Pointer(Gesture, Position),
    Paste(String),
    /// What follows the `#` in the page's address.
    Link(String),
    /// The name of a file that the player has picked.
    File(String),
    Focus(bool),
    /// The page has turned light or dark, or the player has changed between keys and touch.
    Caps(TerminalCaps),
    /// The process is about to stop.
    Suspend,
    Stored(StoreResponse),
    Reply(Reply),
    Copied(CopyOutcome),
    /// Time has passed, or the window has changed size.
    Tick,
}

impl Action {
    /// Whether the player meant something by it.
    pub fn is_deliberate(&self) -> bool {
        match self {
            Self::Pointer(gesture, _) => {
                !matches!(gesture, Gesture::Hover | Gesture::Aim | Gesture::Drag(_))
            }
            other => matches!(other, Self::Key(_) | Self::Button(_) | Self::Paste(_)),
        }
    }
}

/// What became of an [`Effect::Copy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CopyOutcome {
    Copied,
    /// The terminal was asked to copy. Some ignore that, and none answers.
    Asked,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// Since the game started.
    pub time: Duration,
    pub wall: Timestamp,
}

pub(crate) enum Effect {
    /// Each response comes back as [`Action::Reply`].
    Job(JobRequest),
    /// Build this shape's tables in the background.
    BuildTables(Size, Metric),
    /// The response comes back as [`Action::Stored`].
    Store(StoreRequest),
    /// Put this text on the clipboard, or offer it to a phone's other apps.
    Copy(String),
    Browser(#[cfg_attr(not(feature = "browser"), allow(dead_code))] BrowserRequest),
    Suspend,
    Redraw,
    Quit,
}
