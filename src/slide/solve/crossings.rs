//! A lower bound in the multi-tile metric, at any size.
//!
//! However many tiles a move slides, it takes at most one across the border between two rows, or two
//! columns. So the busiest border of each axis says how many moves along that axis are needed.

use crate::slide::{Axis, Board, Move};

/// A position, and how many tiles are on the wrong side of each border.
#[derive(Clone)]
pub struct Crossings {
    board: Board,
    /// By axis, and by the line before the border.
    counts: [Vec<u32>; 2],
}

impl Crossings {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let counts = Axis::BOTH.map(|axis| {
            let mut counts = vec![0; axis.line(size, size.cells() - 1)];
            for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
                let (from, to) = (axis.line(size, cell), axis.line(size, board.home(tile)));
                for count in &mut counts[from.min(to)..from.max(to)] {
                    *count += 1;
                }
            }
            counts
        });
        Self { board: board.clone(), counts }
    }

    /// Slides one tile, and returns whether there was one to slide.
    pub fn slide(&mut self, direction: Move) -> bool {
        let (size, axis, cell) = (self.board.size(), direction.axis(), self.board.gap());
        let Some(tile) = self.board.slide(direction) else { return false };
        let [from, to, home] =
            [self.board.gap(), cell, self.board.home(tile)].map(|cell| axis.line(size, cell));
        let count = &mut self.counts[axis as usize][from.min(to)];
        *count = if home.abs_diff(to) < home.abs_diff(from) { *count - 1 } else { *count + 1 };
        true
    }

    /// No solution is shorter.
    pub fn bound(&self) -> u32 {
        self.bound_starting(Axis::Vertical).min(self.bound_starting(Axis::Horizontal))
    }

    /// No solution is shorter that starts along this axis and then alternates, as a shortest one does.
    pub fn bound_starting(&self, axis: Axis) -> u32 {
        let busiest = |axis: Axis| self.counts[axis as usize].iter().copied().max().unwrap_or(0);
        (2 * busiest(axis)).saturating_sub(1).max(2 * busiest(axis.other()))
    }
}
