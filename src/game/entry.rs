//! What the history is a list of.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::GameRecord;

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
    /// The player started a new sitting.
    Sitting {
        at: Timestamp,
    },
}

impl<G> Entry<G> {
    pub fn game(&self) -> Option<&G> {
        match self {
            Self::Game(game) => Some(game),
            _ => None,
        }
    }
}
