//! Slide's fields in a level of a pack.

use serde::Serialize;

use crate::slide::{Board, Move, Solution, method_length};

/// The game plays no longer side, and the method is slow beyond it.
const MAX_METHOD_SIDE: usize = 20;

#[derive(Serialize)]
pub(crate) struct SlideLevel {
    tiles: Vec<u16>,
    par: usize,
    optimal: bool,
    /// What the lessons' method takes: a length that a person can reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    method_moves: Option<u32>,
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
        let longer_side = board.size().width.max(board.size().height);
        Self {
            tiles: board.tiles().to_vec(),
            par: solution.moves.len(),
            optimal: solution.is_optimal(),
            method_moves: (longer_side <= MAX_METHOD_SIDE).then(|| method_length(board)),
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
