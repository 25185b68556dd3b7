//! What a solver returns.

use serde::{Deserialize, Serialize};

use super::{Metric, Move, Moves};

/// Moves that lead to the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The moves to play, one tile at a time.
    pub moves: Moves,
    /// How [`length`](Self::length) and `lower_bound` count moves.
    pub metric: Metric,
    /// A length that no solution can beat.
    pub lower_bound: u32,
    /// The positions looked at.
    pub nodes: u64,
}

impl Solution {
    /// A solution that is proven shortest in single-tile moves.
    pub(super) fn shortest(moves: Vec<Move>, nodes: u64) -> Self {
        Self { lower_bound: moves.len() as u32, moves: moves.into(), metric: Metric::Single, nodes }
    }

    /// The number of moves, in the metric that was asked for.
    pub fn length(&self) -> u32 {
        self.metric.length(&self.moves)
    }

    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.length() == self.lower_bound
    }
}
