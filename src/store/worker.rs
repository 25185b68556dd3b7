//! Everything that the game does with its own files. It runs on a thread of its own, so a slow
//! disk delays no key.

use std::sync::mpsc::Sender;

use super::{History, Home, Save, SaveFile, Settings, SettingsEdit, SettingsFile, StoreError};
use crate::game::{GameRecord, Records, SavedGame};

#[derive(Debug)]
pub(crate) enum StoreRequest {
    Save(Save),
    Record(Box<(GameRecord, SavedGame)>),
    ReadRecords,
    /// Sends the game with this id, moves included, to whoever asked.
    ReadGame(u64, Sender<Result<SavedGame, StoreError>>),
    EditSettings(SettingsEdit),
}

#[derive(Debug)]
pub(crate) enum StoreResponse {
    Saved(Result<(), StoreError>),
    /// `records` is `None` if they are as they were.
    Records {
        records: Option<Records>,
        warning: Option<StoreError>,
    },
    Done,
    Failed(StoreError),
}

/// What was found at the start.
pub(crate) struct Stored {
    pub save: Save,
    pub settings: Settings,
    pub warnings: Vec<StoreError>,
    pub has_other_save: bool,
}

pub(crate) struct StoreWorker {
    save: SaveFile,
    history: History,
    settings: SettingsFile,
}

impl StoreWorker {
    pub fn open(home: &Home) -> (Self, Stored) {
        let (file, save, save_warning) = SaveFile::open(home);
        let worker =
            Self { save: file, history: History::new(home), settings: SettingsFile::new(home) };
        let (settings, mut warnings) = worker.settings.load();
        warnings.extend(save_warning);
        let has_other_save = worker.save.has_waiting_neighbour();
        (worker, Stored { save, settings, warnings, has_other_save })
    }

    pub fn run(&mut self, request: StoreRequest) -> StoreResponse {
        match request {
            StoreRequest::Save(save) => {
                let recorded = self.history.flush();
                StoreResponse::Saved(self.save.write(&save).and(recorded))
            }
            StoreRequest::Record(game) => StoreResponse::Saved(self.history.add(&game.0, &game.1)),
            StoreRequest::ReadRecords if !self.history.has_changed() => {
                StoreResponse::Records { records: None, warning: None }
            }
            StoreRequest::ReadRecords => {
                let (records, warning) = self.history.load();
                StoreResponse::Records { records: Some(records), warning }
            }
            StoreRequest::ReadGame(id, reply) => {
                // The page that asked may have closed.
                let _ = reply.send(self.history.find(id));
                StoreResponse::Done
            }
            StoreRequest::EditSettings(edit) => match self.settings.edit(&edit) {
                Ok(()) => StoreResponse::Done,
                Err(error) => StoreResponse::Failed(error),
            },
        }
    }
}
