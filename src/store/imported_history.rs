//! A history from another device, to be added to this one's.

use serde::{Deserialize, Serialize};

use super::HistoryLine;
use super::history_line::{FORMAT, parse_record};
use super::journal::{self, State};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ImportedHistory {
    pub lines: Vec<HistoryLine>,
    /// How many of the lines are games.
    pub games: usize,
    /// Some lines could not be read, and are left out.
    pub is_damaged: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("a newer slideblur wrote this history")]
pub(crate) struct NewerHistory;

impl ImportedHistory {
    /// `None` if the text does not start as a history does.
    pub fn read(text: &str) -> Option<Result<Self, NewerHistory>> {
        text.trim_start().lines().next().filter(|line| line.contains(FORMAT))?;
        let mut history = Self::default();
        let state = journal::read(text.as_bytes(), FORMAT, |line, _| {
            let Some(line) = HistoryLine::upgrade(line) else { return false };
            history.games +=
                usize::from(parse_record(&line.0).is_some_and(|entry| entry.game().is_some()));
            history.lines.push(line);
            true
        });
        Some(match state.ok()? {
            State::Newer => Err(NewerHistory),
            state => Ok(Self { is_damaged: state == State::Damaged, ..history }),
        })
    }
}
