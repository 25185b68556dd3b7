//! The one way in to the Slide solvers.

use super::{Board, Moves, Unsolvable, anytime};
use crate::Budget;

/// A way to the goal.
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
    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

/// Solves boards of any shape.
#[derive(Default)]
pub struct Solver {}

impl Solver {
    /// A solver with no tables built yet.
    pub fn new() -> Self {
        Self {}
    }

    /// The shortest solution found within the budget.
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Solution, Unsolvable> {
        board.check_solvable()?;
        let meter = budget.start();
        let found = anytime::solve(board, &meter, 300 << 20, &mut |_| {});
        Ok(Solution {
            moves: found.moves.into(),
            lower_bound: found.lower_bound,
            nodes: meter.spent(),
        })
    }
}
