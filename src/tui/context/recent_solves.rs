//! The moves of the latest Slide solves. The records hold none, so they are read when wanted.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::game::slide::{Split, Timeline};
use crate::game::{Recipe, Records, SavedGame, Session};
use crate::slide::Line;
use crate::store::StoreRequest;

/// The most solves that a mean is taken over.
pub(crate) const RECENT_SOLVES: usize = 50;

#[derive(Debug, Default)]
struct Solve {
    timelines: Vec<Timeline>,
    splits: Vec<Split>,
}

#[derive(Debug, Default)]
pub(crate) struct RecentSolves {
    /// By game id. A game that is being read, or could not be, has no timelines.
    solves: HashMap<u64, Solve>,
    reading: Option<Receiver<Vec<SavedGame>>>,
}

impl RecentSolves {
    /// The ids of the latest solves with no help, newest first.
    fn ids(recipe: Recipe, records: &Records) -> impl Iterator<Item = u64> {
        let solves =
            records.games_of(recipe).rev().filter(|game| game.time().is_some() && !game.assisted);
        solves.take(RECENT_SOLVES).map(|game| game.id)
    }

    pub fn add(&mut self, game: &SavedGame) {
        if let Some((game, _)) = Session::load(game) {
            let timelines = Timeline::all(&game);
            let splits = timelines.iter().flat_map(Timeline::splits).collect();
            self.solves.insert(game.info.id, Solve { timelines, splits });
        }
    }

    /// Takes what has been read, and returns a request for whatever this recipe still lacks.
    pub(super) fn update(&mut self, recipe: Recipe, records: &Records) -> Option<StoreRequest> {
        if let Some(reading) = &self.reading {
            for game in reading.try_recv().ok()? {
                self.add(&game);
            }
            self.reading = None;
        }
        let missing: Vec<u64> =
            Self::ids(recipe, records).filter(|id| !self.solves.contains_key(id)).collect();
        if missing.is_empty() {
            return None;
        }
        self.solves.extend(missing.iter().map(|&id| (id, Solve::default())));
        let (reply, reading) = mpsc::channel();
        self.reading = Some(reading);
        Some(StoreRequest::ReadGames(missing, reply))
    }

    /// The boards of each solve, newest first, once all have been read.
    pub fn timelines(&self, recipe: Recipe, records: &Records) -> Option<Vec<Vec<Timeline>>> {
        let solve = |id| self.solves.get(&id).filter(|_| self.reading.is_none());
        Self::ids(recipe, records).map(|id| Some(solve(id)?.timelines.clone())).collect()
    }

    /// The mean time for a stage, over the solves other than this game.
    pub fn mean_time(
        &self,
        line: Line,
        game_id: u64,
        recipe: Recipe,
        records: &Records,
    ) -> Option<Duration> {
        let others = Self::ids(recipe, records).filter(|&id| id != game_id);
        let splits = others.filter_map(|id| self.solves.get(&id)).flat_map(|solve| &solve.splits);
        let times: Vec<Duration> =
            splits.filter(|split| split.line == line).map(|split| split.time).collect();
        times.iter().sum::<Duration>().checked_div(times.len() as u32)
    }
}
