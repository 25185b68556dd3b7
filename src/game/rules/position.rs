//! What a game needs of a puzzle.

use std::fmt::Debug;
use std::time::Duration;

use crate::Size;
use crate::game::NewPuzzle;

/// A part of a game that is done, such as a stage. It says nothing of how.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Milestone {
    pub name: String,
    /// How much of the game was then done, from 0 to 1.
    pub share: f32,
    /// The clock at that moment.
    pub time: Duration,
}

pub(crate) trait Position: Clone + Debug {
    type Move: Copy + Debug + PartialEq;

    /// The moves a second at which a solution is easy to follow.
    const PLAYBACK_SPEED: u32;

    /// The starting position. `None` if the board is of another puzzle, or does not suit its recipe.
    fn start(puzzle: &NewPuzzle) -> Option<Self>;

    /// Plays a move if it is legal.
    fn play(&mut self, chosen: Self::Move) -> bool;

    /// Undoes the last move if the rules allow it, and returns the move that did so.
    fn take_back(&mut self, played: Self::Move) -> Option<Self::Move>;

    /// Whether it adds to the count of moves. A note does not.
    fn is_counted(played: Self::Move) -> bool;

    /// Whether a move only leads up to the next, so that undo and redo do not stop after it.
    fn is_lead_in(_: Self::Move) -> bool {
        false
    }

    fn is_solved(&self) -> bool;

    /// Whether no more moves can be made.
    fn is_over(&self) -> bool {
        self.is_solved()
    }

    /// A move as a save writes it: no spaces, no colon, and none of the log's own words.
    fn write_move(played: Self::Move) -> String;

    fn read_move(text: &str) -> Option<Self::Move>;

    /// A move as a challenge holds it. Moves that are not counted have no number.
    fn move_number(played: Self::Move, size: Size) -> Option<u32>;

    fn numbered_move(number: u32, size: Size) -> Option<Self::Move>;

    /// How near the goal it looks, up to 1. Unlike a milestone, this can fall again.
    fn nearness(&self) -> f32;

    /// The parts of the game that are done, given the moves that led here and the clock at each.
    fn milestones(&self, moves: &[(Self::Move, Duration)]) -> Vec<Milestone>;
}
