//! What a screen or a page is given to handle.

use std::time::Duration;

use super::keys::{Command, KeyPress};
use super::widgets::{Target, move_in_list};
use crate::game::Replay;
use crate::slide::Move;

/// The moves of a replay that PgUp and PgDn skip.
const PAGE_MOVES: isize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) enum Gesture {
    Click,
    RightClick,
    Hover,
    /// A hover with Ctrl held, which only places the pointer.
    Aim,
    /// Down is positive.
    Wheel(isize),
    /// A finger has set off this way, from the pointer's place.
    Swipe(Move),
    /// It has gone further the same way.
    Drag(Move),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    /// A key as it was typed. If a page ignores it, it comes again as a command.
    Key(KeyPress),
    Paste(&'a str),
    Command(Command),
    /// A click on a place in a list or a replay. It may have been aimed at an earlier page.
    Select(usize),
    Pointer(Gesture, Option<Target>),
    /// This much time has passed.
    Time(Duration),
}

impl Input<'_> {
    /// Whether it chooses the selected row of a list.
    pub fn is_confirm(self) -> bool {
        matches!(self, Self::Command(Command::Confirm | Command::Act))
    }

    /// Moves the selection in a list, and says whether that is what this input does.
    pub fn select_in_list(self, selected: &mut usize, length: usize) -> bool {
        let row = match self {
            Self::Select(row) => Some(row.min(length.saturating_sub(1))),
            Self::Command(command) => move_in_list(*selected, length, command),
            _ => None,
        };
        *selected = row.unwrap_or(*selected);
        row.is_some()
    }

    /// Steps through a replay, and says whether that is what this input does.
    pub fn step_replay(self, replay: &mut Replay) -> bool {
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
            _ => return false,
        }
        true
    }
}
