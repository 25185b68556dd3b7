//! A call's arguments. Each value is read from its text, as a flag's value is.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::value::RawValue;

use super::BadInput;
use crate::text::quoted;

/// What errors call a board that is an argument.
pub(super) const THE_BOARD: &str = "the board";

pub(super) struct Arguments<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Arguments<'a> {
    pub fn parse(json: &'a str) -> Result<Self, BadInput> {
        Ok(Self(serde_json::from_str(json)?))
    }

    /// Takes an argument as it was given. `null` counts as none.
    pub fn take_json(&mut self, name: &str) -> Option<&'a RawValue> {
        self.0.remove(name).filter(|json| json.get() != "null")
    }

    pub fn take<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, BadInput> {
        let Some(json) = self.take_json(name) else { return Ok(None) };
        let text = text_of(json);
        let invalid =
            |error| BadInput(format!("invalid value {} for {name}: {error}", quoted(&text)));
        parse(&text).map(Some).map_err(invalid)
    }

    pub fn take_flag(&mut self, name: &str) -> Result<bool, BadInput> {
        Ok(self.take(name, str::parse)?.unwrap_or(false))
    }

    pub fn take_seed(&mut self) -> Result<u64, BadInput> {
        let parse = |text: &str| {
            text.parse().map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
        };
        self.take("seed", parse)?.ok_or_else(|| BadInput("give a seed".into()))
    }

    /// Takes a board as text for the reader. If there is none, the reader says so.
    pub fn take_board(&mut self) -> Cow<'a, str> {
        self.take_json("board").map(board_text).unwrap_or_default()
    }

    /// Refuses any argument that has not been taken, as it is probably misspelt.
    pub fn finish(self) -> Result<(), BadInput> {
        match self.0.keys().next() {
            Some(name) => Err(BadInput(format!("there is no option {}", quoted(name)))),
            None => Ok(()),
        }
    }
}

/// An array becomes a level, so that its rows are never taken for a list of boards.
pub(super) fn board_text(json: &RawValue) -> Cow<'_, str> {
    if json.get().starts_with('[') {
        format!(r#"{{"board":{json}}}"#).into()
    } else {
        text_of(json)
    }
}

/// What a string holds, or any other value as it is written.
fn text_of(json: &RawValue) -> Cow<'_, str> {
    serde_json::from_str::<String>(json.get()).map_or(json.get().into(), Cow::from)
}
