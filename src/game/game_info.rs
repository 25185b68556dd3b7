//! What can be said of a game without knowing its puzzle.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AnyBoard, Origin, PuzzleKind, Source};
use crate::slide::Solution;

/// The shortest solution known from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Par {
    pub length: u32,
    pub proven: bool,
}

impl From<&Solution> for Par {
    fn from(solution: &Solution) -> Self {
        Self { length: solution.length(), proven: solution.is_optimal() }
    }
}

/// The ways to be helped. Each marks the game as assisted for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Assist {
    Hint,
    Solve,
    Lesson,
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
    pub par: Option<Par>,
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
    /// The moves that the lesson's method takes, where stars rest on that.
    pub method_moves: Option<u32>,
}

impl GameInfo {
    /// A daily puzzle can be opened again, so time or help spent on it counts as progress.
    pub fn is_in_progress(&self) -> bool {
        let is_daily = matches!(self.origin.source, Source::Daily { .. });
        let was_studied = self.assisted || !self.clock.is_zero();
        !self.finished && (self.begun || (is_daily && was_studied))
    }

    pub fn is_won(&self) -> bool {
        self.finished && !self.failed
    }

    /// Whether help would cost the player a record that is hard to try for again.
    pub fn would_help_spoil(&self) -> bool {
        let is_daily = matches!(self.origin.source, Source::Daily { .. });
        (is_daily || self.origin.recipe.mode.guards_help()) && !self.assisted && !self.finished
    }

    pub fn has_proven_par(&self) -> bool {
        self.par.is_some_and(|par| par.proven)
    }

    /// Keeps whichever par is shorter, or else proven.
    pub fn offer_par(&mut self, par: Par) {
        self.par = self.par.into_iter().chain([par]).min_by_key(|par| (par.length, !par.proven));
    }

    /// Slide's clock starts with the first move. In Blur, looking is already solving.
    pub fn is_timed(&self) -> bool {
        !self.finished && (self.begun || self.board.kind() == PuzzleKind::Blur)
    }
}
