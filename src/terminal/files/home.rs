//! The folders for what the program stores. They are made on the first write.

use std::path::PathBuf;

use etcetera::BaseStrategy;

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub(super) config: PathBuf,
    pub(super) data: PathBuf,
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
