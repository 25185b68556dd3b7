//! A puzzle's starting board.

use std::error::Error;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde_json::value::RawValue;

use crate::text::JsonLevel;
use crate::{ReadError, Size};

/// `FromStr` takes a board in any form that people write.
pub(crate) trait PuzzleBoard:
    Clone + Debug + Eq + FromStr<Err = ReadError> + 'static
{
    /// The board on one line, as files store it.
    fn write(&self) -> String;

    /// Takes back exactly what [`Self::write`] gave.
    fn read_stored(text: &str) -> Option<Self>;

    /// The board as a challenge holds it.
    fn to_numbers(&self) -> Vec<u32>;

    fn from_numbers(size: Size, numbers: &[u32]) -> Option<Self>;

    /// The fields of a pack's level that give its board and its solution.
    const LEVEL_FIELDS: &[&str];

    /// Whether a level that names no puzzle has fields that only this one has.
    fn claims(level: &JsonLevel) -> bool;

    fn read_level(level: &JsonLevel) -> Result<Self, ReadError>;

    /// Checks a level's `solution`, and gives its length if that is a par.
    fn check_solution(&self, json: &RawValue) -> Result<Option<u32>, Box<dyn Error + Send + Sync>>;

    /// What to say of it beside its size, if anything.
    fn detail(&self) -> Option<String> {
        None
    }

    /// Refuses a board that leaves nothing to do, or that a search of this many nodes shows to
    /// have no solution.
    fn check_playable(&self, nodes: u64) -> Result<(), Unplayable>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("{size} cannot be played: each side must be from {} to {}", sides.start(), sides.end())]
    Size { size: Size, sides: RangeInclusive<usize> },
    #[error("{0}")]
    NothingToDo(&'static str),
    #[error(transparent)]
    NoSolution(Box<dyn Error + Send + Sync>),
}
