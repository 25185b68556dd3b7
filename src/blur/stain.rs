//! The ink that drops leave, and what is left of a board without it.

use super::{Board, DropSize, InkDrop};
use crate::Size;

/// The board that these drops make. The size and their number must be within a board's limits.
pub(super) fn stain(size: Size, drops: &[InkDrop]) -> Board {
    Board::new(size, drops.len() as u32, paint(size, drops)).expect("the limits were checked")
}

/// The board that these drops make, with the cells that `is_faded` hidden.
pub(super) fn faded_stain(
    size: Size,
    drops: &[InkDrop],
    is_faded: impl Fn(usize) -> bool,
) -> Board {
    let cells = paint(size, drops).into_iter().enumerate();
    let cells = cells.map(|(cell, ink)| (!is_faded(cell)).then_some(ink)).collect();
    Board::from_cells(size, drops.len() as u32, cells).expect("the limits were checked")
}

/// The densities that drops leave. One that is not wholly on the cloth leaves none.
pub(crate) fn paint(size: Size, drops: &[InkDrop]) -> Vec<u32> {
    let mut densities = vec![0; size.cells()];
    for cell in drops.iter().filter(|drop| drop.lies_on(size)).flat_map(|drop| drop.cells(size)) {
        densities[cell] += 1;
    }
    densities
}

/// The drops that cover `cell` and lie on no clean cell, smallest first.
pub(crate) fn fitting(size: Size, ink_left: &[Option<u32>], cell: usize) -> Vec<InkDrop> {
    let covering = DropSize::ALL.into_iter().flat_map(|shape| {
        shape.offsets().iter().filter_map(move |&(dx, dy)| {
            let (x, y) = size.xy(size.offset(cell, dx, dy)?);
            Some(InkDrop { x, y, size: shape })
        })
    });
    let mut drops: Vec<_> = covering
        .filter(|drop| drop.lies_on(size) && drop.cells(size).all(|cell| ink_left[cell] != Some(0)))
        .collect();
    drops.sort_by_key(|drop| (drop.size, drop.y, drop.x));
    drops
}

/// The board that is left when `placed` is taken away, or `None` if those drops do not fit it.
pub(crate) fn board_left(board: &Board, placed: &[InkDrop]) -> Option<Board> {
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
