//! The formats of what the game keeps: saves, history, settings and packs. `docs/formats.md`
//! describes them. Nothing here touches a file: a host reads and writes the text.

mod error;
pub(crate) mod history_line;
mod imported_history;
pub(crate) mod journal;
#[cfg(test)]
mod journey_tests;
mod pack;
mod pack_document;
mod pack_export;
mod pack_level;
mod request;
mod save;
mod settings;
pub(crate) mod settings_text;

pub(crate) use error::StoreError;
pub(crate) use history_line::HistoryLine;
pub(crate) use imported_history::ImportedHistory;
pub(crate) use pack::Pack;
pub(crate) use pack_document::{PackDocument, PackEdit};
pub(crate) use pack_export::PackWriter;
pub(crate) use pack_level::{LevelText, MAX_NAME_CHARS, PackLevel};
pub(crate) use request::{StoreRequest, StoreResponse, Stored};
pub(crate) use save::{Save, SaveContents, SavedClock};
pub(crate) use settings::{
    Arrows, Binding, Colors, HintWay, MoveCount, Preset, Section, Setting, Settings, ThemeName,
    TileColors, TileSize,
};
pub(crate) use settings_text::SettingsEdit;
