//! The one way in to the Slide solvers.

use super::{Board, Moves, Unsolvable, anytime};
use crate::{Budget, Size};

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

/// Whether a board has a solution of at most some length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Within {
    /// It has, and this one is proven shortest.
    Yes(Solution),
    No,
    /// The budget ran out first.
    Unknown,
}

/// Solves boards of any shape.
pub struct Solver {
    memory: usize,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with no tables built yet.
    pub fn new() -> Self {
        Self { memory: 300 << 20 }
    }

    /// A solver that stays under 80 MB.
    pub(crate) fn for_game() -> Self {
        Self { memory: 40 << 20 }
    }

    /// Gets ready for boards of this size, in the background.
    pub(crate) fn warm(&self, _size: Size) {}

    /// The shortest solution found within the budget.
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Solution, Unsolvable> {
        self.solve_reporting(board, budget, &mut |_| {})
    }

    /// Spends the whole budget on a proof. See [`Solution::is_optimal`] for whether it sufficed.
    pub fn solve_optimal(&self, board: &Board, budget: &Budget) -> Result<Solution, Unsolvable> {
        self.solve(board, budget)
    }

    /// As [`Self::solve`], telling `on_better` of each improvement.
    pub(crate) fn solve_reporting(
        &self,
        board: &Board,
        budget: &Budget,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Result<Solution, Unsolvable> {
        board.check_solvable()?;
        let meter = budget.start();
        let solution = |found: &anytime::Found| Solution {
            moves: found.moves.clone().into(),
            lower_bound: found.lower_bound,
            nodes: meter.spent(),
        };
        let found =
            anytime::solve(board, &meter, self.memory, &mut |found| on_better(&solution(found)));
        Ok(solution(&found))
    }

    /// Whether there is a solution of at most `limit` moves.
    pub(crate) fn shortest_within(&self, board: &Board, limit: u32, budget: &Budget) -> Within {
        match self.solve(board, budget) {
            Err(_) => Within::No,
            Ok(solution) if solution.lower_bound > limit => Within::No,
            Ok(solution) if solution.is_optimal() => Within::Yes(solution),
            Ok(_) => Within::Unknown,
        }
    }
}
