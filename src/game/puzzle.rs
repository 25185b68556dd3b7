//! What a session needs to know of a puzzle.

use std::fmt::Debug;

use super::{AnyBoard, Origin, PuzzleKind};

/// What a move adds to a game's counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub moves: u32,
    pub lifts: u32,
}

/// A position and its rules.
pub(crate) trait Puzzle: Clone + Debug {
    type Move: Copy + Debug + PartialEq;

    const KIND: PuzzleKind;
    /// The moves a second at which a solution is easy to follow.
    const PLAYBACK_SPEED: u32;

    /// The starting position, if the board is of this puzzle.
    fn set_up(board: &AnyBoard, origin: &Origin) -> Option<Self>;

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

    fn is_solved(&self) -> bool;

    /// Whether no more moves can be made.
    fn is_over(&self) -> bool {
        self.is_solved()
    }

    /// A move as a save writes it: no spaces, no colon, and none of the log's own lower-case words.
    fn write_move(played: Self::Move) -> String;

    fn read_move(text: &str) -> Option<Self::Move>;
}
