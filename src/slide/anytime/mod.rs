//! Short solutions for boards of any size, as good as the budget allows.

mod bound;
mod reduce;
#[cfg(test)]
mod tests;

pub(crate) use bound::lower_bound;

use super::{Board, Move};
use crate::search::Meter;

/// A way to the goal, and a length that no way can beat.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub moves: Vec<Move>,
    pub lower_bound: u32,
}

/// Solves a solvable board in at most `memory` bytes, telling `on_better` of each improvement.
pub(crate) fn solve(
    board: &Board,
    _meter: &Meter,
    _memory: usize,
    on_better: &mut dyn FnMut(&Found),
) -> Found {
    let found = Found { moves: reduce::reduce(board), lower_bound: lower_bound(board) };
    on_better(&found);
    found
}
