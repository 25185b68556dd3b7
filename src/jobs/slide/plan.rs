//! The search for a way to the goal, for a hint or a whole solution.

use std::time::Duration;

use anyhow::Context as _;
use serde::{Deserialize, Serialize};

use crate::jobs::job::Task;
use crate::slide::{Board, Line, Metric, Move, Solution, SolveOptions, StageSolver};

/// A hint is on screen in 0.2 s, drawing included.
const FIRST_HINT: Duration = Duration::from_millis(170);
const BETTER_HINT: Duration = Duration::from_secs(3);
pub(super) const LARGE_SOLVE: Duration = Duration::from_secs(1);
/// Far more than any stage needs.
pub(super) const STAGE: Duration = Duration::from_secs(30);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindPlan {
    pub board: Board,
    pub metric: Metric,
    pub purpose: PlanFor,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum PlanFor {
    Solution,
    /// `shown` is the move that the hint shows already.
    Hint {
        shown: Option<Move>,
    },
    /// Only the moves that finish this stage are wanted.
    Stage(Line),
}

impl FindPlan {
    pub(in crate::jobs) fn run(self, task: &Task<Solution>) -> anyhow::Result<Solution> {
        match self.purpose {
            PlanFor::Stage(line) => self.finish_stage(line, task),
            _ if self.board.is_small() => self.solve(FIRST_HINT + BETTER_HINT, task, |found| found),
            PlanFor::Solution => self.solve(LARGE_SOLVE, task, |found| found),
            PlanFor::Hint { shown } => self.hint_on_large_board(shown, task),
        }
    }

    fn finish_stage(&self, line: Line, task: &Task<Solution>) -> anyhow::Result<Solution> {
        let par = StageSolver::default().par(line, &self.board, &task.budget(STAGE));
        let par = par.context("the solver ran out of time on this stage")?;
        let lower_bound = if par.proven { par.best.len() as u32 } else { 1 };
        Ok(Solution { moves: par.best, metric: Metric::Single, lower_bound, nodes: 0 })
    }

    /// A quick answer comes first, then better ones with the same first move, so that the hint stays
    /// while the player reads it.
    fn hint_on_large_board(
        mut self,
        shown: Option<Move>,
        task: &Task<Solution>,
    ) -> anyhow::Result<Solution> {
        let first = match shown {
            Some(first) => first,
            None => {
                let options = SolveOptions::default().with_metric(self.metric);
                let quick = task.solvers.slide.solve_with(
                    &self.board,
                    &options,
                    &task.budget(FIRST_HINT),
                )?;
                let Some(&first) = quick.moves.first().filter(|_| !quick.is_optimal()) else {
                    return Ok(quick);
                };
                task.report(quick);
                first
            }
        };
        self.board.slide(first);
        self.solve(BETTER_HINT, task, |rest| prepend(first, rest))
    }

    /// Reports each better solution, and returns the last. All of them pass through `adapt`.
    fn solve(
        &self,
        time: Duration,
        task: &Task<Solution>,
        adapt: impl Fn(Solution) -> Solution,
    ) -> anyhow::Result<Solution> {
        let mut report = |better: &Solution| task.report(adapt(better.clone()));
        let options = SolveOptions::default().with_metric(self.metric);
        let best = task.solvers.slide.solve_reporting(
            &self.board,
            &options,
            &task.budget(time),
            &mut report,
        );
        Ok(adapt(best?))
    }
}

/// The solution from one move earlier.
fn prepend(first: Move, rest: Solution) -> Solution {
    let moves = match rest.moves.split_first() {
        Some((&back, after)) if back == first.opposite() => after.to_vec().into(),
        _ => std::iter::once(first).chain(rest.moves.iter().copied()).collect(),
    };
    Solution { moves, lower_bound: rest.lower_bound.saturating_sub(1), ..rest }
}
