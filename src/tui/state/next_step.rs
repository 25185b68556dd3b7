//! The one thing that the game suggests to a player who is between games.

use jiff::civil::Date;

use super::RecordsCache;
use crate::game::{Course, GameInfo, Source};

/// With this many solves of a puzzle, a player knows the way round.
const EXPERIENCED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    Lessons,
    Daily,
    Journey,
}

impl NextStep {
    pub fn invitation(self) -> &'static str {
        match self {
            Self::Lessons => "New here? Try the lessons.",
            Self::Daily => "Today's daily puzzle is waiting.",
            Self::Journey => "Win stars on the journey.",
        }
    }

    /// Nothing is suggested in the middle of a game, or of a series of them.
    pub fn after(game: &GameInfo, records: &RecordsCache, today: Date) -> Option<Self> {
        let kind = game.board.kind();
        let is_in_series =
            matches!(game.origin.source, Source::Pack { .. } | Source::Lesson { .. })
                || game.origin.rival.is_some();
        if !records.is_loaded() || is_in_series || (game.begun && !game.finished) {
            return None;
        }
        let recipes = records.stats.keys().filter(|recipe| recipe.kind() == kind);
        let solves =
            recipes.flat_map(|&recipe| records.games_of(recipe)).filter(|game| game.is_own_solve());
        let is_daily = game.origin.source.is_daily();
        let has_lessons_left = Course::of(kind).next(None, records).is_some();
        match solves.take(EXPERIENCED).count() {
            0 if !is_daily && has_lessons_left => Some(NextStep::Lessons),
            _ if !is_daily && !records.has_solved_daily(kind, today) => Some(NextStep::Daily),
            1..EXPERIENCED if game.finished || !is_daily => Some(NextStep::Journey),
            _ => None,
        }
    }
}
