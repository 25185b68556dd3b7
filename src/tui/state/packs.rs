//! The pack that is open, and those that were.

use crate::game::{GameInfo, PackFile, Source};
use crate::store::Pack;

const MAX_RECENT: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Packs {
    /// The one that was opened last.
    pub open: Option<Pack>,
    /// The paths of those that were played or edited last, latest first.
    pub recent: Vec<String>,
}

impl Packs {
    /// The pack that a game is a level of, if it needs no reading.
    pub fn of_game(&self, game: &GameInfo) -> Option<&Pack> {
        match &game.origin.source {
            Source::Pack { file: PackFile::Journey(kind), .. } => Some(Pack::journey(*kind)),
            Source::Pack { file, .. } => self.open.as_ref().filter(|pack| pack.file == *file),
            _ => None,
        }
    }

    pub fn set_open(&mut self, pack: Pack) {
        self.note_recent(&pack.file);
        self.open = Some(pack);
    }

    pub fn note_recent(&mut self, file: &PackFile) {
        if let PackFile::Path(path) = file {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.clone());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
