//! Why there is no board to play.

use std::error::Error;
use std::ops::RangeInclusive;

use crate::Size;

/// Why a recipe gives no board, in the words of the puzzle's generator.
pub(crate) type DealError = Box<dyn Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("{size} cannot be played: each side must be from {} to {}", sides.start(), sides.end())]
    Size { size: Size, sides: RangeInclusive<usize> },
    #[error("{0}")]
    NothingToDo(&'static str),
    #[error(transparent)]
    NoSolution(Box<dyn Error + Send + Sync>),
}
