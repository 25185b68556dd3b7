//! The pieces that an input is cut into.

use serde_json::value::RawValue;

use super::error::ReadError;
use super::row::Row;

#[derive(Debug)]
pub(crate) enum Token {
    Row(Row),
    /// A level or an answer, and its line.
    Json(Box<RawValue>, usize),
    /// One or more empty lines.
    Blank,
    /// The text itself shows that no board runs across here.
    Boundary,
    Fault(ReadError),
}

impl Token {
    pub(super) fn as_row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}
