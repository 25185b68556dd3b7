//! The save and the settings in `localStorage`, as the text of the terminal's files.
//!
//! All tabs share one save. A tab writes every change at once, and merges what other tabs have
//! written before it does anything else.

mod history;

use history::History;
use jiff::Timestamp;
use wasm_bindgen::prelude::*;

use crate::store::journal::State;
use crate::store::{
    Save, SaveContents, SettingsEdit, StoreError, StoreRequest, StoreResponse, Stored,
    settings_text,
};

const SAVE: &str = "save.jsonl";
const DAMAGED_SAVE: &str = "save.jsonl.damaged";
const CLOCK: &str = "save.clock";

#[wasm_bindgen]
extern "C" {
    /// Each call throws if the browser's storage is blocked or full.
    #[wasm_bindgen(
        typescript_type = "{ read(name: string): string | undefined; write(name: string, text: string): void }"
    )]
    pub type LocalStorage;

    #[wasm_bindgen(method, catch)]
    fn read(this: &LocalStorage, name: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn write(this: &LocalStorage, name: &str, text: &str) -> Result<(), JsValue>;
}

pub(super) struct Storage {
    local: LocalStorage,
    pub history: History,
    /// The save as this tab last read or wrote it.
    known_text: String,
    /// The ids of the games in that text.
    known_ids: Vec<u64>,
    /// The save that the game last gave.
    save: Option<Save>,
    /// Why the save must not be written.
    frozen: Option<StoreError>,
    is_save_failing: bool,
    is_history_failing: bool,
}

impl Storage {
    pub fn open(local: LocalStorage) -> (Self, Stored) {
        let mut storage = Self {
            local,
            history: History::default(),
            known_text: String::new(),
            known_ids: Vec::new(),
            save: None,
            frozen: None,
            is_save_failing: false,
            is_history_failing: false,
        };
        let (settings, mut warnings) =
            settings_text::read(&storage.read(settings_text::NAME).unwrap_or_default());
        let (save, warning) = storage.take_save(storage.read(SAVE).unwrap_or_default());
        warnings.extend(warning);
        (storage, Stored { save, settings, warnings, ..Stored::default() })
    }

    /// Storage that cannot be read cannot be written either, and that gives the warning.
    fn read(&self, name: &str) -> Option<String> {
        self.local.read(name).ok().flatten()
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        self.local.write(name, text).map_err(|_| not_saved())
    }

    fn take_save(&mut self, text: String) -> (Save, Option<StoreError>) {
        let (SaveContents { mut save, unrecorded }, state) =
            SaveContents::read(text.as_bytes(), Timestamp::UNIX_EPOCH);
        if let Some(clock) = self.read(CLOCK).and_then(|text| serde_json::from_str(&text).ok()) {
            save.set_clock(clock);
        }
        self.history.add_from_save(unrecorded);
        let outcome = match state {
            Ok(State::Sound | State::Older) => Ok(None),
            Ok(State::Newer) => Err(StoreError::newer("the save")),
            Ok(State::Damaged) | Err(_) => self
                .write(DAMAGED_SAVE, &text)
                .map(|()| Some(StoreError::damaged("the save", "kept in this browser"))),
        };
        (self.known_text, self.known_ids) = (text, ids_of(&save));
        self.frozen = outcome.clone().err();
        (save, outcome.unwrap_or_else(Some))
    }

    /// What to tell the game, if another tab has written the save.
    pub fn changed_save(&mut self) -> Option<StoreResponse> {
        let text = self.read(SAVE).filter(|text| *text != self.known_text)?;
        let mut removed = std::mem::take(&mut self.known_ids);
        let (save, _) = self.take_save(text);
        removed.retain(|id| !self.known_ids.contains(id));
        self.save = None;
        self.frozen.is_none().then_some(StoreResponse::SaveChanged { save, removed })
    }

    /// Returns the response, if that is ready at once.
    pub fn run(&mut self, request: StoreRequest) -> Option<StoreResponse> {
        match request {
            StoreRequest::Save(save) => {
                self.save = Some(save);
                self.history.start_writing();
                return Some(self.write_save());
            }
            // This matters only if the tab is ended, so a failure is not reported.
            StoreRequest::SaveClock(clock) => {
                _ = self.write(CLOCK, &serde_json::to_string(&clock).ok()?)
            }
            StoreRequest::Record(line) => self.history.add(line),
            StoreRequest::Import(lines) => self.history.import(lines),
            StoreRequest::ReadRecords => self.history.start_reading(),
            StoreRequest::EditSettings(edit) => {
                return self.edit_settings(&edit).err().map(StoreResponse::Failed);
            }
            // No game is ever in another window's save.
            StoreRequest::Adopt(_) => {}
        }
        None
    }

    fn write_save(&mut self) -> StoreResponse {
        let mut outcome = self.frozen.clone().map_or(Ok(()), Err);
        if let (Some(save), Ok(())) = (&self.save, &outcome) {
            let text = save.to_text(self.history.pending());
            outcome = self.write(SAVE, &text);
            if outcome.is_ok() {
                (self.known_text, self.known_ids) = (text, ids_of(save));
            }
        }
        self.is_save_failing = outcome.is_err();
        StoreResponse::Saved(if self.is_history_failing { Err(not_saved()) } else { outcome })
    }

    fn edit_settings(&self, edit: &SettingsEdit) -> Result<(), StoreError> {
        self.write(
            settings_text::NAME,
            &settings_text::edited(self.read(settings_text::NAME), edit)?,
        )
    }

    pub fn history_read(
        &mut self,
        lines: Option<Vec<String>>,
        error: Option<String>,
    ) -> StoreResponse {
        StoreResponse::Records {
            records: self.history.finish_reading(lines).map(Box::new),
            left_games: Vec::new(),
            // Where nothing can be stored at all, one warning is enough.
            warning: error
                .filter(|_| self.local.read(SAVE).is_ok())
                .map(|cause| StoreError::new("the history cannot be read", cause)),
        }
    }

    /// The save need no longer carry the lines that were written.
    pub fn history_written(&mut self, error: Option<String>) -> StoreResponse {
        self.is_history_failing = error.is_some();
        self.history.finish_writing(self.is_history_failing);
        self.write_save()
    }

    pub fn is_up_to_date(&self) -> bool {
        // A save that a newer build has written is in safe hands.
        (!self.is_save_failing || self.frozen.is_some()) && self.history.is_written()
    }
}

fn ids_of(save: &Save) -> Vec<u64> {
    save.games.iter().map(|game| game.id).collect()
}

fn not_saved() -> StoreError {
    StoreError("this browser's storage is full or blocked, so games last only while this tab is open. The menu can export the finished ones.".into())
}
