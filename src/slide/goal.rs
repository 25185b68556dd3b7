//! The goal of the research papers, which has the gap first.
//!
//! Rotating such a board by 180° and numbering its tiles backwards gives an ordinary one.

use super::{Board, Moves, Unsolvable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    GapLast,
    GapFirst,
}

impl Goal {
    /// The equivalent board for the usual goal, which has the gap last.
    pub fn standard(self, board: &Board) -> Board {
        if self == Self::GapLast {
            return board.clone();
        }
        let tiles = board.tiles().iter().rev().map(|&tile| backwards(board, tile));
        Board::from_permutation(board.size(), tiles.collect())
    }

    /// Converts moves on the [`standard`](Self::standard) board to moves on the original.
    pub fn moves(self, standard: Moves) -> Moves {
        match self {
            Self::GapLast => standard,
            Self::GapFirst => standard.iter().map(|direction| direction.opposite()).collect(),
        }
    }

    /// Says why `board` cannot reach this goal, and suggests the other goal if it can reach that.
    pub fn explain(self, board: &Board, standard: Unsolvable) -> String {
        let (a, b) = standard.swap;
        let (reason, other, flag) = match self {
            Self::GapLast => {
                (standard, Self::GapFirst, "first, as in research papers, add --goal gap-first")
            }
            Self::GapFirst => {
                let swap = (backwards(board, b), backwards(board, a));
                (Unsolvable { swap }, Self::GapLast, "last, leave out --goal")
            }
        };
        match other.standard(board).check_solvable() {
            Ok(()) => format!("{reason}. If its goal has the gap {flag}"),
            Err(_) => reason.to_string(),
        }
    }
}

fn backwards(board: &Board, tile: u16) -> u16 {
    let cells = board.size().cells() as u16;
    (cells - tile) % cells
}
