//! A position in a game, and the rules for changing it.

use std::fmt::Debug;
use std::time::Duration;

use crate::Size;

/// What a move adds to a game's counts, or those counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub moves: u32,
    pub lifts: u32,
}

/// A part of a game that is done: a stage, a board or a drop. It says nothing of how.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Milestone {
    pub name: String,
    /// How much of the game was then done, from 0 to 1.
    pub share: f32,
    /// The clock at that moment.
    pub time: Duration,
}

pub(crate) trait Position: Clone + Debug + Send {
    type Move: Copy;

    /// The moves a second at which a solution is easy to follow.
    const PLAYBACK_SPEED: u32;

    /// Plays a move if it is legal.
    fn play(&mut self, chosen: Self::Move) -> bool;

    /// Undoes the last move, if the rules allow it.
    fn take_back(&mut self, played: Self::Move) -> bool {
        self.play(Self::reverse(played))
    }

    /// Ends a game in which the player says when it is over, and says whether this is one.
    fn end_try(&mut self) -> bool {
        false
    }

    fn reverse(played: Self::Move) -> Self::Move;

    fn score(played: Self::Move) -> Score;

    /// Whether a move only leads up to the next, so that undo and redo do not stop after it.
    fn is_lead_in(_: Self::Move) -> bool {
        false
    }

    fn is_solved(&self) -> bool;

    /// Whether no more moves can be made.
    fn is_over(&self) -> bool {
        self.is_solved()
    }

    /// Which board is in play, in a game of several.
    fn board_index(&self) -> usize {
        0
    }

    /// A move as a save writes it: no spaces, no colon, and none of the log's own lower-case words.
    fn write_move(played: Self::Move) -> String;

    fn read_move(text: &str) -> Option<Self::Move>;

    /// A move as a challenge holds it. Moves that count for nothing have no number.
    fn move_number(played: Self::Move, size: Size) -> Option<u32>;

    fn numbered_move(number: u32, size: Size) -> Option<Self::Move>;

    /// The parts of the game that are done, given the moves that led here and the clock at each.
    fn milestones(&self, moves: &[(Self::Move, Duration)]) -> Vec<Milestone>;
}
