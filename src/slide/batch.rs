//! Many boards at once, answered in the order given.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Board, Solution, Solver, Unsolvable};
use crate::Budget;

/// What each board's budget is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// As [`Solver::solve`].
    Best,
    /// As [`Solver::solve_optimal`].
    Proof,
}

/// What became of one board.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub result: Result<Solution, Unsolvable>,
    pub took: Duration,
}

impl Solver {
    /// Solves each board within `budget`, and emits the answers in order.
    pub(crate) fn solve_batch<T: Send + 'static>(
        &self,
        mut items: impl Iterator<Item = (T, Option<Board>)> + Send + 'static,
        effort: Effort,
        budget: &Budget,
        mut emit: impl FnMut(T, Option<Answer>) -> ControlFlow<()>,
    ) {
        let _ = items.try_for_each(|(item, board)| {
            let answer = board.map(|board| {
                let start = Instant::now();
                let result = match effort {
                    Effort::Best => self.solve(&board, budget),
                    Effort::Proof => self.solve_optimal(&board, budget),
                };
                Answer { result, took: start.elapsed() }
            });
            emit(item, answer)
        });
    }
}
