//! Judging an answer.

use super::stain::paint;
use super::{Board, InkDrop};
use crate::Size;
use crate::text::counted;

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
    #[error("the answer has {}, and the board has {expected}", counted(found, "drop"))]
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

/// Judges an answer. Any drops that reproduce every cell that can be read are right, in any order.
pub fn check(board: &Board, answer: &[InkDrop]) -> Result<(), Fault> {
    let size = board.size();
    if let Some(index) = answer.iter().position(|drop| !drop.lies_on(size)) {
        return Err(Fault::OffCloth { number: index + 1, drop: answer[index], size });
    }
    if answer.len() != board.drops() as usize {
        return Err(Fault::Count { expected: board.drops(), found: answer.len() });
    }
    let painted = paint(size, answer);
    for (cell, (expected, found)) in board.cells().zip(painted).enumerate() {
        if let Some(expected) = expected.filter(|&expected| expected != found) {
            let (x, y) = size.xy(cell);
            return Err(Fault::Density { x, y, expected, found });
        }
    }
    Ok(())
}
