//! The records in memory. They load behind the first frame, and games may end meanwhile.

use std::ops::Deref;
use std::time::Duration;

use crate::game::{Ending, GameRecord, Records};

/// A game that was won since the program started.
#[derive(Debug)]
pub(crate) struct Win {
    pub game: GameRecord,
    pub since: Duration,
    /// The records that it beat.
    pub beaten: Vec<&'static str>,
}

#[derive(Debug, Default)]
pub(crate) struct RecordsCache {
    records: Records,
    is_loaded: bool,
    /// While the history is being read: the games that have ended since the reading began.
    ended_while_reading: Option<Vec<GameRecord>>,
    /// The latest of each puzzle.
    wins: Vec<Win>,
}

impl Deref for RecordsCache {
    type Target = Records;

    fn deref(&self) -> &Records {
        &self.records
    }
}

impl RecordsCache {
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Says whether a reading is needed, as none is under way.
    pub(super) fn start_reading(&mut self) -> bool {
        let is_needed = self.ended_while_reading.is_none();
        self.ended_while_reading.get_or_insert_default();
        is_needed
    }

    /// `records` is `None` if the history had not changed.
    pub fn finish_reading(&mut self, records: Option<Records>) {
        let ended = self.ended_while_reading.take().unwrap_or_default();
        if let Some(records) = records {
            self.records = records;
            for game in ended {
                self.records.add(game);
            }
        }
        self.is_loaded = true;
    }

    pub fn add(&mut self, game: GameRecord, now: Duration) {
        let mut beaten = self.records.add(game.clone());
        if !self.is_loaded {
            // Any time beats records that have not been read.
            beaten.clear();
        }
        if let Some(ended) = &mut self.ended_while_reading {
            ended.push(game.clone());
        }
        if game.ending == Ending::Solved {
            self.wins.retain(|win| win.game.origin.recipe.puzzle != game.origin.recipe.puzzle);
            self.wins.push(Win { game, since: now, beaten });
        }
    }

    pub fn win(&self, game_id: u64) -> Option<&Win> {
        self.wins.iter().find(|win| win.game.id == game_id)
    }
}
