//! A whole board, solved step by step and graded.

use super::reasoner::{KnownSolution, Reasoner};
use super::step::Step;
use super::techniques;
use crate::Budget;
use crate::blur::multiset::difference;
use crate::blur::solve::{solve_within, solved};
use crate::blur::{Board, Level, Outcome};

/// A walk-through of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// A solution lists its drops in the order of the steps.
    pub outcome: Outcome,
    pub steps: Vec<Step>,
    /// `None` unless named techniques finish the board, or three numbers at a time a sparse one.
    pub level: Option<Level>,
}

/// Solves a board step by step. The steps give its grade.
pub(crate) fn explain(board: &Board, budget: &Budget) -> Explanation {
    let meter = budget.start();
    let solution = match solve_within(board, &meter) {
        Outcome::Solved(solution) => solution,
        outcome => return Explanation { outcome, steps: Vec::new(), level: None },
    };
    let known = KnownSolution::new(solution.clone());
    let mut reasoner = Reasoner::new(board, techniques::ALL, &meter).grading();
    let mut steps = Vec::new();
    while !reasoner.is_done() {
        if let Some(next) = reasoner.advance() {
            steps.extend(next);
        } else if meter.exhausted() {
            // The answer is known, so running out of time costs only the reasons.
            steps.push(Step::out_of_time(difference(&solution, &reasoner.placed())));
            return Explanation { outcome: Outcome::Solved(solution), steps, level: None };
        } else {
            steps.push(reasoner.reveal(&known));
        }
    }
    Step::say_another(&mut steps, &[]);
    Explanation { outcome: solved(board, reasoner.placed()), steps, level: reasoner.level() }
}
