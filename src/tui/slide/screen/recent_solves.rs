//! The stage times of the latest solves. The records hold no moves, so these are read when wanted.

use std::collections::HashMap;
use std::time::Duration;

use crate::game::analysis::{Split, Timeline, recent_solves};
use crate::game::{Game, GameInfo, Records, SavedGame, SlideGame};
use crate::jobs::{GamesFor, Job, Jobs, PastGames, ReadGames};
use crate::slide::Line;

#[derive(Debug, Default)]
pub(crate) struct RecentSolves {
    /// By game id. A game that could not be read has none.
    splits: HashMap<u64, Vec<Split>>,
    reading: Job<PastGames>,
}

impl RecentSolves {
    fn add(&mut self, game: &SlideGame) {
        let splits = Timeline::all(game).iter().flat_map(Timeline::splits).collect();
        self.splits.insert(game.info.id, splits);
    }

    /// Has whatever is missing read, for the kind of game on screen.
    pub fn refresh(&mut self, game: &SlideGame, records: &Records, jobs: &mut Jobs) {
        if game.info.is_won() && !self.splits.contains_key(&game.info.id) {
            self.add(game);
        }
        let ids = recent_solves(game.info.origin.recipe, records);
        let missing: Vec<u64> = ids.filter(|id| !self.splits.contains_key(id)).collect();
        if !missing.is_empty() && !self.reading.is_running() {
            self.splits.extend(missing.iter().map(|&id| (id, Vec::new())));
            self.reading = jobs.start(ReadGames { ids: missing, asker: GamesFor::SlideScreen });
        }
    }

    pub fn receive(&mut self, games: &[SavedGame]) {
        self.reading = Job::NotAsked;
        for (game, _) in games.iter().filter_map(Game::load) {
            self.add(&game);
        }
    }

    /// The mean time for a stage, over the solves other than the game on screen.
    pub fn mean_time(&self, line: Line, game: &GameInfo, records: &Records) -> Option<Duration> {
        let others = recent_solves(game.origin.recipe, records).filter(|&id| id != game.id);
        let splits = others.filter_map(|id| self.splits.get(&id)).flatten();
        let times: Vec<Duration> =
            splits.filter(|split| split.line == line).map(|split| split.time).collect();
        times.iter().sum::<Duration>().checked_div(times.len() as u32)
    }
}
