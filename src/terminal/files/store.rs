//! The save, the history and the settings on the disk. They are served on a thread of their own, so
//! a slow disk delays no key.

use super::save_file::SaveFile;
use super::settings_file::SettingsFile;
use super::{History, Home};
use crate::game::SavedGame;
use crate::store::journal::State;
use crate::store::{Save, StoreError, StoreRequest, StoreResponse, Stored};

pub(crate) struct Store {
    save: SaveFile,
    history: History,
    settings: SettingsFile,
    /// The ids of the games that are still to be taken out of other windows' saves.
    adopted: Vec<u64>,
}

impl Store {
    pub fn open(home: &Home) -> (Self, Stored) {
        let (save, contents, save_warning) = SaveFile::open(home);
        let (mut history, settings_file) = (History::new(home), SettingsFile::new(home));
        let (settings, mut warnings) = settings_file.load();
        warnings.extend(save_warning);
        let mut stored = Stored { save: contents.save, settings, warnings, ..Stored::default() };
        let mut unrecorded = contents.unrecorded;
        for (number, neighbour) in save.closed_neighbours() {
            let (contents, _) = neighbour.read();
            unrecorded.extend(contents.unrecorded);
            stored.left_games.extend(contents.save.games_in_progress().cloned());
            stored.saves_with_drafts.extend(contents.save.has_drafts().then_some(number));
        }
        for line in unrecorded {
            history.add(line);
        }
        (Self { save, history, settings: settings_file, adopted: Vec::new() }, stored)
    }

    pub fn run(&mut self, request: StoreRequest) -> StoreResponse {
        match request {
            StoreRequest::Save(save) => return StoreResponse::Saved(self.save(&save)),
            StoreRequest::SaveClock(clock) => self.save.write_clock(clock),
            StoreRequest::Record(line) => self.history.add(line),
            StoreRequest::Adopt(id) => self.adopted.push(id),
            StoreRequest::Import(lines) => {
                if let Err(error) = self.history.import(lines) {
                    return StoreResponse::Failed(error);
                }
            }
            StoreRequest::ReadRecords => return self.read_records(),
            StoreRequest::EditSettings(edit) => {
                if let Err(error) = self.settings.edit(&edit) {
                    return StoreResponse::Failed(error);
                }
            }
        }
        StoreResponse::Done
    }

    /// The past games with these ids, moves included.
    pub fn read_games(&self, ids: &[u64]) -> Vec<SavedGame> {
        self.history.find(ids)
    }

    /// The save goes first and carries the history's new lines, so a kill or a failure at any point
    /// neither loses an ended game nor brings it back to be played.
    fn save(&mut self, save: &Save) -> Result<(), StoreError> {
        let saved = self.save.write(save, self.history.pending());
        if saved.is_ok() && !self.adopted.is_empty() {
            self.release_adopted();
        }
        if self.history.pending().is_empty() {
            return saved;
        }
        match self.history.flush() {
            Ok(()) => self.save.write(save, &[]),
            Err(error) => saved.and(Err(error)),
        }
    }

    /// A failure leaves a second copy of the game, which can be recorded only once.
    fn release_adopted(&mut self) {
        let ids = std::mem::take(&mut self.adopted);
        for (_, mut neighbour) in self.save.closed_neighbours() {
            if let (mut contents, Ok(State::Sound | State::Older)) = neighbour.read()
                && contents.save.remove_games(&ids)
            {
                let _ = neighbour.write(&contents.save, &contents.unrecorded);
            }
        }
    }

    fn read_records(&mut self) -> StoreResponse {
        let (records, warning) = self.history.has_changed().then(|| self.history.load()).unzip();
        let mut left_games = Vec::new();
        for (_, neighbour) in self.save.closed_neighbours() {
            left_games.extend(neighbour.read().0.save.games_in_progress().cloned());
        }
        left_games.retain(|game| !self.adopted.contains(&game.id));
        StoreResponse::Records {
            records: records.map(Box::new),
            left_games,
            warning: warning.flatten(),
        }
    }
}
