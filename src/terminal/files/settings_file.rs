//! `settings.toml` on the disk.

use std::path::PathBuf;

use super::{Home, disk};
use crate::store::{Settings, SettingsEdit, StoreError, settings_text};
use crate::text;

#[derive(Debug)]
pub(crate) struct SettingsFile {
    path: PathBuf,
}

impl SettingsFile {
    pub fn new(home: &Home) -> Self {
        Self { path: home.config.join(settings_text::NAME) }
    }

    /// The settings, with the default in place of each mistake.
    pub fn load(&self) -> (Settings, Vec<StoreError>) {
        match self.text() {
            Ok(text) => settings_text::read(&text.unwrap_or_default()),
            Err(error) => (Settings::default(), vec![error]),
        }
    }

    pub fn edit(&self, edit: &SettingsEdit) -> Result<(), StoreError> {
        let written = settings_text::edited(self.text()?, edit)?;
        disk::replace(&self.path, |out| out.write_all(written.as_bytes()))
            .map_err(|error| disk::stored_error(&self.path, format!("cannot save: {error}")))
    }

    fn text(&self) -> Result<Option<String>, StoreError> {
        let file = disk::open_if_there(&self.path);
        let text = file.and_then(|file| {
            file.map(|file| text::decode_all(file, settings_text::MAX_BYTES)).transpose()
        });
        let unix = |text: String| if text.contains('\n') { text } else { text.replace('\r', "\n") };
        text.map(|text| text.map(unix))
            .map_err(|error| disk::stored_error(&self.path, format!("cannot be read: {error}")))
    }
}
