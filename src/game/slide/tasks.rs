//! The searches that a Slide game asks for, and how long each may take.

use std::time::Duration;

use crate::Budget;
use crate::game::{AnyBoard, GameInfo, Job, JobQueue, Par, Task};
use crate::slide::{self, Area, Board, Move, Review, Solution, SolveOptions, Stage, StageSolver};

/// A hint is on screen in 0.2 s, drawing included.
const FIRST_HINT: Duration = Duration::from_millis(170);
const BETTER_HINT: Duration = Duration::from_secs(3);
const LARGE_SOLVE: Duration = Duration::from_secs(1);
const LARGE_PAR: Duration = Duration::from_millis(300);
const STAGE_REVIEW: Duration = Duration::from_secs(30);
const SMALL_PAR: Duration = Duration::from_secs(20);
/// A game that is won before its par is known must be a short one, so this is enough.
const FINAL_PAR_NODES: u64 = 200_000;
/// Each report copies the review, so a long game reports no more often than this.
const MAX_REVIEW_REPORTS: usize = 64;

pub(super) fn start_par(start: Board, jobs: &mut JobQueue) -> Job<Solution> {
    let time = if start.is_small() { SMALL_PAR } else { LARGE_PAR };
    jobs.start(move |task| solve(task, &start, time, |found| found))
}

/// The last search for the par of a game that has just been won, if it needs one.
pub(in crate::game) fn start_final_par(game: &GameInfo, jobs: &mut JobQueue) -> Option<Job<Par>> {
    let AnyBoard::Slide(start) = game.board.clone() else { return None };
    if !game.finished || game.assisted || game.has_proven_par() || !start.is_small() {
        return None;
    }
    Some(jobs.start_quick(move |task| {
        let found = task.solver.solve(&start, &Budget::nodes(FINAL_PAR_NODES));
        found.map(|found| Par::from(&found)).map_err(|error| error.to_string())
    }))
}

pub(super) fn start_solve(board: Board, jobs: &mut JobQueue) -> Job<Solution> {
    let time = if board.is_small() { FIRST_HINT + BETTER_HINT } else { LARGE_SOLVE };
    jobs.start(move |task| solve(task, &board, time, |found| found))
}

/// A solution that leaves the finished rows and columns alone.
pub(super) fn start_tidy_solve(board: &Board, jobs: &mut JobQueue) -> Job<Solution> {
    let open = Area::open_on(board).0.extract(board);
    let lower_bound = slide::lower_bound(board);
    let time = if open.is_small() { BETTER_HINT } else { FIRST_HINT };
    jobs.start(move |task| {
        let found =
            task.solver.solve(&open, &task.budget(time)).map_err(|error| error.to_string())?;
        Ok(Solution { lower_bound, ..found })
    })
}

/// `shown` is the move that the hint shows already. On a large board a quick answer comes first,
/// then better ones with the same first move, so that the hint stays while the player reads it.
pub(super) fn start_hint(
    mut board: Board,
    shown: Option<Move>,
    jobs: &mut JobQueue,
) -> Job<Solution> {
    if board.is_small() {
        return start_solve(board, jobs);
    }
    jobs.start(move |task: &Task<Solution>| {
        let first = match shown {
            Some(first) => first,
            None => {
                let quick = task.solver.solve(&board, &task.budget(FIRST_HINT));
                let quick = quick.map_err(|error| error.to_string())?;
                let Some(&first) = quick.moves.first().filter(|_| !quick.is_optimal()) else {
                    return Ok(quick);
                };
                task.report(quick);
                first
            }
        };
        board.slide(first);
        solve(task, &board, BETTER_HINT, |rest| prepend(first, rest))
    })
}

/// The solution from one move earlier.
fn prepend(first: Move, rest: Solution) -> Solution {
    let moves = match rest.moves.split_first() {
        Some((&back, after)) if back == first.opposite() => after.to_vec().into(),
        _ => std::iter::once(first).chain(rest.moves.iter().copied()).collect(),
    };
    Solution { moves, lower_bound: rest.lower_bound.saturating_sub(1), ..rest }
}

/// Reports each better solution, and returns the last. All of them pass through `adapt`.
fn solve(
    task: &Task<Solution>,
    board: &Board,
    time: Duration,
    adapt: impl Fn(Solution) -> Solution,
) -> Result<Solution, String> {
    let mut report = |better: &Solution| task.report(adapt(better.clone()));
    let best = task.solver.solve_reporting(
        board,
        &SolveOptions::default(),
        &task.budget(time),
        &mut report,
    );
    best.map(&adapt).map_err(|error| error.to_string())
}

pub(crate) fn start_review(mut review: Review, jobs: &mut JobQueue) -> Job<Review> {
    jobs.start(move |task| {
        let interval = review.moves.len() / MAX_REVIEW_REPORTS + 1;
        let mut facts = 0;
        review.analyse(task.solver, &|time| task.budget(time), &mut |so_far| {
            if facts % interval == 0 {
                task.report(so_far.clone());
            }
            facts += 1;
        });
        Ok(review)
    })
}

/// Judges each stage in turn.
pub(crate) fn start_stage_review(
    mut stages: Vec<Stage>,
    moves: Vec<Move>,
    jobs: &mut JobQueue,
) -> Job<Vec<Stage>> {
    jobs.start(move |task| {
        let mut solver = StageSolver::default();
        for index in 0..stages.len() {
            solver.judge(&mut stages[index], &moves, &task.budget(STAGE_REVIEW));
            task.report(stages.clone());
        }
        Ok(stages)
    })
}
