//! Everything that the game does with its own files. It runs on a thread of its own, so a slow
//! disk delays no key.

use super::save::SaveFile;
use super::{
    History, HistoryLine, Home, Save, SavedClock, Settings, SettingsEdit, SettingsFile, StoreError,
};
use crate::game::{JobNews, Records, Reply, SavedGame};

#[derive(Debug)]
pub(crate) enum StoreRequest {
    Save(Save),
    SaveClock(SavedClock),
    /// The line is written with the next `Save`.
    Record(HistoryLine),
    ReadRecords,
    /// The games with these ids, moves included.
    ReadGames(Vec<u64>, Reply<Vec<SavedGame>>),
    EditSettings(SettingsEdit),
}

#[derive(Debug)]
pub(crate) enum StoreResponse {
    Saved(Result<(), StoreError>),
    /// `records` is `None` if they are as they were.
    Records {
        records: Option<Box<Records>>,
        warning: Option<StoreError>,
    },
    News(JobNews),
    Done,
    Failed(StoreError),
}

/// What was found at the start.
pub(crate) struct Stored {
    pub save: Save,
    pub settings: Settings,
    pub warnings: Vec<StoreError>,
    /// The numbers of other saves that hold unfinished work, and that no window has open.
    pub waiting_saves: Vec<u32>,
}

pub(crate) struct StoreWorker {
    save: SaveFile,
    history: History,
    settings: SettingsFile,
}

impl StoreWorker {
    pub fn open(home: &Home) -> (Self, Stored) {
        let (file, contents, save_warning) = SaveFile::open(home);
        let (mut unrecorded, mut waiting_saves) = (contents.unrecorded, Vec::new());
        for (number, neighbour) in file.closed_neighbours() {
            unrecorded.extend(neighbour.unrecorded);
            waiting_saves.extend(neighbour.has_work.then_some(number));
        }
        let mut worker =
            Self { save: file, history: History::new(home), settings: SettingsFile::new(home) };
        for line in unrecorded {
            worker.history.add(line);
        }
        let (settings, mut warnings) = worker.settings.load();
        warnings.extend(save_warning);
        (worker, Stored { save: contents.save, settings, warnings, waiting_saves })
    }

    /// The save goes first and carries the history's new lines, so a kill or a failure at any point
    /// neither loses an ended game nor brings it back to be played.
    fn save(&mut self, save: &Save) -> Result<(), StoreError> {
        let saved = self.save.write(save, self.history.pending());
        if self.history.pending().is_empty() {
            return saved;
        }
        match self.history.flush() {
            Ok(()) => self.save.write(save, &[]),
            Err(error) => saved.and(Err(error)),
        }
    }

    pub fn run(&mut self, request: StoreRequest) -> StoreResponse {
        match request {
            StoreRequest::Save(save) => StoreResponse::Saved(self.save(&save)),
            StoreRequest::SaveClock(clock) => {
                self.save.write_clock(clock);
                StoreResponse::Done
            }
            StoreRequest::Record(line) => {
                self.history.add(line);
                StoreResponse::Done
            }
            StoreRequest::ReadRecords if !self.history.has_changed() => {
                StoreResponse::Records { records: None, warning: None }
            }
            StoreRequest::ReadRecords => {
                let (records, warning) = self.history.load();
                StoreResponse::Records { records: Some(Box::new(records)), warning }
            }
            StoreRequest::ReadGames(ids, reply) => {
                StoreResponse::News(reply.finish(Ok(self.history.find(&ids))))
            }
            StoreRequest::EditSettings(edit) => match self.settings.edit(&edit) {
                Ok(()) => StoreResponse::Done,
                Err(error) => StoreResponse::Failed(error),
            },
        }
    }
}
