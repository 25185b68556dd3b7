//! One line of the history, in any version.

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::game::{Entry, GameRecord, SavedGame};

/// The name in the history's first line.
pub(crate) const FORMAT: &str = "slideblur-history";

/// A line as it is written now, with no line end.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct HistoryLine(pub(crate) String);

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

    pub(crate) fn to_json(&self) -> Box<RawValue> {
        RawValue::from_string(self.0.clone()).expect("a line is JSON")
    }

    /// A sound line of any version, with every field that it has.
    pub(crate) fn upgrade(line: &str) -> Option<Self> {
        parse_record(line)?;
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
pub(crate) fn parse<G: DeserializeOwned>(line: &str) -> Option<Entry<G>> {
    // Version 1 had only games, and no tag.
    serde_json::from_str(line).or_else(|_| serde_json::from_str(line).map(Entry::Game)).ok()
}

/// Reads a line for the records. `None` if it is damaged.
pub(crate) fn parse_record(line: &str) -> Option<Entry> {
    parse::<GameRecord>(line)
        .filter(|entry| entry.game().is_none_or(|game| game.origin.recipe.is_playable()))
}

/// Picks some games out of the history's lines, with their boards and logs.
pub(crate) struct GameFinder<'a> {
    ids: &'a [u64],
    found: Vec<(Timestamp, SavedGame)>,
}

impl<'a> GameFinder<'a> {
    pub fn new(ids: &'a [u64]) -> Self {
        Self { ids, found: Vec::new() }
    }

    pub fn look_at(&mut self, line: &str) {
        // Parsing every line would take ten times as long.
        let id = line.split_once("\"id\"").and_then(|(_, rest)| {
            rest.trim_start_matches([':', ' '])
                .split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        });
        if id.is_some_and(|id| self.ids.contains(&id))
            && let (Some(Entry::Game(record)), Some(Entry::Game(game))) =
                (parse::<GameRecord>(line), parse::<SavedGame>(line))
        {
            self.found.push((record.at, game));
        }
    }

    /// A game that ended more than once counts as it first did.
    pub fn finish(mut self) -> Vec<SavedGame> {
        self.found.sort_by_key(|(at, game)| (game.id, *at));
        self.found.dedup_by_key(|(_, game)| game.id);
        self.found.into_iter().map(|(_, game)| game).collect()
    }
}
