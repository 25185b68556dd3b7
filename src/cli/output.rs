//! What every command's output has in common.

use std::io::{self, Write};

use serde::Serialize;

pub(super) use crate::api::{JsonLine, Status};
use crate::text::printable;

impl<T: Serialize> JsonLine<T> {
    /// Prints the JSON, or else `plain` for an answer and the status word for none. What went
    /// wrong goes to standard error, after `prefix`, which names the board.
    pub(super) fn print(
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
