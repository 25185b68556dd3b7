//! What every result has in common.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::text::printable;
use crate::{Monitor, ReadError};

/// How a board or a command ended. The number is the exit status, and a batch has its highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Solved = 0,
    Impossible = 1,
    Invalid = 2,
    GaveUp = 3,
    /// Ctrl-C. Only a command ends this way; each board that it prints has one of the others.
    Interrupted = 130,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One line of JSON output.
#[derive(Serialize)]
pub(crate) struct JsonLine<T> {
    pub status: Status,
    #[serde(flatten)]
    pub fields: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Why there is no answer, for a board that could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub seconds: f64,
}

impl<T> JsonLine<T> {
    pub fn new(status: Status, fields: T, took: Duration) -> Self {
        Self {
            status,
            fields: Some(fields),
            error: None,
            reason: None,
            seconds: took.as_secs_f64(),
        }
    }

    pub fn invalid(error: String) -> Self {
        Self {
            status: Status::Invalid,
            fields: None,
            error: Some(error),
            reason: None,
            seconds: 0.0,
        }
    }

    pub fn because(self, reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..self }
    }
}

/// The message for an error in the input called `source`, with advice about flags.
pub(crate) fn error_message(error: &ReadError, source: &str) -> String {
    let separator = if error.line().is_some() { ',' } else { ':' };
    format!("{}{separator} {}", printable(source), error.with_advice("--size", "--drops"))
}

/// Why a search stopped early.
pub(crate) fn stop_reason(monitor: &Monitor) -> &'static str {
    if monitor.is_cancelled() { "stopped by Ctrl-C" } else { "out of time" }
}
