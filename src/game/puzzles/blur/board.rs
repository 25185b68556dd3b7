//! A Blur board in saves and packs.

use std::error::Error;

use serde_json::value::RawValue;

use crate::blur::{self, Board, NoAnswer, Outcome};
use crate::game::puzzle::{PuzzleBoard, Unplayable};
use crate::text::{JsonLevel, counted};
use crate::{Budget, ReadError, Size};

impl PuzzleBoard for Board {
    fn write(&self) -> String {
        self.to_stored()
    }

    fn read_stored(text: &str) -> Option<Self> {
        Self::from_stored(text)
    }

    /// The drops, and then each cell's ink plus one, with 0 for a faded cell.
    fn to_numbers(&self) -> Vec<u32> {
        let cells = self.cells().map(|ink| ink.map_or(0, |ink| ink + 1));
        [self.drops()].into_iter().chain(cells).collect()
    }

    fn from_numbers(size: Size, numbers: &[u32]) -> Option<Self> {
        let (&drops, cells) = numbers.split_first()?;
        Self::from_cells(size, drops, cells.iter().map(|ink| ink.checked_sub(1)).collect()).ok()
    }

    fn detail(&self) -> Option<String> {
        Some(counted(self.drops(), "drop"))
    }

    const LEVEL_FIELDS: &[&str] = &["drops", "densities", "level", "solution"];

    fn claims(level: &JsonLevel) -> bool {
        level.has_blur_fields()
    }

    fn read_level(level: &JsonLevel) -> Result<Self, ReadError> {
        blur::read_level(level, blur::ReadOptions::default())
    }

    fn check_solution(&self, json: &RawValue) -> Result<Option<u32>, Box<dyn Error + Send + Sync>> {
        blur::check(self, &blur::read_json_answer(json)?)?;
        Ok(None)
    }

    fn check_playable(&self, nodes: u64) -> Result<(), Unplayable> {
        match blur::solve(self, &Budget::nodes(nodes)) {
            Outcome::Impossible(reason) => {
                Err(Unplayable::NoSolution(NoAnswer::Impossible(reason).into()))
            }
            _ if self.drops() == 0 => {
                Err(Unplayable::NothingToDo("this board has no drops to find"))
            }
            _ => Ok(()),
        }
    }
}
