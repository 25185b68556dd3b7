//! An exact search for boards that are a few moves from the goal, whatever their size.

use super::BestSoFar;
use super::grid::{self, PaddedGrid};
use super::model::WALL;
use crate::search::Meter;
use crate::slide::{Board, Move};

/// A solution of up to this many moves is always found, if the budget allows.
const GUARANTEED_LENGTH: u32 = 20;

/// A longer solution is unlikely to be found, so that search gets at most this share of the budget,
/// and at most this many nodes.
const DEEP_SHARE: f64 = 0.03;
const DEEP_NODES: u64 = 2_000_000;

/// No deeper search is tried, which also bounds the recursion.
const MAX_LENGTH: u32 = 200;

/// The nodes between two checks of the budget.
const NODES_PER_CHECK: u64 = 1024;

/// IDA* on the Manhattan distance. Raises the lower bound, and returns whether it found a shorter
/// solution, which is then optimal.
pub fn improve(board: &Board, best: &mut BestSoFar, meter: &Meter) -> bool {
    let limited = meter.phase(DEEP_SHARE, Some(DEEP_NODES));
    while (best.lower_bound as usize) < best.moves.len() && best.lower_bound <= MAX_LENGTH {
        let meter = if best.lower_bound <= GUARANTEED_LENGTH { meter } else { &limited };
        let mut search =
            ShallowSearch { grid: PaddedGrid::new(board), moves: Vec::new(), nodes: 0, meter };
        let solved = search.depth_first(board.manhattan(), best.lower_bound);
        meter.spend(search.nodes);
        match solved {
            Some(true) => {
                best.moves = search.moves;
                return true;
            }
            // Every move changes the distance by exactly one, so the bound grows in twos.
            Some(false) => best.lower_bound += 2,
            None => break,
        }
    }
    false
}

struct ShallowSearch<'a> {
    grid: PaddedGrid,
    moves: Vec<Move>,
    /// Not yet counted by the meter.
    nodes: u64,
    meter: &'a Meter<'a>,
}

impl ShallowSearch<'_> {
    /// Whether the goal is within `allowed` moves, or `None` if the meter ran out.
    fn depth_first(&mut self, manhattan: u32, allowed: u32) -> Option<bool> {
        if manhattan == 0 {
            return Some(true);
        }
        self.nodes += 1;
        if self.nodes == NODES_PER_CHECK && !self.meter.spend(std::mem::take(&mut self.nodes)) {
            return None;
        }
        let back = self.moves.last().map(|last| last.opposite());
        for direction in Move::ALL {
            let step = grid::gap_step(direction);
            let source = grid::shifted(self.grid.gap, step);
            let change = grid::manhattan_change(self.grid.offsets[source], step);
            let manhattan = manhattan.wrapping_add_signed(change);
            if self.grid.classes[source] != WALL && Some(direction) != back && manhattan < allowed {
                self.grid.slide(step);
                self.moves.push(direction);
                if self.depth_first(manhattan, allowed - 1)? {
                    return Some(true);
                }
                self.moves.pop();
                self.grid.slide(grid::gap_step(direction.opposite()));
            }
        }
        Some(false)
    }
}
