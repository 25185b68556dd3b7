//! What can be said of a game without knowing its puzzle.

use std::time::Duration;

use super::{AnyBoard, ClockStart, Marks, Origin};

/// The ways to be helped. Each marks the game as assisted for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Assist {
    Hint,
    Solve,
    Lesson,
    /// Only the logs of versions 1 and 2 have it.
    Distance,
    Review,
    /// Blur's "Am I right so far?".
    Check,
}

#[derive(Clone, Debug)]
pub(crate) struct GameInfo {
    pub id: u64,
    pub board: AnyBoard,
    pub origin: Origin,
    pub clock: Duration,
    /// The clock at the first move.
    pub study_time: Duration,
    pub marks: Marks,
    pub moves: u32,
    /// The moves that undo took out of `moves`.
    pub undone: u32,
    /// Drops taken off again, by lifting or by undo.
    pub lifts: u32,
    pub hints: u32,
    pub assisted: bool,
    /// The first help came when the game was already under way.
    pub late_help: bool,
    /// The player has made a move, even if it was undone.
    pub begun: bool,
    /// The game has come to its end, even if that was undone.
    pub finished: bool,
    /// It ended short of the goal, as a blindfold try can.
    pub failed: bool,
    /// The solver played the last move.
    pub by_solver: bool,
}

impl GameInfo {
    /// A daily puzzle can be opened again, and a covered board is uncovered on purpose. So time or
    /// help spent on those counts as progress.
    pub fn is_in_progress(&self) -> bool {
        let counts_study = self.origin.source.is_daily()
            || self.origin.recipe.clock_start() == ClockStart::Uncovering;
        let was_studied = self.assisted || !self.clock.is_zero();
        !self.finished && (self.begun || (counts_study && was_studied))
    }

    pub fn is_won(&self) -> bool {
        self.finished && !self.failed
    }

    pub fn can_set_record(&self) -> bool {
        self.origin.unranked().is_none() && !self.assisted && !self.finished
    }

    /// Whether help would cost the player a record that is hard to try for again.
    pub fn would_help_spoil(&self) -> bool {
        (self.origin.source.is_daily() || self.origin.recipe.guards_help())
            && !self.assisted
            && !self.finished
    }

    /// Whether the clock runs while the player is at the board.
    pub fn is_timed(&self) -> bool {
        !self.finished && (self.begun || self.origin.recipe.clock_start() != ClockStart::FirstMove)
    }
}
