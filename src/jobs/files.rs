//! The requests that only a host can serve, as they need its files or its history.

use serde::{Deserialize, Serialize};

use crate::game::SavedGame;
use crate::store::PackDocument;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OpenPack {
    pub path: String,
    /// The level after the one on screen is wanted, and not the list.
    pub plays_next: bool,
}

/// The path of a picture.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OpenPicture(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Image {
    /// Where it can be read again from any folder.
    pub path: String,
    pub width: usize,
    /// Red, green, blue and opacity, row by row.
    pub pixels: Vec<[u8; 4]>,
}

/// The path of a pack, as it was typed.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OpenPackToEdit(pub String);

/// A hash of what a file held, to tell whether another program has changed it since. It is `None`
/// if there was no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileStamp(pub Option<u64>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EditedPack {
    pub document: PackDocument,
    /// Of its file, as it was last read or written.
    pub stamp: FileStamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WritePack(pub EditedPack);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum PackWritten {
    Saved(FileStamp),
    /// Another program had changed the file, so it was read again and not written.
    ChangedElsewhere(EditedPack),
}

/// The start of a path.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CompletePath(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindNearbyPacks {
    pub recent: Vec<String>,
}

/// Each has the pack's path.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum NearbyPack {
    Recent(String),
    InThisFolder(String),
}

/// Reads past games with their moves, which the records do not hold.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReadGames {
    pub ids: Vec<u64>,
    pub asker: GamesFor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum GamesFor {
    SlideScreen,
    RecordsPage,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PastGames {
    pub games: Vec<SavedGame>,
    pub asker: GamesFor,
}
