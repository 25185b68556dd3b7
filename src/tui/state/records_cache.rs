//! The records in memory. They load behind the first frame, and games may end meanwhile.

use std::ops::Deref;
use std::time::Duration;

use crate::game::{Ending, Entry, GameRecord, PuzzleKind, Records};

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
    /// While the history is being read: what has happened since the reading began.
    added_while_reading: Option<Vec<Entry>>,
    /// How many entries this window has added.
    added: usize,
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

    /// Whether the player is known to have ended no game of a puzzle.
    pub fn is_new_to(&self, kind: PuzzleKind) -> bool {
        self.is_loaded && self.stats.keys().all(|recipe| recipe.kind() != kind)
    }

    pub fn added(&self) -> usize {
        self.added
    }

    /// Says whether a reading is needed, as none is under way.
    pub fn start_reading(&mut self) -> bool {
        let is_needed = self.added_while_reading.is_none();
        self.added_while_reading.get_or_insert_default();
        is_needed
    }

    /// `records` is `None` if the history had not changed.
    pub fn finish_reading(&mut self, records: Option<Box<Records>>) {
        let added = self.added_while_reading.take().unwrap_or_default();
        if let Some(records) = records {
            self.records = *records;
            for entry in added {
                self.records.apply(entry);
            }
        }
        self.records.refresh();
        self.is_loaded = true;
        self.judge_wins();
    }

    pub fn apply(&mut self, entry: Entry, now: Duration) {
        self.added += 1;
        if let Some(game) = entry.game().filter(|game| game.ending == Ending::Solved) {
            self.wins.retain(|win| win.game.origin.recipe.kind() != game.origin.recipe.kind());
            self.wins.push(Win { game: game.clone(), since: now, beaten: Vec::new() });
        }
        if let Some(added) = &mut self.added_while_reading {
            added.push(entry.clone());
        }
        self.records.apply(entry);
        self.records.refresh();
        // Any time beats records that have not been read.
        if self.is_loaded {
            self.judge_wins();
        }
    }

    /// Brings each win into line with the records, which may know more than the game did.
    fn judge_wins(&mut self) {
        for win in &mut self.wins {
            let Some((counted, beaten)) = self.records.find(win.game.key()) else { continue };
            let is_repeat = counted.at != win.game.at;
            win.game.origin.retry = counted.origin.retry || is_repeat;
            win.game.assisted |= counted.assisted;
            win.beaten = if is_repeat { Vec::new() } else { beaten.to_vec() };
        }
    }

    pub fn win(&self, game_id: u64) -> Option<&Win> {
        self.wins.iter().find(|win| win.game.id == game_id)
    }
}
