//! Every shortest solution of a board.

use std::ops::ControlFlow;

use super::optimal::{BatchContext, IdleThreads};
use super::solver::Solver;
use crate::Budget;
use crate::slide::{Board, Moves};

impl Solver {
    /// Calls `on_solution` with each solution of `length` single-tile moves, always in the same
    /// order, given that none is shorter. It breaks if that does, or if the budget runs out.
    pub(crate) fn for_each_shortest(
        &self,
        board: &Board,
        length: u32,
        budget: &Budget,
        mut on_solution: impl FnMut(Moves) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let batch = BatchContext { idle_threads: &IdleThreads::new(0), waiting: 0 };
        let prover = self.prover(board, batch);
        prover.for_each_shortest(board, length, &budget.start(), &mut |moves| {
            assert!(board.is_solved_by(&moves), "the solver's moves must reach the goal");
            on_solution(moves.into())
        })
    }
}
