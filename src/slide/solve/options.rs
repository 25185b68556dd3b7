//! What a solver is asked to find.

use crate::slide::{Goal, Metric};

/// What [`Solver::solve_with`](super::Solver::solve_with) looks for. By default, that is the fewest
/// single-tile moves to reading order that can be found within the budget.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SolveOptions {
    pub(crate) metric: Metric,
    pub(crate) goal: Goal,
    pub(crate) optimal: bool,
}

impl SolveOptions {
    /// Counts moves this way.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Solves to this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether to spend the budget on a proof, as
    /// [`Solver::solve_optimal`](super::Solver::solve_optimal) does.
    #[must_use]
    pub fn with_optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }
}
