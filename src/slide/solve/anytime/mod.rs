//! Short solutions for boards of any size, as good as the budget allows.
//!
//! Reduction gives a first answer, an exact search catches nearly solved boards, and then ever
//! wider beams run until the budget is spent. `docs/large-boards.md` explains the whole.

// The public modules are those that the trainer uses.
pub mod beam;
mod candidate;
pub mod descent;
pub mod grid;
pub mod guide;
pub mod lanes;
pub mod model;
mod near;
mod pace;
mod reduce;
mod region;
mod score;
mod select;
mod steer;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Instant;

use beam::Means;
use descent::descend;
use pace::{NARROWEST, Pace};

use super::bound::lower_bound;
use crate::search::{Meter, cores};
use crate::slide::{Board, Move};

/// The width of the first beam, and how many times wider each is than the one before.
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 8;

/// A run gets all that is left of the budget unless that is this many times its planned width.
const LAST_RUN: usize = 16;

/// Beyond this, the steps that cannot be interrupted would keep a cancel waiting.
const WIDEST: usize = 400_000;

/// A way to the goal, and a length that no way can beat.
#[derive(Clone, Debug)]
pub struct Found {
    pub moves: Vec<Move>,
    pub lower_bound: u32,
}

impl Found {
    fn is_proven(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

/// Solves a solvable board in at most `memory` bytes, telling `on_better` of each improvement.
/// Even an exhausted meter gets an answer.
pub fn solve(
    board: &Board,
    meter: &Meter,
    memory: usize,
    on_better: &mut dyn FnMut(&Found),
) -> Found {
    let start = Instant::now();
    let mut found = Found { moves: reduce::reduce(board), lower_bound: lower_bound(board) };
    let reduction_time = start.elapsed();
    on_better(&found);
    if found.is_proven() || meter.exhausted() {
        return found;
    }
    if near::improve(board, &mut found, meter) {
        on_better(&found);
    }

    // A run that is cut short ends by reduction, so keep back the time for one.
    let spare = meter.time_left().map_or(0.0, |left| 1.5 * reduction_time.div_duration_f64(left));
    // Besides its beam, a run holds the model's tables and a few copies of the moves.
    let beside = (1 << 20) + 256 * board.size().cells() + 4 * found.moves.len();
    // One solved line is left around the rest, as short solutions often pass through it.
    let part = region::unsolved_part(board, 1);
    let meter = meter.phase(1.0 - spare.min(1.0), None);
    run_beams(&part, &mut found, &meter, memory.saturating_sub(beside), on_better);
    found
}

/// Narrow beams give early answers and measure the board, and then one takes all that is left.
fn run_beams(
    board: &Board,
    found: &mut Found,
    meter: &Meter,
    memory: usize,
    on_better: &mut dyn FnMut(&Found),
) {
    let widest = beam::widest(memory).clamp(NARROWEST, WIDEST);
    let threads = meter.threads().min(cores());
    let mut pace = Pace::new(board.size(), meter);
    let mut pool = None;
    let (mut planned, mut widest_run, mut was_last) = (FIRST_WIDTH, 0, false);
    while !found.is_proven() && !meter.exhausted() && widest_run < widest {
        let affordable = pace.plan_run(board).max(NARROWEST);
        if affordable <= widest_run / 4 {
            return;
        }
        let is_last = affordable / LAST_RUN < planned;
        pace.widest = widest.min(if is_last { affordable.saturating_mul(4) } else { planned });
        let width = affordable.min(pace.widest);
        let limit = found.moves.len();
        let mut run = |threads| descend(board, limit, &mut pace, Means { threads, memory }, meter);
        let useful = beam::useful_threads(width, threads);
        let moves = match (useful > 1).then(|| pool.get_or_insert_with(|| thread_pool(threads))) {
            Some(Some(pool)) => pool.install(|| run(useful)),
            _ => run(1),
        };
        if let Some(moves) = moves {
            pace.expected = Some(moves.len());
            found.moves = moves;
            on_better(found);
        }
        // The last run may end early. What it leaves over is worth one more try.
        if std::mem::replace(&mut was_last, is_last) {
            return;
        }
        widest_run = widest_run.max(width);
        planned = planned.saturating_mul(GROWTH);
    }
}

/// `None` if the system refuses the threads, and then one does the work.
fn thread_pool(threads: usize) -> Option<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()
}
