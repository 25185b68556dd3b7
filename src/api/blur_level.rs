//! Blur's fields in a level of a pack.

use serde::Serialize;

use crate::blur::{Board, InkDrop, Level};

#[derive(Serialize)]
pub(crate) struct BlurLevel {
    drops: u32,
    densities: Vec<Vec<Option<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    solution: Vec<InkDrop>,
}

impl BlurLevel {
    pub fn new(board: &Board, solution: Vec<InkDrop>, level: Option<Level>) -> Self {
        let cells: Vec<Option<u32>> = board.cells().collect();
        let densities = cells.chunks(board.size().width).map(<[_]>::to_vec).collect();
        Self { drops: board.drops(), densities, level, solution }
    }
}
