//! What goes into an update, and what comes out.

use std::time::Duration;

use crossterm::event::KeyEvent;
use jiff::Timestamp;
use ratatui::layout::Position;

use crate::Size;
use crate::game::{Job, Report, Task, Work};
use crate::text::printable;
use crate::tui::clerk::{Chore, Reply};
use crate::tui::color::Rgb;

#[derive(Debug)]
pub(in crate::tui) enum Action {
    Key(KeyEvent),
    Pointer(Gesture, Position),
    Paste(String),
    Focus(bool),
    /// The process is about to stop.
    Suspend,
    Background(Rgb),
    Job(u64, Report),
    Stored(Reply),
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Gesture {
    Click,
    RightClick,
    Hover,
    /// Down is positive.
    Wheel(isize),
}

impl Action {
    /// Whether the player meant something by it.
    pub(super) fn is_deliberate(&self) -> bool {
        match self {
            Self::Pointer(gesture, _) => *gesture != Gesture::Hover,
            other => matches!(other, Self::Key(_) | Self::Paste(_)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Now {
    /// Since the game started.
    pub time: Duration,
    pub wall: Timestamp,
}

#[derive(Debug)]
pub(in crate::tui) enum Effect {
    Work(Work),
    /// Build this shape's tables in the background.
    Warm(Size),
    Chore(Chore),
    Suspend,
    Redraw,
    Quit,
}

/// A sentence that stays until the next key.
#[derive(Debug)]
pub(in crate::tui) struct Notice {
    pub text: String,
    pub is_refusal: bool,
}

/// How the parts of the state ask for effects and speak to the player.
#[derive(Debug, Default)]
pub(in crate::tui) struct Outbox {
    pub now: Duration,
    pub effects: Vec<Effect>,
    pub notice: Option<Notice>,
}

impl Outbox {
    pub fn start(&mut self, task: Task) -> Job {
        let (job, work) = Job::new(task, self.now);
        self.effects.push(Effect::Work(work));
        job
    }

    pub fn chore(&mut self, chore: Chore) {
        self.effects.push(Effect::Chore(chore));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_refusal: false });
    }

    /// Takes an error's message too, and makes a sentence of it.
    pub fn refuse(&mut self, reason: impl AsRef<str>) {
        let mut text = printable(reason.as_ref()).into_owned();
        let starts_with_word =
            text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
        if let Some(first) = text.get_mut(..1).filter(|_| starts_with_word) {
            first.make_ascii_uppercase();
        }
        text.extend((!text.ends_with('.')).then_some('.'));
        self.notice = Some(Notice { text, is_refusal: true });
    }
}
