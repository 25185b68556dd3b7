//! What a game is measured against: its par in each metric, and the length of the method's solve.

use std::time::Duration;

use super::{Run, tasks};
use crate::Budget;
use crate::game::stars::method_length;
use crate::game::{GameInfo, Job, JobQueue, Par, Puzzle, Source, Task};
use crate::slide::{Board, Metric, Solution, SolveOptions, StageSolver};

const LARGE_BOARD: Duration = Duration::from_millis(300);
const SMALL_BOARD: Duration = Duration::from_secs(20);
/// A game that is won before its par is known must be a short one, so this is enough.
const FINAL_NODES: u64 = 200_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pars {
    single: Option<Par>,
    pub(super) multi: Option<Par>,
    method_moves: Option<u32>,
    /// A solution of the first board, in the metric asked for.
    pub(super) first_solution: Option<Solution>,
}

impl Pars {
    pub(in crate::game) fn apply_to(&self, game: &mut GameInfo) {
        if let Some(par) = self.single {
            game.offer_par(par);
        }
        game.method_moves = game.method_moves.or(self.method_moves);
    }
}

/// Stars rest on the method's length, and only a pack's levels have stars.
fn lacks_method(game: &GameInfo) -> bool {
    matches!(game.origin.source, Source::Pack { .. }) && game.method_moves.is_none()
}

/// Starts a search for whatever the game lacks, if it lacks anything.
pub(super) fn start_search(
    game: &GameInfo,
    run: &Run,
    metric: Metric,
    jobs: &mut JobQueue,
) -> Option<Job<Pars>> {
    let wants_multi = metric == Metric::Multi;
    if game.has_proven_par() && !lacks_method(game) && !wants_multi {
        return None;
    }
    let (game, run) = (game.clone(), run.clone());
    Some(jobs.start(move |task| {
        let budget =
            |board: &Board| task.budget(if board.is_small() { SMALL_BOARD } else { LARGE_BOARD });
        let mut pars = find(&game, &run, task, budget)?;
        if wants_multi {
            task.report(pars.clone());
            let (par, solution) = total_par(&run, Metric::Multi, task, budget)?;
            pars.multi = Some(par);
            pars.first_solution = Some(solution);
        }
        Ok(pars)
    }))
}

/// The last search for a game that has just been won, if stars or records still need one.
pub(in crate::game) fn start_final_search(
    game: &GameInfo,
    jobs: &mut JobQueue,
) -> Option<Job<Pars>> {
    let run = Run::set_up(&game.board, &game.origin)?;
    let can_prove = !game.has_proven_par() && matches!(run.starts(), [start] if start.is_small());
    if !game.is_won() || game.assisted || !(can_prove || lacks_method(game)) {
        return None;
    }
    let game = game.clone();
    Some(jobs.start_quick(move |task| find(&game, &run, task, |_| Budget::nodes(FINAL_NODES))))
}

fn find(
    game: &GameInfo,
    run: &Run,
    task: &Task<Pars>,
    budget: impl Fn(&Board) -> Budget,
) -> Result<Pars, String> {
    let first = &run.starts()[0];
    let mut pars =
        Pars { method_moves: lacks_method(game).then(|| method_length(first)), ..Pars::default() };
    if let Some(line) = run.mode().stage() {
        let par = StageSolver::default().par(line, first, &task.budget(tasks::STAGE));
        pars.single = par.as_ref().map(Par::from);
    } else if !game.has_proven_par() {
        let (par, solution) = total_par(run, Metric::Single, task, budget)?;
        pars.single = Some(par);
        pars.first_solution = Some(solution);
    }
    Ok(pars)
}

/// The sum over a run's boards, and the solution of the first.
fn total_par(
    run: &Run,
    metric: Metric,
    task: &Task<Pars>,
    budget: impl Fn(&Board) -> Budget,
) -> Result<(Par, Solution), String> {
    let options = SolveOptions::default().with_metric(metric);
    let solve = |board| task.solver.solve_with(board, &options, &budget(board));
    let solutions: Result<Vec<Solution>, _> = run.starts().iter().map(solve).collect();
    let mut solutions = solutions.map_err(|error| error.to_string())?;
    let length = solutions.iter().map(Solution::length).sum();
    let proven = solutions.iter().all(Solution::is_optimal);
    Ok((Par { length, proven }, solutions.swap_remove(0)))
}
