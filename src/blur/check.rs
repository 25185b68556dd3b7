//! Laying drops against a board: what they leave, what still fits, and whether they answer it.

use super::{Board, DropSize, InkDrop};
use crate::Size;

/// The first thing wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A drop does not lie wholly on the cloth.
    #[error("drop {number}, the {} one at ({},{}), does not lie wholly on the {size} cloth", drop.size, drop.x, drop.y)]
    OffCloth {
        /// The drop's place in the answer, from 1.
        number: usize,
        /// The drop.
        drop: InkDrop,
        /// The cloth.
        size: Size,
    },
    /// There are too many drops or too few.
    #[error("the answer has {found} drop{}, and the board has {expected}", plural(*found))]
    Count {
        /// How many drops the board has.
        expected: u32,
        /// How many the answer has.
        found: usize,
    },
    /// The drops leave a cell too dark or too light.
    #[error("the answer gives ({x},{y}) a density of {found}, and the board has {expected}")]
    Density {
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
        /// The density on the board.
        expected: u32,
        /// The density that the answer makes.
        found: u32,
    },
}

pub(super) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Judges an answer. Any drops that reproduce the board are right, in any order.
pub fn check(board: &Board, answer: &[InkDrop]) -> Result<(), Fault> {
    let size = board.size();
    if let Some(index) = answer.iter().position(|drop| !drop.lies_on(size)) {
        return Err(Fault::OffCloth { number: index + 1, drop: answer[index], size });
    }
    if answer.len() != board.drops() as usize {
        return Err(Fault::Count { expected: board.drops(), found: answer.len() });
    }
    let (painted, wanted) = (paint(size, answer), board.densities());
    match (0..size.cells()).find(|&cell| painted[cell] != wanted[cell]) {
        Some(cell) => {
            let (x, y) = size.xy(cell);
            Err(Fault::Density { x, y, expected: wanted[cell], found: painted[cell] })
        }
        None => Ok(()),
    }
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
