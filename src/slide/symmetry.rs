//! Reflections of a board, which let one search serve every goal that is a mirror image of another.

use super::{Axis, Board, Move};
use crate::Size;

/// Reflections, done in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    flip_columns: bool,
    flip_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// The reflection in the main diagonal.
    pub const TRANSPOSE: Self = Self { flip_columns: false, flip_rows: false, transpose: true };

    /// Makes the moves along `axis` vertical.
    pub fn making_vertical(axis: Axis) -> Self {
        Self { transpose: axis == Axis::Horizontal, ..Self::default() }
    }

    /// Takes the gap's home as near to the bottom right corner as it can go, and keeps the shape.
    pub fn towards_corner(size: Size, gap_home: usize) -> Self {
        let (x, y) = size.xy(gap_home);
        Self { flip_columns: x < size.width / 2, flip_rows: y < size.height / 2, transpose: false }
    }

    /// As [`Self::towards_corner`], and then makes the long side vertical, so that a move passes the
    /// fewest tiles. Puzzles that are mirror images come out the same.
    pub fn canonical(size: Size, gap_home: usize) -> Self {
        let flips = Self::towards_corner(size, gap_home);
        let (x, y) = size.xy(flips.cell(size, gap_home));
        Self { transpose: (size.width, x) > (size.height, y), ..flips }
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (x, y) = size.xy(cell);
        let x = if self.flip_columns { size.width - 1 - x } else { x };
        let y = if self.flip_rows { size.height - 1 - y } else { y };
        if self.transpose { size.transposed().cell(y, x) } else { size.cell(x, y) }
    }

    /// The same puzzle, reflected together with its goal.
    pub fn apply(self, board: &Board) -> Board {
        let size = board.size();
        let mut homes = vec![0; size.cells()];
        for (cell, &tile) in board.tiles().iter().enumerate() {
            homes[self.cell(size, cell)] = self.cell(size, board.home(tile));
        }
        Board::from_homes(self.size(size), &homes, self.cell(size, board.home(0)))
    }

    /// Turns moves on the reflected board into moves on the original.
    pub fn restore(self, moves: &[Move]) -> Vec<Move> {
        let restore = |&direction: &Move| {
            let direction = if self.transpose { direction.transposed() } else { direction };
            let flipped = match direction.axis() {
                Axis::Vertical => self.flip_rows,
                Axis::Horizontal => self.flip_columns,
            };
            if flipped { direction.opposite() } else { direction }
        };
        moves.iter().map(restore).collect()
    }
}

impl Board {
    /// The same puzzle mirrored in the main diagonal. Its moves are [`Move::transposed`].
    pub(crate) fn transposed(&self) -> Self {
        Symmetry::TRANSPOSE.apply(self)
    }
}
