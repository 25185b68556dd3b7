//! The tolerant reader of typed and saved boards. It turns bytes into rows of cells; each puzzle
//! then says which rows make a board.

mod decode;
mod row;
mod scan;

use std::borrow::Cow;
use std::fmt;

pub(crate) use decode::decode_all;
pub(crate) use row::{Row, number};
pub(crate) use scan::{Piece, Scanner};

/// Text that is not a board, with the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// A fault of the input as a whole.
    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn no_board() -> Self {
        Self::whole("there is no board to read")
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The message, led by the name of what was read.
    pub(crate) fn in_source(&self, source: &str) -> String {
        let separator = if self.line.is_some() { ',' } else { ':' };
        format!("{}{separator} {self}", printable(source))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// The one board of an input that must hold exactly one.
pub(crate) fn only<T>(
    mut boards: impl Iterator<Item = Result<T, ReadError>>,
) -> Result<T, ReadError> {
    let board = boards.next().ok_or_else(ReadError::no_board)??;
    match boards.next().transpose()? {
        Some(_) => Err(ReadError::whole("there are several boards, and only one is wanted here")),
        None => Ok(board),
    }
}

/// Text with nothing in it that a terminal would obey, or that would reorder the line.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(acts) { text.replace(acts, "\u{fffd}").into() } else { text.into() }
}

/// The ASCII character of which this may be the full-width form.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}

/// A user's text, short and in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 24;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
