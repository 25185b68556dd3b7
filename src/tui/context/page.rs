//! The two kinds of thing that take input and fill the window.

use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::{Context, Gesture};
use crate::game::GameInfo;
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Target, move_in_list};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    /// A key as it was typed. If a page ignores it, it comes again as a command.
    Key(KeyEvent),
    Paste(&'a str),
    Command(Command),
    /// A click on a place in a list or a replay. It may have been aimed at an earlier page.
    Select(usize),
    Pointer(Gesture, Option<Target>),
}

impl Input<'_> {
    /// Whether it chooses the selected row of a list.
    pub fn is_confirm(self) -> bool {
        matches!(self, Self::Command(Command::Confirm | Command::Place))
    }

    /// Moves the selection in a list, if that is what this input does.
    pub fn select_in_list(self, selected: &mut usize, length: usize) -> Transition {
        let row = match self {
            Self::Select(row) => Some(row.min(length.saturating_sub(1))),
            Self::Command(command) => move_in_list(*selected, length, command),
            _ => None,
        };
        *selected = row.unwrap_or(*selected);
        if row.is_some() { Transition::Stay } else { Transition::Ignored }
    }
}

pub(crate) enum Transition {
    Stay,
    /// The page has no use for the input, so it does what it would on any page.
    Ignored,
    Push(Box<dyn Page>),
    Pop,
}

/// Something open over the board. Closing it returns to whatever is below.
pub(crate) trait Page {
    fn scope(&self) -> Scope;

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context);

    fn key_hints(&self, context: &Context) -> Vec<KeyHint>;

    /// A pop-up lies over the board, and the clock runs on under it.
    fn is_pop_up(&self) -> bool {
        false
    }

    /// Whether a pop-up changes how the board looks, so that the board must not be dimmed.
    fn previews_board(&self) -> bool {
        false
    }

    /// Takes the results of its jobs, and lets this much time pass.
    fn sync(&mut self, _elapsed: Duration, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// How soon it will look different with no input.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    /// The game that it shows, if that is not the current one.
    fn game(&self) -> Option<&GameInfo> {
        None
    }

    /// What the header says, if the page is about no game.
    fn caption(&self, _context: &Context) -> Option<String> {
        None
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}

/// One puzzle's board and panel.
pub(crate) trait Screen {
    fn scope(&self) -> Scope;

    fn handle(&mut self, input: Input, context: &mut Context);

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context);

    fn key_hints(&self, context: &Context) -> Vec<KeyHint>;

    /// Catches up with whatever has happened to its game.
    fn sync(&mut self, context: &mut Context);

    /// How soon it will look different with no input, the clock and playback apart.
    fn next_tick(&self, context: &Context) -> Option<Duration>;
}
