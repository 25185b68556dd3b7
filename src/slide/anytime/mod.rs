//! Short solutions for boards of any size, as good as the budget allows.
//!
//! Reduction gives a first answer, an exact search catches nearly solved boards, and then ever
//! wider beams run until the budget is spent. `docs/large-boards.md` explains the whole.

mod beam;
mod bound;
mod descent;
mod grid;
mod guide;
mod lanes;
mod model;
mod near;
mod pace;
mod reduce;
mod region;
mod score;
mod select;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod tree;

use std::time::Instant;

pub(crate) use bound::lower_bound;
use pace::{NARROWEST, Pace};

use super::{Board, Move};
use crate::search::{Meter, cores};

/// The width of the first beam, and how many times wider each is than the one before.
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 8;

/// A run gets all that is left of the budget unless that is this many times its planned width.
const LAST_RUN: usize = 16;

/// Beyond this, the steps that cannot be interrupted would keep a cancel waiting.
const WIDEST: usize = 400_000;

/// A way to the goal, and a length that no way can beat.
#[derive(Clone, Debug)]
pub(crate) struct Found {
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
pub(crate) fn solve(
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
    let spare = meter.time_left().map_or(0.0, |left| reduction_time.div_duration_f64(left));
    let meter = meter.phase(1.0 - spare.min(1.0), None);
    // One solved line is left around the rest, as short solutions often pass through it.
    let part = region::unsolved_part(board, 1);
    let widest = beam::widest(part.size(), found.moves.len(), memory).clamp(NARROWEST, WIDEST);
    let mut pace = Pace::new(part.size(), &meter);
    let mut crew = None;
    let (mut planned, mut widest_run, mut was_last) = (FIRST_WIDTH, 0, false);
    while !found.is_proven() && !meter.exhausted() && widest_run < widest {
        let affordable = pace.plan_run(&part).max(NARROWEST);
        if affordable <= widest_run / 4 {
            break;
        }
        let is_last = affordable / LAST_RUN < planned;
        pace.widest = widest.min(if is_last { affordable.saturating_mul(4) } else { planned });
        let threads =
            beam::useful_threads(affordable.min(pace.widest), meter.threads().min(cores()));
        let limit = found.moves.len();
        let mut run = |threads| descent::descend(&part, limit, &mut pace, threads, &meter);
        let moves = match (threads > 1).then(|| crew.get_or_insert_with(|| hire(&meter))) {
            Some(Some(crew)) => crew.install(|| run(threads)),
            _ => run(1),
        };
        if let Some(moves) = moves {
            found.moves = moves;
            pace.expected = Some(found.moves.len());
            on_better(&found);
        }
        // The last run may end early. What it leaves over is worth one more try.
        if std::mem::replace(&mut was_last, is_last) {
            break;
        }
        widest_run = widest_run.max(affordable.min(pace.widest));
        planned = planned.saturating_mul(GROWTH);
    }
    found
}

/// `None` if the system refuses the threads, and then one does the work.
fn hire(meter: &Meter) -> Option<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(meter.threads().min(cores())).build().ok()
}
