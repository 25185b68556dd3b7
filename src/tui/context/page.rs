//! The things that take input and fill the window, and what they answer.

use std::any::Any;
use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::{Context, Gesture};
use crate::game::{GameInfo, JobNews, Replay};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Target, move_in_list};

/// The moves of a replay that PgUp and PgDn skip.
const PAGE_MOVES: isize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    /// A key as it was typed. If a page ignores it, it comes again as a command.
    Key(KeyEvent),
    Paste(&'a str),
    Command(Command),
    /// A click on a place in a list or a replay. It may have been aimed at an earlier page.
    Select(usize),
    Pointer(Gesture, Option<Target>),
    /// This much time has passed.
    Time(Duration),
}

/// What should happen next.
#[must_use]
pub(crate) enum Transition {
    Stay,
    /// There was no use for the input, so it does what it would anywhere.
    Ignored,
    Push(Box<dyn Page>),
    Pop,
    /// Closes the top page, and opens this one.
    Replace(Box<dyn Page>),
    /// Something has changed on the board, such as a new game, that no page should hide.
    ShowBoard,
}

/// A handler's answer. An error is shown to the player.
pub(crate) type Handled = anyhow::Result<Transition>;

impl Transition {
    pub fn push(page: impl Page + 'static) -> Self {
        Self::Push(Box::new(page))
    }

    /// The same, from a page that has done its job and so closes.
    pub fn closing(self) -> Self {
        match self {
            Self::Stay => Self::Pop,
            Self::Push(page) => Self::Replace(page),
            other => other,
        }
    }

    pub fn used_if(is_used: bool) -> Self {
        if is_used { Self::Stay } else { Self::Ignored }
    }

    pub fn is_ignored(&self) -> bool {
        matches!(self, Self::Ignored)
    }
}

impl Input<'_> {
    /// Whether it chooses the selected row of a list.
    pub fn is_confirm(self) -> bool {
        matches!(self, Self::Command(Command::Confirm | Command::Act))
    }

    /// Moves the selection in a list, if that is what this input does.
    pub fn select_in_list(self, selected: &mut usize, length: usize) -> Transition {
        let row = match self {
            Self::Select(row) => Some(row.min(length.saturating_sub(1))),
            Self::Command(command) => move_in_list(*selected, length, command),
            _ => None,
        };
        *selected = row.unwrap_or(*selected);
        Transition::used_if(row.is_some())
    }

    /// Steps through a replay, if that is what this input does.
    pub fn step_replay(self, replay: &mut Replay) -> Transition {
        match self {
            Self::Time(elapsed) => replay.pass_time(elapsed),
            Self::Select(played) => replay.seek(played),
            Self::Pointer(Gesture::Wheel(by), _) => replay.step(by),
            Self::Command(Command::Left) => replay.step(-1),
            Self::Command(Command::Right) => replay.step(1),
            Self::Command(Command::PageUp) => replay.step(-PAGE_MOVES),
            Self::Command(Command::PageDown) => replay.step(PAGE_MOVES),
            Self::Command(Command::First | Command::FarLeft) => replay.seek(0),
            Self::Command(Command::Last | Command::FarRight) => replay.seek(replay.length()),
            Self::Command(Command::Act) => replay.play_or_pause(),
            Self::Command(Command::More) => replay.change_speed(1),
            Self::Command(Command::Less) => replay.change_speed(-1),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }
}

/// Something open over the board. Closing it returns to whatever is below.
pub(crate) trait Page {
    fn scope(&self) -> Scope;

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled;

    /// Takes a job's result, if the job is its own. Only the top page's answer is followed.
    fn receive(&mut self, _news: &mut JobNews, _context: &mut Context) -> Handled {
        Ok(Transition::Stay)
    }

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

/// One puzzle's board and panel. It keeps that puzzle's coach.
pub(crate) trait Screen: Any {
    fn scope(&self) -> Scope;

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled;

    /// Takes a job's result, if the job is its own.
    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> anyhow::Result<()>;

    /// Its game has changed or has come on screen, or else the settings or the records have changed.
    fn follow_game(&mut self, context: &mut Context);

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context);

    fn key_hints(&self, context: &Context) -> Vec<KeyHint>;

    /// How soon it will look different with no input, the clock and playback apart.
    fn next_tick(&self, context: &Context) -> Option<Duration>;
}
