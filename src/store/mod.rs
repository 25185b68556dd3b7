//! The files that the game keeps and reads. `docs/formats.md` describes them.

pub(crate) mod browse;
mod disk;
mod history;
mod history_line;
mod journal;
mod pack;
mod pack_document;
mod pack_export;
mod pack_level;
mod save;
mod settings;
mod settings_file;
mod worker;

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub(crate) use disk::{FileStamp, StoreError, name_of, open};
pub(crate) use history::History;
pub(crate) use history_line::HistoryLine;
pub(crate) use pack::Pack;
pub(crate) use pack_document::{PackDocument, SaveError};
pub(crate) use pack_export::PackWriter;
pub(crate) use pack_level::{LevelText, MAX_NAME_CHARS, PackLevel};
pub(crate) use save::{Save, SavedClock};
pub(crate) use settings::{
    Arrows, Binding, Colors, HintWay, MoveCount, Preset, Section, Setting, Settings, ThemeName,
    TileColors, TileSize,
};
pub(crate) use settings_file::{SettingsEdit, SettingsFile};
pub(crate) use worker::{StoreRequest, StoreResponse, StoreWorker, Stored};

/// The folders for what the program stores. They are made on the first write.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    config: PathBuf,
    data: PathBuf,
    /// The save to open, if not the first that is free.
    pub save_number: Option<u32>,
}

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder, save_number: None }
    }

    /// `SLIDEBLUR_HOME`, or else the platform's usual folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("SLIDEBLUR_HOME").filter(|folder| !folder.is_empty())
        {
            return Self::at(folder);
        }
        match etcetera::choose_base_strategy() {
            Ok(base) => Self {
                config: base.config_dir().join("slideblur"),
                data: base.data_dir().join("slideblur"),
                save_number: None,
            },
            Err(_) => Self::at(".slideblur"),
        }
    }
}

#[cfg(test)]
mod journey_tests;
#[cfg(test)]
mod pack_document_tests;
#[cfg(test)]
mod tests;
