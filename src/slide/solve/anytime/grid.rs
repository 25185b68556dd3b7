//! A position laid out for scoring: surrounded by walls, with rows of a fixed length.
//!
//! An index into this layout is called a spot, to tell it from a cell of the [`Board`].

use super::model::{self, Class, GAP, Offset, WALL};
use crate::Size;
use crate::slide::board::SIDES;
use crate::slide::{Board, Move};

/// Scoring a move reads cells up to this far from the gap.
const MARGIN: usize = 3;

/// The length of a row. It is the same at all sizes, so that offsets are constants.
pub const STRIDE: usize = *SIDES.end() + MARGIN + 1;

/// The difference between a spot and the furthest one within its margin.
pub const REACH: usize = MARGIN * STRIDE + MARGIN;

/// The spot of one of the board's cells.
pub fn spot(size: Size, cell: usize) -> usize {
    let (x, y) = size.xy(cell);
    REACH + y * STRIDE + x
}

/// The column and row of a spot on the board.
pub fn coordinates(spot: usize) -> [usize; 2] {
    [(spot - REACH) % STRIDE, (spot - REACH) / STRIDE]
}

/// The length of a table that is indexed by spot.
pub fn spot_count(size: Size) -> usize {
    spot(size, size.cells() - 1) + REACH + 1
}

/// The Manhattan distance between two spots.
#[inline]
pub fn distance(a: usize, b: usize) -> usize {
    (a % STRIDE).abs_diff(b % STRIDE) + (a / STRIDE).abs_diff(b / STRIDE)
}

#[inline]
pub fn shifted(spot: usize, [dx, dy]: Offset) -> usize {
    spot.wrapping_add_signed(isize::from(dy) * STRIDE as isize + isize::from(dx))
}

/// The spot in one slot of the window around `centre`.
#[inline]
pub fn slot_spot(centre: usize, slot: usize) -> usize {
    centre + slot / 3 * STRIDE + slot % 3 - STRIDE - 1
}

/// The change in Manhattan distance when the gap makes `step` and so moves a tile with this offset.
#[inline]
pub fn manhattan_change(offset: Offset, step: Offset) -> i32 {
    if offset[0] * step[0] + offset[1] * step[1] < 0 { -1 } else { 1 }
}

/// The gap's step when a tile makes this move. The tile's offset changes by the same amount.
#[inline]
pub const fn gap_step(direction: Move) -> Offset {
    let (dx, dy) = direction.step();
    [-dx as i8, -dy as i8]
}

#[derive(Clone)]
pub struct PaddedGrid {
    pub classes: Vec<Class>,
    /// Each tile's offset from its home. Zero for walls and the gap.
    pub offsets: Vec<Offset>,
    pub gap: usize,
}

impl PaddedGrid {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let mut grid = Self {
            classes: vec![WALL; spot_count(size)],
            offsets: vec![[0, 0]; spot_count(size)],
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
    pub fn slide(&mut self, step: Offset) {
        let source = shifted(self.gap, step);
        let [dx, dy] = std::mem::take(&mut self.offsets[source]);
        self.put(self.gap, [dx + step[0], dy + step[1]]);
        self.classes[source] = GAP;
        self.gap = source;
    }

    #[inline(always)]
    fn put(&mut self, spot: usize, offset: Offset) {
        self.offsets[spot] = offset;
        self.classes[spot] = model::class(offset);
    }
}
