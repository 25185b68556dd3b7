//! Why some text could not be read.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use super::format::{counted, printable, quoted};
use crate::Size;

/// Text that is not a board, with the line and the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: Arc<dyn Error + Send + Sync>,
    advice: Option<Advice>,
}

/// How a setting from outside the text bears on an error. Only a front end knows its name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Advice {
    GiveSize,
    GiveDrops,
    SizeIfRow,
    SizeGiven(Size),
    DropsGiven(u32),
}

impl ReadError {
    /// The line of the fault, from 1. It is `None` for a fault of the input as a whole.
    ///
    /// ```
    /// let error = "1 2 3\n4 5\n7 0 8".parse::<slideblur::slide::Board>().unwrap_err();
    /// assert_eq!(error.line(), Some(2));
    /// ```
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// A fault of the input as a whole.
    pub(crate) fn new(cause: impl Error + Send + Sync + 'static) -> Self {
        Self { line: None, cause: Arc::new(cause), advice: None }
    }

    pub(crate) fn at(line: usize, cause: impl Error + Send + Sync + 'static) -> Self {
        Self::new(cause).on_line(Some(line))
    }

    /// For a cause that quotes `text`, which is no use to the reader if its bytes were not UTF-8.
    pub(crate) fn quoting<E>(line: usize, text: &str, cause: fn(String) -> E) -> Self
    where
        E: Error + Send + Sync + 'static,
    {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Self::at(line, TextError::NotUtf8);
        }
        Self::at(line, cause(quoted(text)))
    }

    pub(crate) fn no_board() -> Self {
        Self::new(TextError::NoBoard)
    }

    /// The message without its line.
    pub(crate) fn cause(&self) -> String {
        self.cause.to_string()
    }

    pub(crate) fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn advising(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The message with its advice, given what the user calls the size and the number of drops.
    pub(crate) fn with_advice(&self, size: &str, drops: &str) -> String {
        match self.advice {
            None => self.to_string(),
            Some(Advice::GiveSize) => format!("{self}, or give {size}"),
            Some(Advice::SizeIfRow) => format!("{self}; if it is one row of a board, give {size}"),
            Some(Advice::GiveDrops) => format!("{self}, or give {drops}"),
            Some(Advice::SizeGiven(given)) => format!("{self}, and {size} says {given}"),
            Some(Advice::DropsGiven(given)) => format!("{self}, and {drops} says {given}"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&printable(&self.cause.to_string()))
    }
}

impl PartialEq for ReadError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for ReadError {}

/// Why text cannot be cut into rows.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("there is no board to read")]
    NoBoard,
    #[error("there are several boards, and only one is wanted here")]
    SeveralBoards,
    #[error("this is not plain text; save it as UTF-8, and a spreadsheet as CSV")]
    NotText,
    #[error("this line is not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    #[error("the line is longer than the limit, {} MB", .0)]
    LineTooLong(usize),
    #[error("this list is too long")]
    ListTooLong,
    #[error("this bracket is never closed")]
    UnclosedBracket,
    #[error("this quote is never closed")]
    UnclosedQuote,
    #[error("this bracket closes nothing")]
    UnopenedBracket,
    #[error("expected numbers, and found {0}; a comment starts with #")]
    Words(String),
    #[error("these are moves, not a board; write the tiles, as in 1 2 3/4 0 6/7 5 8")]
    Moves,
    #[error("this is a save file of Simon Tatham's puzzles; give its game ID, as in 3x3:4,1,3,...")]
    TathamSave,
}

/// Why a row of a table gives no board.
#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error("this row has {}, and the header has {named}", counted(found, "column"))]
    Ragged { found: usize, named: usize },
    #[error("this row's board is empty")]
    Empty,
    #[error("several columns hold boards; in the header, name one board, and any goal of it goal")]
    SeveralBoards,
}

/// Why rows do not have the shape of a board, or not the one that is stated.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ShapeError {
    #[error("this row has {}, the rows {side} have {width}", counted(found, "number"))]
    Ragged { found: usize, side: &'static str, width: usize },
    #[error("the board is larger than the limit, {0} cells a side")]
    TooLarge(usize),
    #[error("these rows are a {0} board")]
    OtherSize(Size),
    #[error("this line says that the board is {stated}, but it is {found}")]
    WrongShape { stated: Size, found: Size },
    #[error(
        "this line is not a side of the board, nor the number of boards: it says {stated}, and the input has {}",
        counted(found, "board")
    )]
    WrongCount { stated: usize, found: usize },
    #[error("the board below is read as {0}, not as this line says; split its rows with /")]
    NotAsStated(Size),
    #[error("this line is neither a board nor the size of one below it; a comment starts with #")]
    Stray,
}
