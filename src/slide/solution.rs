//! What a solver returns.

use super::{Move, Moves};

/// Moves that lead to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves to play.
    pub moves: Moves,
    /// A length that no solution can beat.
    pub lower_bound: u32,
    /// The positions looked at.
    pub nodes: u64,
}

impl Solution {
    pub(super) fn shortest(moves: Vec<Move>, nodes: u64) -> Self {
        Self { lower_bound: moves.len() as u32, moves: moves.into(), nodes }
    }

    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}
