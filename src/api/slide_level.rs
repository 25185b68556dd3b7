//! Slide's fields in a level of a pack.

use serde::Serialize;

use crate::slide::{Board, Move, Solution};

#[derive(Serialize)]
pub(crate) struct SlideLevel {
    tiles: Vec<u16>,
    par: usize,
    optimal: bool,
    solution: String,
    steps: Vec<TileStep>,
}

#[derive(Serialize)]
pub(super) struct TileStep {
    /// The cell that the tile leaves.
    index: usize,
    direction: String,
}

impl SlideLevel {
    pub fn new(board: &Board, solution: &Solution) -> Self {
        Self {
            tiles: board.tiles().to_vec(),
            par: solution.moves.len(),
            optimal: solution.is_optimal(),
            solution: solution.moves.to_string(),
            steps: tile_steps(board, &solution.moves),
        }
    }
}

pub(super) fn tile_steps(board: &Board, moves: &[Move]) -> Vec<TileStep> {
    let mut position = board.clone();
    let step = |&direction: &Move| {
        position.slide(direction);
        TileStep { index: position.gap(), direction: direction.to_string() }
    };
    moves.iter().map(step).collect()
}
