//! The part of a board that is still to be solved.

use crate::Size;
use crate::slide::Board;

/// The board without its solved top rows and left columns, except for `margin` of each. A solution
/// of the result also solves the whole board.
pub fn unsolved_part(board: &Board, margin: usize) -> Board {
    let size = board.size();
    let misplaced = (0..size.cells()).filter(|&cell| !board.is_home(cell));
    let (left, top) = misplaced
        .map(|cell| size.xy(cell))
        .fold((size.width - 2, size.height - 2), |(left, top), (x, y)| (left.min(x), top.min(y)));
    let (left, top) = (left.saturating_sub(margin), top.saturating_sub(margin));
    let part = Size::new(size.width - left, size.height - top);
    let tile = |cell| {
        let (x, y) = part.xy(cell);
        let (x, y) = size.xy(board.home(board.tiles()[size.cell(left + x, top + y)]));
        ((part.cell(x - left, y - top) + 1) % part.cells()) as u16
    };
    Board::from_permutation(part, (0..part.cells()).map(tile).collect())
}
