//! One line of the history, in any version.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::game::{Entry, GameRecord, SavedGame};

/// A line as it is written now, with no line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HistoryLine(pub(super) String);

impl HistoryLine {
    /// One object with the fields of both, so that it reads back as either.
    pub fn game(record: &GameRecord, game: &SavedGame) -> Self {
        let fields = |value: serde_json::Result<Value>| match value {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("a game is a struct of plain data"),
        };
        let mut all = fields(serde_json::to_value(game));
        all.extend(fields(serde_json::to_value(record)));
        Self::new(&Entry::Game(all))
    }

    pub fn new(entry: &Entry<impl serde::Serialize>) -> Self {
        Self(serde_json::to_string(entry).expect("an entry is plain data"))
    }

    pub(super) fn to_json(&self) -> Box<RawValue> {
        RawValue::from_string(self.0.clone()).expect("a line is JSON")
    }

    /// A sound line of any version, with every field that it has.
    pub(super) fn upgrade(line: &str) -> Option<Self> {
        if parse::<GameRecord>(line)?.game().is_some_and(|game| !game.origin.recipe.is_playable()) {
            return None;
        }
        if serde_json::from_str::<Entry>(line).is_ok() {
            return Some(Self(line.into()));
        }
        let record: GameRecord = serde_json::from_str(line).ok()?;
        let mut game: Value = serde_json::from_str(line).ok()?;
        *game.get_mut("fingerprint")? = record.fingerprint.to_string().into();
        Some(Self::new(&Entry::Game(game)))
    }
}

/// Reads a line, with a game in it as a [`GameRecord`] or as a [`SavedGame`].
pub(super) fn parse<G: DeserializeOwned>(line: &str) -> Option<Entry<G>> {
    // Version 1 had only games, and no tag.
    serde_json::from_str(line).or_else(|_| serde_json::from_str(line).map(Entry::Game)).ok()
}
