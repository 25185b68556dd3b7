//! The ink that drops leave, and what is left of a board without it.

use super::{Board, DropSize, InkDrop};
use crate::Size;

/// The board that these drops make. The size and their number must be within a board's limits.
pub(super) fn stain(size: Size, drops: &[InkDrop]) -> Board {
    Board::new(size, drops.len() as u32, paint(size, drops)).expect("the limits were checked")
}

/// The densities that drops leave. One that is not wholly on the cloth leaves none.
pub(super) fn paint(size: Size, drops: &[InkDrop]) -> Vec<u32> {
    let mut densities = vec![0; size.cells()];
    for cell in drops.iter().filter(|drop| drop.lies_on(size)).flat_map(|drop| drop.cells(size)) {
        densities[cell] += 1;
    }
    densities
}

/// The ink that `placed` does not explain, in reading order. An overfilled cell has none.
#[cfg(test)]
pub(crate) fn ink_left(board: &Board, placed: &[InkDrop]) -> Vec<u32> {
    let painted = paint(board.size(), placed);
    board.densities().iter().zip(painted).map(|(ink, used)| ink.saturating_sub(used)).collect()
}

/// The drops that cover `cell` and have ink left under all of their cells, smallest first.
pub(crate) fn fitting(size: Size, ink_left: &[u32], cell: usize) -> Vec<InkDrop> {
    let covering = DropSize::ALL.into_iter().flat_map(|shape| {
        shape.offsets().iter().filter_map(move |&(dx, dy)| {
            let (x, y) = size.xy(size.offset(cell, dx, dy)?);
            Some(InkDrop { x, y, size: shape })
        })
    });
    let mut drops: Vec<_> = covering
        .filter(|drop| drop.lies_on(size) && drop.cells(size).all(|cell| ink_left[cell] > 0))
        .collect();
    drops.sort_by_key(|drop| (drop.size, drop.y, drop.x));
    drops
}

/// The board that is left when `placed` is taken away, or `None` if those drops do not fit it.
pub(super) fn board_left(board: &Board, placed: &[InkDrop]) -> Option<Board> {
    let size = board.size();
    let drops = board.drops().checked_sub(placed.len().try_into().ok()?)?;
    let painted = paint(size, placed);
    let fits = placed.iter().all(|drop| drop.lies_on(size))
        && painted.iter().zip(board.cells()).all(|(&used, ink)| ink.is_none_or(|ink| used <= ink));
    if !fits {
        return None;
    }
    let left = board.cells().zip(painted).map(|(ink, used)| Some(ink? - used));
    Board::from_cells(size, drops, left.collect()).ok()
}
