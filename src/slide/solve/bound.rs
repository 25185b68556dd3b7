//! A lower bound on the length of a solution that is cheap to compute at any size.

use super::crossings::Crossings;
use crate::slide::{Board, Metric};

impl Metric {
    /// A length that no solution can beat.
    pub(crate) fn lower_bound(self, board: &Board) -> u32 {
        match self {
            Self::Single => lower_bound(board),
            Self::Multi => Crossings::new(board).bound(),
        }
    }
}

/// The Manhattan distance plus linear conflicts. It has the parity of every solution's length.
pub(crate) fn lower_bound(board: &Board) -> u32 {
    board.manhattan() + 2 * (row_conflicts(board) + row_conflicts(&board.transposed()))
}

/// The fewest tiles that must step out of their own row, and back, to let the others pass. Those
/// that stay cannot change their order, so they form an increasing subsequence.
fn row_conflicts(board: &Board) -> u32 {
    let width = board.size().width;
    let mut conflicts = 0;
    // `ends[n]` is the lowest tile that ends an increasing subsequence of `n + 1`.
    let mut ends = Vec::new();
    for (y, row) in board.tiles().chunks(width).enumerate() {
        ends.clear();
        for &tile in row.iter().filter(|&&tile| tile != 0 && board.home(tile) / width == y) {
            let place = ends.partition_point(|&end| end < tile);
            if let Some(end) = ends.get_mut(place) {
                *end = tile;
                conflicts += 1;
            } else {
                ends.push(tile);
            }
        }
    }
    conflicts
}
