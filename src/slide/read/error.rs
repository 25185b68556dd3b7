//! Why some rows are not a Slide board. A `BoardError` covers the tiles themselves.

use crate::text::counted;

#[derive(Debug, thiserror::Error)]
pub(super) enum SlideError {
    #[error("{0} is not a tile; write its number, or 0 for the gap")]
    NotATile(String),
    #[error(
        "a list of {} is not a square board; remove any extra columns or numbers, split its rows with /",
        counted(.0, "number")
    )]
    NotSquare(usize),
    #[error("this row is one number short and the gap is missing; write 0 for the gap")]
    GapMissing,
    #[error("a # starts a comment, so it cannot be the gap; write 0 for the gap")]
    GapIsComment,
    #[error(
        "these numbers seem to be each tile's cell; write the tiles row by row, as in 1 2 3/4 0 6/7 5 8"
    )]
    CellsOfTiles,
    #[error("this goal has no board waiting for it; put the board just above, labelled Start:")]
    GoalWithoutBoard,
    #[error("{0}. Nothing below is read, as boards and goals could be paired wrongly")]
    PairsLost(String),
    #[error("no goal follows this board")]
    GoalMissing,
    #[error("this board has a goal of its own, and only the usual goal can be used here")]
    GoalUnwanted,
}
