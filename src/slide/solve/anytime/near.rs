//! An exact search for boards that are a few moves from the goal, whatever their size.

use super::Found;
use super::grid::{self, Grid};
use super::model::WALL;
use crate::search::Meter;
use crate::slide::{Board, Move};

/// A solution of up to this many moves is always found, if the budget allows.
const SURE_LENGTH: u32 = 20;

/// Beyond that, the search is a gamble, and gets this share of the budget and this many nodes.
const SHARE: f64 = 0.03;
const NODES: u64 = 2_000_000;

/// No deeper search is tried, which also bounds the recursion.
const LONGEST: u32 = 200;

const NODES_PER_CHECK: u64 = 1024;

/// IDA* on the Manhattan distance. Raises the lower bound, and says if it found shorter moves,
/// which are then the shortest.
pub fn improve(board: &Board, found: &mut Found, meter: &Meter) -> bool {
    let gamble = meter.phase(SHARE, Some(NODES));
    while (found.lower_bound as usize) < found.moves.len() && found.lower_bound <= LONGEST {
        let meter = if found.lower_bound <= SURE_LENGTH { meter } else { &gamble };
        let mut search = Search { grid: Grid::new(board), moves: Vec::new(), nodes: 0, meter };
        let solved = search.dive(board.manhattan(), found.lower_bound);
        meter.spend(search.nodes);
        match solved {
            Some(true) => {
                found.moves = search.moves;
                return true;
            }
            // Every move changes the distance by exactly one, so the bound grows in twos.
            Some(false) => found.lower_bound += 2,
            None => break,
        }
    }
    false
}

struct Search<'a> {
    grid: Grid,
    moves: Vec<Move>,
    /// Not yet told to the meter.
    nodes: u64,
    meter: &'a Meter<'a>,
}

impl Search<'_> {
    /// Whether the goal is within `allowed` moves, or `None` if the meter ran out.
    fn dive(&mut self, manhattan: u32, allowed: u32) -> Option<bool> {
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
            let change = grid::manhattan_change(self.grid.ways[source], step);
            let manhattan = manhattan.wrapping_add_signed(change);
            if self.grid.classes[source] != WALL && Some(direction) != back && manhattan < allowed {
                self.grid.slide(step);
                self.moves.push(direction);
                if self.dive(manhattan, allowed - 1)? {
                    return Some(true);
                }
                self.moves.pop();
                self.grid.slide(grid::gap_step(direction.opposite()));
            }
        }
        Some(false)
    }
}
