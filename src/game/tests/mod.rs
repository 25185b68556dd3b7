//! The rules of play and of the records, with no screen.

mod averages;
mod dailies;
mod help;
mod history_order;
mod log;
mod runs;
mod stars;
mod streaks;

use jiff::{SignedDuration, Timestamp};

use super::*;

/// Two moves from the goal: up, then left.
const NEAR: &str = "1 2 3/4 0 6/7 5 8";
const RANDOM: Source = Source::Random { seed: 1 };

fn at(seconds: i64) -> Timestamp {
    Timestamp::UNIX_EPOCH + SignedDuration::from_secs(seconds)
}

fn near_game(source: Source) -> SlideGame {
    let board = AnyBoard::read(PuzzleKind::Slide, NEAR).unwrap();
    Game::new(7, NewPuzzle::given(board, source)).unwrap()
}

/// A 4×4 game that ended at second `id`, on a board of its own. No time is a game given up.
fn record(id: u64, seconds: Option<u64>, source: Source) -> GameRecord {
    GameRecord {
        id,
        at: at(id as i64),
        origin: Origin::new(Recipe::first(PuzzleKind::Slide), source),
        fingerprint: id,
        ending: if seconds.is_some() { Ending::Solved } else { Ending::Abandoned },
        ms: 1000 * seconds.unwrap_or(1),
        moves: 60,
        par: Some(Par { length: 50, proven: true }),
        hints: 0,
        lifts: 0,
        assisted: false,
        undone: 0,
        late_help: false,
        by_solver: false,
        method_moves: None,
    }
}

fn records(games: impl IntoIterator<Item = GameRecord>) -> Records {
    Records::new(games.into_iter().map(Entry::Game).collect())
}

fn stats(records: &Records) -> &RecipeStats {
    &records.stats[&Recipe::first(PuzzleKind::Slide)]
}
