//! What the game asks of its host's storage, and the answers. Requests are served in order.

use super::{HistoryLine, Save, SavedClock, Settings, SettingsEdit, StoreError};
use crate::game::{Records, SavedGame};

#[derive(Debug)]
pub(crate) enum StoreRequest {
    Save(Save),
    SaveClock(SavedClock),
    /// The line is written with the next `Save`.
    Record(HistoryLine),
    /// This window has taken over a game that another left. The next `Save` has it, and the other
    /// window's save is then to lose it.
    Adopt(u64),
    /// Adds to the history those of these lines that it lacks.
    Import(Vec<HistoryLine>),
    ReadRecords,
    EditSettings(SettingsEdit),
}

#[derive(Debug)]
pub(crate) enum StoreResponse {
    Saved(Result<(), StoreError>),
    Records {
        /// `None` if they are as they were.
        records: Option<Box<Records>>,
        /// The games in progress in the saves of windows that are closed.
        left_games: Vec<SavedGame>,
        warning: Option<StoreError>,
    },
    /// Another tab has written the save, which all tabs share. Nothing asks for this.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    SaveChanged {
        save: Save,
        /// The ids of the games that the save no longer has.
        removed: Vec<u64>,
    },
    Done,
    Failed(StoreError),
}

/// What was found at the start.
#[derive(Default)]
pub(crate) struct Stored {
    pub save: Save,
    pub settings: Settings,
    pub warnings: Vec<StoreError>,
    /// The games in progress in the saves of windows that are closed.
    pub left_games: Vec<SavedGame>,
    /// The numbers of those saves that hold a draft which no pack has.
    pub saves_with_drafts: Vec<u32>,
}
