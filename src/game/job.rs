//! Work for the solvers, to be done away from the screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Deal, Recipe, Source};
use crate::blur::{self, InkDrop};
use crate::slide::{self, Move, Review, Solution, Solver};
use crate::{Budget, Monitor};

/// A hint is on screen in 0.2 s, drawing included.
const FIRST_HINT: Duration = Duration::from_millis(170);
const BETTER_HINT: Duration = Duration::from_secs(3);
const LARGE_SOLVE: Duration = Duration::from_secs(1);
const LARGE_PAR: Duration = Duration::from_millis(300);
const SMALL_PAR: Duration = Duration::from_secs(20);
const BLUR: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub(crate) enum Task {
    Par(slide::Board),
    /// With the move that the hint shows already, if there is one.
    SlideHint(slide::Board, Option<Move>),
    SlideSolve(slide::Board),
    Review(Box<Review>),
    BlurHint(blur::Board, Vec<InkDrop>),
    BlurSolve(blur::Board, Vec<InkDrop>),
    Explain(blur::Board),
    Deal(Recipe, Source),
}

/// A job may report any number of times, and ends with `Done` or `Failed`.
#[derive(Debug)]
pub(crate) enum Report {
    Solution(Solution),
    Review(Box<Review>),
    Hint(blur::Hint),
    Completion(blur::Completion),
    Explanation(blur::Explanation),
    Dealt(Deal),
    Done,
    Failed(String),
}

/// The asker's end of some work. Dropping it cancels the work.
#[derive(Debug)]
pub(crate) struct Job {
    pub id: u64,
    pub monitor: Monitor,
    pub since: Duration,
}

/// The worker's end.
#[derive(Debug)]
pub(crate) struct Work {
    pub id: u64,
    monitor: Monitor,
    task: Task,
}

impl Job {
    pub fn new(task: Task, since: Duration) -> (Self, Work) {
        static IDS: AtomicU64 = AtomicU64::new(0);
        let (id, monitor) = (IDS.fetch_add(1, Ordering::Relaxed), Monitor::default());
        (Self { id, monitor: monitor.clone(), since }, Work { id, monitor, task })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

/// The solver that outlives jobs, and what a length of time buys: tests pay in nodes.
#[derive(Clone)]
pub(crate) struct Workshop {
    pub solver: Arc<Solver>,
    pub budget: fn(Duration) -> Budget,
}

impl Workshop {
    pub fn run(&self, Work { monitor, task, .. }: Work, report: &mut dyn FnMut(Report)) {
        if monitor.is_cancelled() {
            return;
        }
        let budget = |time| (self.budget)(time).with_monitor(&monitor);
        let mut solve = |board, time| {
            self.solve(board, &budget(time), &mut |found| report(Report::Solution(found)))
        };
        match task {
            Task::Par(board) => solve(&board, if board.is_small() { SMALL_PAR } else { LARGE_PAR }),
            Task::SlideHint(board, _) | Task::SlideSolve(board) if board.is_small() => {
                solve(&board, FIRST_HINT + BETTER_HINT);
            }
            Task::SlideSolve(board) => solve(&board, LARGE_SOLVE),
            Task::SlideHint(board, shown) => self.hint_large(board, shown, &budget, report),
            Task::Review(mut review) => {
                // A long game is copied for the screen less often.
                let (every, mut facts) = (review.moves.len() / 64 + 1, 0);
                review.analyse(&self.solver, &budget, &mut |so_far| {
                    if facts % every == 0 {
                        report(Report::Review(Box::new(so_far.clone())));
                    }
                    facts += 1;
                });
                report(Report::Review(review));
            }
            Task::BlurHint(board, placed) => {
                report(Report::Hint(blur::hint(&board, &placed, &budget(BLUR))))
            }
            Task::BlurSolve(board, placed) => {
                report(Report::Completion(blur::complete(&board, &placed, &budget(BLUR))));
            }
            Task::Explain(board) => {
                report(Report::Explanation(blur::explain(&board, &budget(BLUR))))
            }
            Task::Deal(recipe, source) => match recipe.deal(source, &self.solver) {
                Ok(deal) => report(Report::Dealt(deal)),
                Err(reason) => return report(Report::Failed(reason)),
            },
        }
        report(Report::Done);
    }

    fn solve(&self, board: &slide::Board, budget: &Budget, found: &mut dyn FnMut(Solution)) {
        let last = self.solver.solve_reporting(board, budget, &mut |better| found(better.clone()));
        last.into_iter().for_each(found);
    }

    /// A quick answer, then better ones with the same first move: a hint must not change while the
    /// player reads it.
    fn hint_large(
        &self,
        mut board: slide::Board,
        shown: Option<Move>,
        budget: &dyn Fn(Duration) -> Budget,
        report: &mut dyn FnMut(Report),
    ) {
        let first = shown.or_else(|| {
            let quick = self.solver.solve(&board, &budget(FIRST_HINT)).ok()?;
            let first = quick.moves.first().copied().filter(|_| !quick.is_optimal());
            report(Report::Solution(quick));
            first
        });
        let Some(first) = first.filter(|&first| board.slide(first).is_some()) else { return };
        self.solve(&board, &budget(BETTER_HINT), &mut |rest| {
            let moves = match rest.moves.split_first() {
                Some((&back, after)) if back == first.opposite() => after.to_vec().into(),
                _ => std::iter::once(first).chain(rest.moves.iter().copied()).collect(),
            };
            report(Report::Solution(Solution {
                moves,
                lower_bound: rest.lower_bound.saturating_sub(1),
                ..rest
            }));
        });
    }
}
