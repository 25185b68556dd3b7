//! What the history is a list of.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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

/// For fields that are left out of a file when they have their default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// JavaScript and jq round a number this long, so it is written as a string.
pub(super) fn write_fingerprint<S: Serializer>(number: &u64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(number)
}

/// Takes the string, or the number that version 1 wrote.
pub(super) fn read_fingerprint<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    struct Visitor;

    impl de::Visitor<'_> for Visitor {
        type Value = u64;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a fingerprint")
        }

        fn visit_u64<E>(self, number: u64) -> Result<u64, E> {
            Ok(number)
        }

        fn visit_str<E: de::Error>(self, digits: &str) -> Result<u64, E> {
            digits.parse().map_err(E::custom)
        }
    }

    input.deserialize_any(Visitor)
}
