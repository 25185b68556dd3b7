//! What the game suggests to a player who is between games.

use jiff::civil::Date;

use super::RecordsCache;
use crate::game::{Course, Games, Source};

/// With this many solves of a puzzle, a player has no need of its first lessons.
const PAST_LESSONS: usize = 3;
/// With this many, a player knows the way round.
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
            Self::Daily => "Today's puzzle is waiting.",
            Self::Journey => "Win stars on the journey.",
        }
    }

    /// The suggestions for the puzzle on screen, best first. There are none in the middle of a game
    /// or of a series of them, and nothing is suggested once it is begun.
    pub fn all(games: &Games, records: &RecordsCache, today: Date) -> Vec<Self> {
        let (game, kind) = (games.info(), games.shown());
        let is_in_series =
            matches!(game.origin.source, Source::Pack { .. } | Source::Lesson { .. })
                || game.origin.rival.is_some();
        let is_daily = game.origin.source.is_daily();
        let is_playing = (game.begun || is_daily) && !game.finished;
        if !records.is_loaded() || is_in_series || is_playing {
            return Vec::new();
        }
        let played = || {
            let recipes = records.stats.keys().filter(|recipe| recipe.kind() == kind);
            recipes.flat_map(|&recipe| records.games_of(recipe))
        };
        let solves = played().filter(|game| game.is_own_solve()).take(EXPERIENCED).count();
        let is_set_aside = |is_wanted: &dyn Fn(&Source) -> bool| {
            games
                .set_aside()
                .any(|game| game.board.kind() == kind && is_wanted(&game.origin.source))
        };

        let course = Course::of(kind);
        let wants_lessons =
            solves < PAST_LESSONS && !course.is_begun(records) && !is_set_aside(&Source::is_lesson);
        let wants_daily = game.origin.source.day() != Some(today)
            && !records.has_solved_daily(kind, today)
            && !is_set_aside(&|source| source.day() == Some(today));
        let is_learning = course.is_begun(records) && course.next(None, records).is_some();
        let wants_journey = !wants_lessons
            && !is_learning
            && (1..EXPERIENCED).contains(&solves)
            && !played().any(|game| game.origin.source.is_level())
            && !is_set_aside(&Source::is_level);
        let steps = [
            (wants_lessons, Self::Lessons),
            (wants_daily, Self::Daily),
            (wants_journey, Self::Journey),
        ];
        steps.into_iter().filter_map(|(is_wanted, step)| is_wanted.then_some(step)).collect()
    }
}
