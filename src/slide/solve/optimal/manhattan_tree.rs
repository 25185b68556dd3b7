//! The search tree for any shape, pruned without tables: by Manhattan distance and linear
//! conflicts.

use std::ops::ControlFlow;

use super::iteration::{SearchTree, Visit};
use super::pruner::gap_after;
use crate::slide::solve::bound::lower_bound;
use crate::slide::{Board, Move};

/// A column and a row.
type Coords = [u8; 2];

/// The home given to the gap, which is in no line.
const NO_HOME: Coords = [u8::MAX; 2];

pub struct ManhattanTree {
    root: TileHomes,
    estimate: u32,
    /// By cell: where it is, and where each move takes the gap from it.
    cells: Vec<(Coords, [Option<u16>; 4])>,
}

#[derive(Clone)]
struct TileHomes {
    /// By cell: the home of the tile on it.
    homes: Vec<Coords>,
    gap: usize,
    sides: [usize; 2],
}

impl ManhattanTree {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let point = |cell| <[usize; 2]>::from(size.xy(cell)).map(|along| along as u8);
        let home = |&tile| if tile == 0 { NO_HOME } else { point(board.home(tile)) };
        let exits = |cell| Move::ALL.map(|m| gap_after(size, cell, m).map(|cell| cell as u16));
        Self {
            root: TileHomes {
                homes: board.tiles().iter().map(home).collect(),
                gap: board.gap(),
                sides: [size.width, size.height],
            },
            estimate: lower_bound(board),
            cells: (0..size.cells()).map(|cell| (point(cell), exits(cell))).collect(),
        }
    }

    /// Slides the tile on `from` into the gap, and returns whether that raised the estimate by one.
    /// Otherwise it fell by one.
    fn slide(&self, position: &mut TileHomes, from: usize) -> bool {
        let (start, end) = (self.cells[from].0, self.cells[position.gap].0);
        let axis = usize::from(start[0] == end[0]);
        let home = position.homes[from][axis];
        let away = home.abs_diff(end[axis]) > home.abs_diff(start[axis]);
        if home != start[axis] && home != end[axis] {
            position.slide(from);
            return away;
        }
        // The tile enters or leaves its own line. If that changes the line's conflicts, the two
        // moves that a conflict costs outweigh this one.
        let before = position.conflicts(axis, home);
        position.slide(from);
        away == (position.conflicts(axis, home) == before)
    }
}

impl TileHomes {
    fn slide(&mut self, from: usize) {
        self.homes.swap(self.gap, from);
        self.gap = from;
    }

    /// The fewest tiles that must leave their own column (axis 0) or row (1) to let the others
    /// pass.
    fn conflicts(&self, axis: usize, line: u8) -> usize {
        let strides = [1, self.sides[0]];
        let first = usize::from(line) * strides[axis];
        let homes = (0..self.sides[1 - axis]).map(|i| self.homes[first + i * strides[1 - axis]]);
        // The tiles that stay form an increasing subsequence. `ends` holds the lowest last tile for
        // each length, and a tile that lowers an end instead of adding one is a conflict.
        let (mut ends, mut conflicts) = (0_u128, 0);
        for home in homes.filter(|home| home[axis] == line) {
            let place = 1 << home[1 - axis];
            let higher = ends & !(place - 1);
            conflicts += usize::from(higher != 0);
            ends ^= place | higher & higher.wrapping_neg();
        }
        conflicts
    }
}

/// A node on the path being searched.
struct Frame {
    /// The gap's cell in the parent.
    back: usize,
    /// How many more moves may raise the estimate before the bound is passed.
    slack: u32,
    /// How many of the moves from here have been tried.
    tried: usize,
}

impl SearchTree for ManhattanTree {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        let mut position = self.root.clone();
        let slack = (visit.bound - self.estimate) / 2;
        let mut frame = Frame { back: position.gap, slack, tried: 0 };
        let mut path: Vec<Frame> = Vec::new();
        loop {
            if path.len() == visit.depth {
                (visit.leaf)(path.iter().map(|frame| Move::ALL[frame.tried - 1]).collect())?;
            } else if let Some(&exit) = self.cells[position.gap].1.get(frame.tried) {
                let wanted =
                    visit.prefix.get(path.len()).is_none_or(|&m| m as usize == frame.tried);
                frame.tried += 1;
                if let Some(from) = exit.map(usize::from).filter(|&c| c != frame.back && wanted) {
                    visit.counter.count(1)?;
                    let back = position.gap;
                    let raised = self.slide(&mut position, from);
                    match frame.slack.checked_sub(raised.into()) {
                        Some(slack) => path
                            .push(std::mem::replace(&mut frame, Frame { back, slack, tried: 0 })),
                        None => position.slide(back),
                    }
                }
                continue;
            }
            position.slide(frame.back);
            let Some(parent) = path.pop() else { return ControlFlow::Continue(()) };
            frame = parent;
        }
    }
}
