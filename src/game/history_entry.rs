//! What the history is a list of.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::GameRecord;
use super::fields::{read_fingerprint, write_fingerprint};

/// Something that happened. A game is stored whole, and `G` is the part of it that is wanted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry<G = GameRecord> {
    Game(G),
    /// The player deleted the game with this id.
    Deleted {
        id: u64,
        at: Timestamp,
    },
    Restored {
        id: u64,
        at: Timestamp,
    },
    /// The player started a new session.
    #[serde(rename = "sitting")]
    Session {
        at: Timestamp,
    },
    Seen(BoardSeen),
}

/// The player has had help with a board, or has begun a daily. It is written at once, as the game
/// may never end, and other games on that board, in any window, must count it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BoardSeen {
    pub id: u64,
    #[serde(serialize_with = "write_fingerprint", deserialize_with = "read_fingerprint")]
    pub fingerprint: u64,
    pub at: Timestamp,
    /// Otherwise the player has only worked on it.
    pub helped: bool,
}

impl<G> Entry<G> {
    pub fn game(&self) -> Option<&G> {
        match self {
            Self::Game(game) => Some(game),
            _ => None,
        }
    }
}

impl Entry {
    /// Its place in the history: by time, and never by where its line stands.
    pub fn order(&self) -> (Timestamp, u8, u64) {
        match *self {
            Self::Seen(BoardSeen { id, at, .. }) => (at, 0, id),
            Self::Game(GameRecord { id, at, .. }) => (at, 1, id),
            Self::Deleted { id, at } => (at, 2, id),
            Self::Restored { id, at } => (at, 3, id),
            Self::Session { at } => (at, 4, 0),
        }
    }
}
