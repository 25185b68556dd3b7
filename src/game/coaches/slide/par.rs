//! The search from the start of a game, for what it is measured against.

use std::time::Duration;

use super::tasks;
use crate::game::puzzles::slide::{Slide, SlidePosition};
use crate::game::{Game, Job, JobQueue, Marks, Par, Puzzle, Task};
use crate::slide::{Metric, Solution, SolveError, SolveOptions};

const LARGE_BOARD: Duration = Duration::from_millis(300);
const SMALL_BOARD: Duration = Duration::from_secs(20);

#[derive(Clone, Debug)]
pub(super) struct Pars {
    pub marks: Marks,
    /// The par in the multi-tile metric, which is only shown.
    pub multi: Option<Par>,
    /// A solution of the first board, in the metric asked for.
    pub first_solution: Option<Solution>,
}

pub(super) fn start_search(game: &Game<Slide>, metric: Metric, jobs: &mut JobQueue) -> Job<Pars> {
    let (run, is_level) = (game.position().clone(), game.info.origin.source.is_level());
    let mut pars = Pars { marks: game.info.marks, multi: None, first_solution: None };
    jobs.start(move |task| {
        if !pars.marks.has_proven_par() && run.mode().needs_whole_board() {
            let (par, solution) = total_par(&run, Metric::Single, task)?;
            pars.marks = pars.marks.with_par(Some(par));
            pars.first_solution = Some(solution);
        }
        let budget = task.budget(tasks::STAGE);
        pars.marks = Slide::find_marks(&run, pars.marks, is_level, task.solvers, &budget);
        if metric == Metric::Multi {
            task.report(Pars { first_solution: None, ..pars.clone() });
            let (par, solution) = total_par(&run, Metric::Multi, task)?;
            (pars.multi, pars.first_solution) = (Some(par), Some(solution));
        }
        Ok(pars)
    })
}

/// The sum over a run's boards, and the solution of the first.
fn total_par(
    run: &SlidePosition,
    metric: Metric,
    task: &Task<Pars>,
) -> Result<(Par, Solution), SolveError> {
    let options = SolveOptions::default().with_metric(metric);
    let solutions = run.starts().iter().map(|board| {
        let budget = task.budget(if board.is_small() { SMALL_BOARD } else { LARGE_BOARD });
        task.solvers.slide.solve_with(board, &options, &budget)
    });
    let mut solutions: Vec<Solution> = solutions.collect::<Result<_, _>>()?;
    let length = solutions.iter().map(Solution::length).sum();
    let proven = solutions.iter().all(Solution::is_optimal);
    Ok((Par { length, proven }, solutions.swap_remove(0)))
}
