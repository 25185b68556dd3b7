//! Why some rows are not a Blur board, or an answer to one.

use crate::Size;
use crate::blur::board::MAX_DROPS;
use crate::text::counted;

#[derive(Debug, thiserror::Error)]
pub(super) enum BlurError {
    #[error("the number of drops is missing; put it on a line above")]
    DropsMissing,
    #[error("this board has {}", counted(.0, "drop"))]
    OtherDrops(u32),
    #[error("{0} is not a number of drops from 0 to {MAX_DROPS}")]
    NotADropCount(String),
    #[error("{0} is not a density; write a whole number from 0 to {MAX_DROPS}")]
    NotADensity(String),
    #[error("no rows of densities follow this number of drops")]
    NoRows,
    #[error("this row has an empty cell; write 0 where there is no ink")]
    EmptyCell,
    #[error(
        "this list has {}, and a {size} board is the number of drops and {} more; put each row on a line",
        counted(found, "number"),
        size.cells()
    )]
    NotABoard { found: usize, size: Size },
    #[error(
        "the empty line above may or may not start another board; put the number of drops above each"
    )]
    AmbiguousEmptyLine,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum AnswerError {
    #[error("this line has {}, and a drop is three: x y size", counted(.0, "number"))]
    NotTriples(usize),
    #[error("this line has no {0}, which the header names")]
    ColumnMissing(&'static str),
    #[error("{0} is not a whole number from 0")]
    NotANumber(String),
    #[error("a size is 1, 2 or 3, not {0}")]
    NotADropSize(u32),
    #[error(
        "it has {} for {}; put an empty line between answers",
        counted(answers, "answer"),
        counted(boards, "board")
    )]
    Uneven { answers: usize, boards: usize },
    #[error("there are more drops than the limit, {MAX_DROPS}")]
    TooLong,
}
