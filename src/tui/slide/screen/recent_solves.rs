//! The stage times of the latest solves. The records hold no moves, so these are read when wanted.

use std::collections::HashMap;
use std::time::Duration;

use crate::game::coaches::slide::{Split, Timeline, recent_solves};
use crate::game::puzzles::slide::Slide;
use crate::game::{Game, Job, JobNews, SavedGame};
use crate::slide::Line;
use crate::tui::context::Context;

#[derive(Debug, Default)]
pub(super) struct RecentSolves {
    /// By game id. A game that could not be read has none.
    splits: HashMap<u64, Vec<Split>>,
    reading: Job<Vec<SavedGame>>,
}

impl RecentSolves {
    fn add(&mut self, game: &Game<Slide>) {
        let splits = Timeline::all(game).iter().flat_map(Timeline::splits).collect();
        self.splits.insert(game.info.id, splits);
    }

    /// Has whatever is missing read, for the kind of game on screen.
    pub fn follow_game(&mut self, context: &mut Context) {
        let game = context.games.of::<Slide>();
        if game.info.is_won() && !self.splits.contains_key(&game.info.id) {
            self.add(game);
        }
        let ids = recent_solves(game.info.origin.recipe, &context.records);
        let missing: Vec<u64> = ids.filter(|id| !self.splits.contains_key(id)).collect();
        if !missing.is_empty() && !self.reading.is_running() {
            self.splits.extend(missing.iter().map(|&id| (id, Vec::new())));
            self.reading = context.read_games(missing);
        }
    }

    pub fn receive(&mut self, news: &mut JobNews) -> anyhow::Result<()> {
        for (game, _) in self.reading.take(news)?.iter().flatten().filter_map(Game::load) {
            self.add(&game);
        }
        Ok(())
    }

    /// The mean time for a stage, over the solves other than the game on screen.
    pub fn mean_time(&self, line: Line, context: &Context) -> Option<Duration> {
        let game = context.games.info();
        let others =
            recent_solves(game.origin.recipe, &context.records).filter(|&id| id != game.id);
        let splits = others.filter_map(|id| self.splits.get(&id)).flatten();
        let times: Vec<Duration> =
            splits.filter(|split| split.line == line).map(|split| split.time).collect();
        times.iter().sum::<Duration>().checked_div(times.len() as u32)
    }
}
