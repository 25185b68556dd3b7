//! The two kinds of thing that take input and fill the window.

use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::{Context, Gesture};
use crate::game::GameInfo;
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Target};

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

    /// A pop-up leaves the board in sight, so the clock runs on under it.
    fn is_pop_up(&self) -> bool {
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
