//! A position laid out for scoring: walled in, with rows of one fixed length.

use super::model::{self, Class, GAP, WALL, Way};
use crate::Size;
use crate::slide::board::SIDES;
use crate::slide::{Board, Move};

/// The score of a move looks this far from the gap.
const MARGIN: usize = 3;

/// The length of a row. It is the same at all sizes, so that offsets are constants.
pub const STRIDE: usize = *SIDES.end() + MARGIN + 1;

/// From a cell to the furthest one within the margin.
pub const REACH: usize = MARGIN * STRIDE + MARGIN;

/// A board cell's place in the grid.
pub fn spot(size: Size, cell: usize) -> usize {
    let (x, y) = size.xy(cell);
    REACH + y * STRIDE + x
}

pub fn spots(size: Size) -> usize {
    spot(size, size.cells() - 1) + REACH + 1
}

#[inline]
pub fn distance(a: usize, b: usize) -> usize {
    (a % STRIDE).abs_diff(b % STRIDE) + (a / STRIDE).abs_diff(b / STRIDE)
}

#[inline]
pub fn shifted(spot: usize, [dx, dy]: Way) -> usize {
    spot.wrapping_add_signed(isize::from(dy) * STRIDE as isize + isize::from(dx))
}

/// The spot in one slot of the window around `centre`.
#[inline]
pub fn slot_spot(centre: usize, slot: usize) -> usize {
    centre + slot / 3 * STRIDE + slot % 3 - STRIDE - 1
}

/// What a [`gap_step`] does to the Manhattan distance, given the way of the tile that it moves.
#[inline]
pub fn manhattan_change(way: Way, step: Way) -> i32 {
    if way[0] * step[0] + way[1] * step[1] < 0 { -1 } else { 1 }
}

/// How the gap moves when a tile makes this move, and so how that tile's way home changes.
#[inline]
pub const fn gap_step(direction: Move) -> Way {
    let (dx, dy) = direction.step();
    [-dx as i8, -dy as i8]
}

#[derive(Clone)]
pub struct Grid {
    pub classes: Vec<Class>,
    /// Zero for walls and the gap.
    pub ways: Vec<Way>,
    pub gap: usize,
}

impl Grid {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let mut grid = Self {
            classes: vec![WALL; spots(size)],
            ways: vec![[0, 0]; spots(size)],
            gap: spot(size, board.gap()),
        };
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let ((x, y), (home_x, home_y)) = (size.xy(cell), size.xy(board.home(tile)));
            grid.put(spot(size, cell), [home_x as i8 - x as i8, home_y as i8 - y as i8]);
        }
        grid.classes[grid.gap] = GAP;
        grid
    }

    /// Moves the gap by a [`gap_step`] that stays on the board.
    #[inline(always)]
    pub fn slide(&mut self, step: Way) {
        let source = shifted(self.gap, step);
        let [dx, dy] = std::mem::take(&mut self.ways[source]);
        self.put(self.gap, [dx + step[0], dy + step[1]]);
        self.classes[source] = GAP;
        self.gap = source;
    }

    #[inline(always)]
    fn put(&mut self, spot: usize, way: Way) {
        self.ways[spot] = way;
        self.classes[spot] = model::class(way);
    }
}
