//! A Slide board in saves and packs.

use std::error::Error;

use serde_json::value::RawValue;

use crate::game::puzzle::{PuzzleBoard, Unplayable};
use crate::slide::{self, Board, Moves};
use crate::text::{JsonLevel, parse_json};
use crate::{ReadError, Size};

#[derive(Debug, thiserror::Error)]
#[error("it does not reach the goal")]
struct Unfinished;

impl PuzzleBoard for Board {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read_stored(text: &str) -> Option<Self> {
        Self::from_stored(text)
    }

    fn to_numbers(&self) -> Vec<u32> {
        self.tiles().iter().copied().map(u32::from).collect()
    }

    fn from_numbers(size: Size, numbers: &[u32]) -> Option<Self> {
        let tiles = numbers.iter().map(|&tile| u16::try_from(tile).ok());
        Self::new(size, tiles.collect::<Option<_>>()?).ok()
    }

    const LEVEL_FIELDS: &[&str] = &["tiles", "par", "optimal", "solution", "steps"];

    fn claims(_: &JsonLevel) -> bool {
        false
    }

    fn read_level(level: &JsonLevel) -> Result<Self, ReadError> {
        slide::read_level(level.slide_board()?, level.size(None)?)
    }

    fn check_solution(&self, json: &RawValue) -> Result<Option<u32>, Box<dyn Error + Send + Sync>> {
        let moves: Moves = parse_json::<String>(json)?.parse()?;
        if !self.after(&moves)?.is_solved() {
            return Err(Unfinished.into());
        }
        Ok(Some(moves.len() as u32))
    }

    fn check_playable(&self, _: u64) -> Result<(), Unplayable> {
        if self.is_solved() {
            return Err(Unplayable::NothingToDo("this board is at the goal already"));
        }
        self.check_solvable().map_err(|reason| Unplayable::NoSolution(reason.into()))
    }
}
