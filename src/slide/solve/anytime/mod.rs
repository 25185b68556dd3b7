//! Short solutions for boards of any size, as good as the budget allows.
//!
//! Reduction gives a first solution, and then wider and wider beam searches run until the budget is
//! spent. On a very large board they start after an opening.
//!
//! `docs/inside/slide-solvers.md` explains the design.

// The public modules are those that the trainer uses.
pub mod beam;
mod candidate;
pub mod grid;
pub mod heuristic;
pub mod model;
mod opening;
mod reduce;
mod region;
pub mod run;
mod score;
mod select;
mod simd;
mod steer;
#[cfg(test)]
mod tests;
mod tree;
mod width;

use web_time::Instant;

use beam::BeamLimits;
use opening::opening;
pub use reduce::push_move;
use run::run_to_goal;
use width::{BudgetedWidth, MIN_WIDTH};

use crate::search::{Meter, cores};
use crate::slide::{Board, Metric, Move};

/// The width of the first beam, and how many times wider each is than the one before.
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 8;

/// A run is the last, and gets the rest of the budget, if that affords less than this many times
/// its planned width.
const LAST_RUN_RATIO: usize = 16;

/// The last run may widen to this many times its first width, if it is faster than expected.
const LAST_RUN_HEADROOM: usize = 4;

/// A run that is this many times narrower than an earlier one is unlikely to beat it.
const TOO_NARROW: usize = 4;

/// The time kept for the final reduction, as a multiple of the time that the first one took.
const REDUCTION_RESERVE: f64 = 1.5;

/// Besides its beam, a run holds the model's tables and a few copies of the moves.
const MODEL_BYTES: usize = 1 << 20;
const BYTES_PER_CELL: usize = 256;
const BYTES_PER_MOVE: usize = 4;

/// In a wider beam, the steps that cannot be interrupted would delay a cancel.
const MAX_WIDTH: usize = 400_000;

/// The shortest solution found so far, and a lower bound on the length of any solution.
#[derive(Clone, Debug)]
pub struct BestSoFar {
    pub moves: Vec<Move>,
    pub metric: Metric,
    pub lower_bound: u32,
}

impl BestSoFar {
    fn is_proven(&self) -> bool {
        self.metric.length(&self.moves) == self.lower_bound
    }
}

/// Solves a solvable board whose gap belongs last, in at most `memory` bytes, and calls `on_better` with each improvement.
/// It returns a solution even if the meter is already exhausted.
pub fn solve(
    board: &Board,
    metric: Metric,
    meter: &Meter,
    memory: usize,
    on_better: &mut dyn FnMut(&BestSoFar),
) -> BestSoFar {
    let start = Instant::now();
    let mut best =
        BestSoFar { moves: reduce::reduce(board), metric, lower_bound: metric.lower_bound(board) };
    let reduction_time = start.elapsed();
    on_better(&best);
    if best.is_proven() || meter.exhausted() {
        return best;
    }

    // A run that is cut short ends by reduction, so keep back the time for one.
    let reserve = meter
        .time_left()
        .map_or(0.0, |left| REDUCTION_RESERVE * reduction_time.div_duration_f64(left));
    let overhead =
        MODEL_BYTES + BYTES_PER_CELL * board.size().cells() + BYTES_PER_MOVE * best.moves.len();
    // One solved line is left around the rest, as short solutions often pass through it.
    let part = region::unsolved_part(board, 1);
    let meter = meter.phase(1.0 - reserve.min(1.0), None);
    run_beams(&part, &mut best, &meter, memory.saturating_sub(overhead), on_better);
    best
}

/// Runs narrow beams, which give early solutions and an estimate of the length, and then one beam
/// that uses the rest of the budget.
fn run_beams(
    board: &Board,
    best: &mut BestSoFar,
    meter: &Meter,
    memory: usize,
    on_better: &mut dyn FnMut(&BestSoFar),
) {
    let metric = best.metric;
    let width = BudgetedWidth::new(board.size(), metric, meter).plan_run(board);
    let opening = opening(board, metric, width, meter);
    let board = &board.after(&opening).expect("the opening makes legal moves");
    let max_width = beam::max_width(memory).clamp(MIN_WIDTH, MAX_WIDTH);
    let threads = meter.threads().min(cores());
    let mut policy = BudgetedWidth::new(board.size(), metric, meter);
    let mut pool = None;
    let mut planned = FIRST_WIDTH;
    let mut widest_run = 0;
    let mut was_last = false;
    // The first run is made even with no budget left, so that reduction finishes the opening.
    while widest_run == 0 || !(best.is_proven() || meter.exhausted() || widest_run >= max_width) {
        let affordable = policy.plan_run(board).max(MIN_WIDTH);
        if affordable <= widest_run / TOO_NARROW {
            return;
        }
        let is_last = affordable / LAST_RUN_RATIO < planned;
        let ceiling = if is_last { affordable.saturating_mul(LAST_RUN_HEADROOM) } else { planned };
        policy.max_width = max_width.min(ceiling);
        let width = affordable.min(policy.max_width);
        // The limit counts single tiles, and a solution with more of those may have fewer runs.
        let length_limit = if metric == Metric::Single {
            best.moves.len().saturating_sub(opening.len())
        } else {
            usize::MAX
        };
        let mut run = |threads| {
            run_to_goal(
                board,
                metric,
                length_limit,
                &mut policy,
                BeamLimits { threads, memory },
                meter,
            )
        };
        let useful = beam::useful_threads(width, threads);
        let moves = if useful > 1
            && let Some(pool) = pool.get_or_insert_with(|| thread_pool(threads))
        {
            pool.install(|| run(useful))
        } else {
            run(1)
        };
        if let Some(moves) = moves {
            policy.expected = Some(metric.length(&moves) as usize);
            let mut whole = Vec::new();
            for &direction in opening.iter().chain(&moves) {
                push_move(&mut whole, direction);
            }
            if metric.length(&whole) < metric.length(&best.moves) {
                best.moves = whole;
                on_better(best);
            }
        }
        // The last run may end early, so one more follows it to use what is left.
        if was_last {
            return;
        }
        was_last = is_last;
        widest_run = widest_run.max(width);
        planned = planned.saturating_mul(GROWTH);
    }
}

/// `None` if the threads cannot be started. The caller then works on one thread.
fn thread_pool(threads: usize) -> Option<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()
}
