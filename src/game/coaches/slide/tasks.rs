//! The searches that a Slide game asks for, and how long each may take.

use std::time::Duration;

use super::{StageSample, Timeline};
use crate::game::{Game, Job, JobQueue, Par, SavedGame, Task};
use crate::slide::{Board, Line, Metric, Move, Review, Solution, SolveOptions, Stage, StageSolver};

/// A hint is on screen in 0.2 s, drawing included.
const FIRST_HINT: Duration = Duration::from_millis(170);
const BETTER_HINT: Duration = Duration::from_secs(3);
const LARGE_SOLVE: Duration = Duration::from_secs(1);
/// Enough to beat nearly any game that a person plays.
const BRIEF_SOLVE: Duration = Duration::from_millis(50);
/// Far more than any stage needs.
pub(super) const STAGE: Duration = Duration::from_secs(30);
/// Each report copies the review, so a long game reports no more often than this.
const MAX_REVIEW_REPORTS: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("the solver ran out of time on this stage")]
struct OutOfTime;

pub(super) fn start_solve(board: Board, metric: Metric, jobs: &mut JobQueue) -> Job<Solution> {
    let time = if board.is_small() { FIRST_HINT + BETTER_HINT } else { LARGE_SOLVE };
    jobs.start(move |task| solve(task, &board, metric, time, |found| found))
}

/// The moves that finish one stage.
pub(super) fn start_stage_solve(board: Board, line: Line, jobs: &mut JobQueue) -> Job<Solution> {
    jobs.start(move |task| {
        let par = StageSolver::default().par(line, &board, &task.budget(STAGE));
        let par = par.ok_or(OutOfTime)?;
        let lower_bound = if par.proven { par.best.len() as u32 } else { 1 };
        Ok(Solution { moves: par.best, metric: Metric::Single, lower_bound, nodes: 0 })
    })
}

/// `shown` is the move that the hint shows already. On a large board a quick answer comes first,
/// then better ones with the same first move, so that the hint stays while the player reads it.
pub(super) fn start_hint(
    mut board: Board,
    metric: Metric,
    shown: Option<Move>,
    jobs: &mut JobQueue,
) -> Job<Solution> {
    if board.is_small() {
        return start_solve(board, metric, jobs);
    }
    jobs.start(move |task: &Task<Solution>| {
        let first = match shown {
            Some(first) => first,
            None => {
                let options = SolveOptions::default().with_metric(metric);
                let quick =
                    task.solvers.slide.solve_with(&board, &options, &task.budget(FIRST_HINT));
                let quick = quick?;
                let Some(&first) = quick.moves.first().filter(|_| !quick.is_optimal()) else {
                    return Ok(quick);
                };
                task.report(quick);
                first
            }
        };
        board.slide(first);
        solve(task, &board, metric, BETTER_HINT, |rest| prepend(first, rest))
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
    metric: Metric,
    time: Duration,
    adapt: impl Fn(Solution) -> Solution,
) -> anyhow::Result<Solution> {
    let mut report = |better: &Solution| task.report(adapt(better.clone()));
    let options = SolveOptions::default().with_metric(metric);
    let best = task.solvers.slide.solve_reporting(board, &options, &task.budget(time), &mut report);
    Ok(adapt(best?))
}

pub(crate) fn start_review(mut review: Review, jobs: &mut JobQueue) -> Job<Review> {
    jobs.start(move |task| {
        let interval = review.moves.len() / MAX_REVIEW_REPORTS + 1;
        let mut facts = 0;
        review.analyse(&task.solvers.slide, &|time| task.budget(time), &mut |so_far| {
            if facts % interval == 0 {
                task.report(so_far.clone());
            }
            facts += 1;
        });
        Ok(review)
    })
}

/// A game's stages, as far as they are judged.
#[derive(Clone, Debug)]
pub(crate) struct StageReview {
    pub stages: Vec<Stage>,
    /// The game's own length, if no shorter solution of the whole board was found.
    pub unbeaten: Option<Par>,
    /// How much longer it is than the shortest, if that is proven.
    pub over_par: Option<usize>,
}

/// Judges each stage in turn. A solution that cannot be beaten has wasted nothing, even where a
/// stage took more than its par. `par` is the board's, if one is known.
pub(crate) fn start_stage_review(
    stages: Vec<Stage>,
    timeline: &Timeline,
    par: Option<Par>,
    jobs: &mut JobQueue,
) -> Job<StageReview> {
    let Timeline { start, moves, .. } = timeline.clone();
    jobs.start(move |task| {
        let length = moves.len() as u32;
        let mut best = None;
        if start.is_solved_by(&moves) {
            best = par;
            for time in [BRIEF_SOLVE, LARGE_SOLVE] {
                if !best.is_some_and(|best| best.proven || best.length < length) {
                    best = Some((&task.solvers.slide.solve(&start, &task.budget(time))?).into());
                }
            }
        }
        let unbeaten = best.filter(|best| best.length >= length);
        let unbeaten = unbeaten.map(|best| Par { length, ..best });
        let proven = best.filter(|best| best.proven);
        let over_par = proven.map(|best| length.saturating_sub(best.length) as usize);
        let mut review = StageReview { stages, unbeaten, over_par };
        let mut solver = StageSolver::default();
        for index in 0..review.stages.len() {
            let judge = if unbeaten.is_some() { StageSolver::find_par } else { StageSolver::judge };
            judge(&mut solver, &mut review.stages[index], &moves, &task.budget(STAGE));
            task.report(review.clone());
        }
        Ok(review)
    })
}

/// The stages of each solve in turn.
pub(crate) fn start_stage_samples(
    solves: Vec<SavedGame>,
    jobs: &mut JobQueue,
) -> Job<Vec<Vec<StageSample>>> {
    jobs.start(move |task| {
        let mut solver = StageSolver::default();
        let mut samples = Vec::new();
        for (game, _) in solves.iter().take_while(|_| !task.is_cancelled()).filter_map(Game::load) {
            let boards = Timeline::all(&game);
            let sample = |board| StageSample::all(board, &mut solver, &task.budget(STAGE));
            samples.push(boards.iter().flat_map(sample).collect());
            task.report(samples.clone());
        }
        Ok(samples)
    })
}
