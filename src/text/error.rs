//! Why some text could not be read.

use std::fmt;

use super::format::{counted, printable, quoted};
use crate::Size;

/// Text that is not a board, with the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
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

    pub(crate) fn at(line: usize, cause: Cause) -> Self {
        Self { line: Some(line), cause }
    }

    /// A fault of the input as a whole.
    pub(crate) fn whole(cause: Cause) -> Self {
        Self { line: None, cause }
    }

    pub(crate) fn no_board() -> Self {
        Self::whole(Cause::NoBoard)
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

/// What is wrong with some text.
///
/// A message speaks only of the text. A front end that can give the reader a size or a number of
/// drops adds its own advice about those.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    // The input as a whole.
    #[error("{0}")]
    Io(String),
    #[error("this is not plain text; save a spreadsheet as CSV")]
    NotText,
    #[error("there is no board to read")]
    NoBoard,
    #[error("there are several boards, and only one is wanted here")]
    SeveralBoards,

    // Lines and brackets.
    #[error("the line is longer than the limit, {megabytes} MB")]
    LineTooLong { megabytes: usize },
    #[error("this list is too long")]
    ListTooLong,
    #[error("this bracket is never closed")]
    UnclosedBracket,
    #[error("this bracket closes nothing")]
    UnopenedBracket,
    #[error("brackets are nested past the limit, {limit} deep")]
    NestedTooDeep { limit: usize },
    #[error("this is not valid JSON: {}", printable(.0))]
    BadJson(String),
    #[error("this JSON object has no \"board\", \"tiles\", \"densities\" or \"levels\"")]
    NoBoardInObject,
    #[error("this level is for the other puzzle: its kind is \"{0}\"")]
    OtherPuzzle(String),
    #[error("this line is not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    #[error("this is a save file of Simon Tatham's puzzles; give its game ID, as in 3x3:4,1,3,...")]
    TathamSave,
    #[error("these are moves, not a board; write the tiles, as in 1 2 3/4 0 6/7 5 8")]
    Moves,
    #[error("expected numbers, and found {}; a comment starts with #", quoted(.0))]
    Words(String),

    // The shape of a board. `noun` is what the puzzle calls it.
    #[error("this row has {}, the rows above have {width}", counted(found, "number"))]
    UnlikeRowsAbove { found: usize, width: usize },
    #[error("this row has {}, the rows below have {width}", counted(found, "number"))]
    UnlikeRowsBelow { found: usize, width: usize },
    #[error("the {noun} has more rows than the limit, {limit}")]
    TooTall { noun: &'static str, limit: usize },
    #[error("these rows are a {found} {noun}")]
    RowsDifferFromSize { noun: &'static str, found: Size, asked: Size },
    #[error("this line says that the board is {stated}, but it is {found}")]
    ShapeDiffers { stated: Size, found: Size },
    #[error("this line is not a side of the board, nor the number of boards: it says {stated}, and there {}", if *found == 1 { "is 1".into() } else { format!("are {found}") })]
    CountDiffers { stated: usize, found: usize },
    #[error("a {size} board has {} cells, but this list has {found}", size.cells())]
    NotOfItsSize { found: usize, size: Size },
    /// The message of the puzzle's own `BoardError`.
    #[error("{0}")]
    InvalidBoard(String),

    // Slide.
    #[error("{} is not a tile; write its number, or 0 for the gap", quoted(.0))]
    NotATile(String),
    #[error("a list of {} is not a square board; split its rows with /", counted(found, "number"))]
    NotSquare { found: usize },
    #[error("this row is one number short and the gap is missing; write 0 for the gap")]
    GapMissing,
    #[error("a # starts a comment, so it cannot be the gap; write 0 for the gap")]
    GapIsComment,
    #[error(
        "this line has a {size} board and {}; remove the extra columns",
        counted(extras, "more cell")
    )]
    ExtraColumns { size: Size, extras: usize },
    /// The message of a `ParseMovesError`.
    #[error("{0}")]
    BadMoves(String),
    #[error("this board is {found}")]
    DeclaredSizeDiffers { found: Size, asked: Size },

    // Blur.
    #[error("the cloth is {found} wide, and the limit is {limit}")]
    TooWide { found: usize, limit: usize },
    #[error("no rows of densities follow this number of drops")]
    NoRows,
    #[error("this row has an empty cell; write 0 where there is no ink")]
    EmptyCell,
    #[error(
        "this line has {}, and a {size} board is the number of drops and {} more; put each row on a line",
        counted(found, "number"),
        size.cells()
    )]
    LineIsNotABoard { found: usize, size: Size },
    #[error("the empty line above may or may not start another board")]
    AmbiguousEmptyLine,
    #[error("the number of drops is missing; put it on a line above")]
    DropsMissing,
    #[error("this board has {found} drops")]
    DropsDiffer { found: u32, asked: u32 },
    #[error("{} is not a number of drops", quoted(.0))]
    NotADropCount(String),
    #[error("{} is more drops than the limit, {limit}", quoted(cell))]
    TooManyDrops { cell: String, limit: u32 },
    #[error("{} is not a density; write a whole number from 0", quoted(.0))]
    NotADensity(String),
    #[error("{} is darker than the limit, {limit}", quoted(cell))]
    TooDark { cell: String, limit: u32 },

    // An answer to a Blur board.
    #[error("this line has {}, and a drop is three: x y size", counted(found, "number"))]
    NotTriples { found: usize },
    #[error("this line has no {0}, which the header names")]
    ColumnMissing(&'static str),
    #[error("{} is not a whole number from 0", quoted(.0))]
    NotANumber(String),
    #[error("a size is 1, 2 or 3, not {0}")]
    NotADropSize(u32),
    #[error("there are more drops than the limit, {limit}")]
    AnswerTooLong { limit: u32 },
}
