//! What can be said of a game without knowing its puzzle.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AnyBoard, ClockStart, Marks, NewPuzzle, Origin, Source};

/// The ways to be helped. Each marks the game as assisted for good.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Assist {
    Hint,
    Solve,
    Lesson,
    /// Only the logs of versions 1 and 2 have it.
    Distance,
    Review,
    /// The player asked whether the moves so far are right.
    Check,
}

/// What must be said of a result, wherever it is shown or sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Caveats {
    pub assisted: bool,
    pub retry: bool,
}

impl Caveats {
    /// As in `with help · retry`. `None` if the result needs no caveat.
    pub fn text(self) -> Option<&'static str> {
        match (self.assisted, self.retry) {
            (true, true) => Some("with help · retry"),
            (true, false) => Some("with help"),
            (false, true) => Some("retry"),
            (false, false) => None,
        }
    }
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
    pub hints: u32,
    pub assisted: bool,
    /// The first help came when the game was already under way.
    pub late_help: bool,
    /// The player has made a move, even if it was undone.
    pub begun: bool,
    /// The game has come to its end, even if that was undone.
    pub finished: bool,
    /// It ended short of the goal.
    pub failed: bool,
    /// The solver played the last move.
    pub by_solver: bool,
}

impl GameInfo {
    pub(super) fn new(id: u64, NewPuzzle { board, origin }: NewPuzzle) -> Self {
        Self {
            id,
            board,
            origin,
            clock: Duration::ZERO,
            study_time: Duration::ZERO,
            marks: Marks::default(),
            moves: 0,
            undone: 0,
            hints: 0,
            assisted: false,
            late_help: false,
            begun: false,
            finished: false,
            failed: false,
            by_solver: false,
        }
    }

    /// A daily puzzle can be opened again, and a covered board is uncovered on purpose. So time or
    /// help spent on those counts as progress.
    pub fn is_in_progress(&self) -> bool {
        let counts_study = self.origin.source.is_daily()
            || self.origin.recipe.clock_start() == ClockStart::Uncovering;
        let was_studied = self.assisted || !self.clock.is_zero();
        !self.finished && (self.begun || (counts_study && was_studied))
    }

    /// Whether opening this puzzle means going on with this game: it is the same day's, level,
    /// challenge or given board.
    pub fn is_game_of(&self, NewPuzzle { board, origin }: &NewPuzzle) -> bool {
        let is_same_source = match (&self.origin.source, &origin.source) {
            (Source::Daily { date, .. }, Source::Daily { date: other, .. }) => date == other,
            (Source::Pack { .. }, Source::Pack { .. }) => true,
            (Source::Challenge { .. }, Source::Challenge { .. })
            | (Source::Supplied, Source::Supplied) => self.origin.recipe == origin.recipe,
            _ => false,
        };
        is_same_source && self.board == *board
    }

    pub fn caveats(&self) -> Caveats {
        Caveats { assisted: self.assisted, retry: self.origin.retry }
    }

    pub fn is_won(&self) -> bool {
        self.finished && !self.failed
    }

    /// Whether help would cost the player a record that is hard to try for again.
    pub fn would_help_spoil(&self) -> bool {
        let is_special = self.origin.source.is_daily() || self.origin.recipe.mode().guards_help();
        is_special && !self.assisted && !self.finished
    }

    /// Whether the clock runs while the player is at the board.
    pub fn is_timed(&self) -> bool {
        !self.finished && (self.begun || self.origin.recipe.clock_start() != ClockStart::FirstMove)
    }
}
