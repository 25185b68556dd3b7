//! What every command's output has in common.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use crate::text::printable;

/// How a board or a command ended. The number is the exit status, and a batch has its highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Status {
    Solved = 0,
    Impossible = 1,
    Invalid = 2,
    GaveUp = 3,
    /// Ctrl-C. Only a command ends this way; each board that it prints has one of the others.
    Interrupted = 130,
}

/// One line of JSON output.
#[derive(Serialize)]
pub(super) struct JsonLine<T> {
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

impl<T: Serialize> JsonLine<T> {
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

    /// Prints the JSON, or else `plain` for an answer and the status word for none. What went
    /// wrong goes to standard error, after `prefix`, which names the board.
    pub fn print(
        &self,
        json: bool,
        prefix: &str,
        plain: impl FnOnce(&T) -> String,
    ) -> io::Result<Status> {
        let mut text = match &self.fields {
            _ if json => serde_json::to_string(self)?,
            Some(fields) if self.status == Status::Solved => plain(fields),
            _ => self.status.to_string(),
        };
        if !text.is_empty() {
            text.push('\n');
        }
        io::stdout().lock().write_all(text.as_bytes())?;
        match (&self.error, &self.reason) {
            (Some(error), _) => print_to_stderr(&format!("error: {error}")),
            (_, Some(reason)) if !json => print_to_stderr(&format!("{prefix}{reason}")),
            _ => {}
        }
        Ok(self.status)
    }
}

/// Writes to standard error. A failure is ignored, as there is nowhere to report it.
pub(super) fn print_to_stderr(message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
