//! The save and the settings in `localStorage`, as the text of the terminal's files.
//!
//! All tabs share one save. A tab writes every change at once, and merges what other tabs have
//! written before it does anything else.

mod history;
mod save_files;

use history::History;
use save_files::SaveFiles;
use wasm_bindgen::prelude::*;

use crate::store::{
    Save, SaveContents, SettingsEdit, StoreError, StoreRequest, StoreResponse, Stored,
    settings_text,
};

const CLOCK: &str = "save.clock";

#[wasm_bindgen]
extern "C" {
    /// Each call throws if the browser's storage is blocked, and `write` does if it is full.
    #[wasm_bindgen(
        typescript_type = "{ names(): string[]; read(name: string): string | undefined; write(name: string, text: string): void; remove(name: string): void }"
    )]
    pub type LocalStorage;

    #[wasm_bindgen(method, catch)]
    fn names(this: &LocalStorage) -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn try_read(this: &LocalStorage, name: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn try_write(this: &LocalStorage, name: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn remove(this: &LocalStorage, name: &str) -> Result<(), JsValue>;
}

impl LocalStorage {
    /// Storage that cannot be read cannot be written either, and that gives the warning.
    fn read(&self, name: &str) -> Option<String> {
        self.try_read(name).ok().flatten()
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        self.try_write(name, text).map_err(|_| not_saved())
    }
}

pub(super) struct Storage {
    local: LocalStorage,
    pub history: History,
    save_files: SaveFiles,
    /// The ids of the games in the save, as this tab last read or wrote it.
    known_ids: Vec<u64>,
    /// The save that the game last gave.
    save: Option<Save>,
    is_save_failing: bool,
    is_history_failing: bool,
}

impl Storage {
    /// `seed` is a random number of this tab's own.
    pub fn open(local: LocalStorage, seed: u64) -> (Self, Stored) {
        let (settings, mut warnings) =
            settings_text::read(&local.read(settings_text::NAME).unwrap_or_default());
        let mut storage = Self {
            local,
            history: History::default(),
            save_files: SaveFiles::new(seed),
            known_ids: Vec::new(),
            save: None,
            is_save_failing: false,
            is_history_failing: false,
        };
        let (save, warning) = storage.read_save_if_changed().unwrap_or_default();
        warnings.extend(warning);
        (storage, Stored { save, settings, warnings, ..Stored::default() })
    }

    fn read_save_if_changed(&mut self) -> Option<(Save, Option<StoreError>)> {
        let (SaveContents { mut save, unrecorded }, warning) =
            self.save_files.read_if_changed(&self.local)?;
        let clock = self.local.read(CLOCK).and_then(|text| serde_json::from_str(&text).ok());
        if let Some(clock) = clock {
            save.set_clock(clock);
        }
        self.history.add_from_save(unrecorded);
        self.known_ids = ids_of(&save);
        Some((save, warning))
    }

    /// What to tell the game, if another tab has written the save.
    pub fn changed_save(&mut self) -> Option<StoreResponse> {
        let mut removed = self.known_ids.clone();
        let (save, _) = self.read_save_if_changed()?;
        removed.retain(|id| !self.known_ids.contains(id));
        self.save = None;
        (!self.save_files.is_frozen()).then_some(StoreResponse::SaveChanged { save, removed })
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
                _ = self.local.write(CLOCK, &serde_json::to_string(&clock).ok()?)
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
        let outcome = match &self.save {
            Some(save) => self
                .save_files
                .write(&self.local, save, self.history.pending())
                .inspect(|()| self.known_ids = ids_of(save)),
            None => self.save_files.check_writable(),
        };
        self.is_save_failing = outcome.is_err();
        StoreResponse::Saved(if self.is_history_failing { Err(not_saved()) } else { outcome })
    }

    fn edit_settings(&self, edit: &SettingsEdit) -> Result<(), StoreError> {
        let text = settings_text::edited(self.local.read(settings_text::NAME), edit)?;
        self.local.write(settings_text::NAME, &text)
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
                .filter(|_| self.local.names().is_ok())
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
        (!self.is_save_failing || self.save_files.is_frozen()) && self.history.is_written()
    }
}

fn ids_of(save: &Save) -> Vec<u64> {
    save.games.iter().map(|game| game.id).collect()
}

fn not_saved() -> StoreError {
    StoreError("this browser's storage is full or blocked, so games last only while this tab is open. The menu can export the finished ones.".into())
}
