//! A board that is being made. It need not be playable yet.

use super::BlurDraft;
use crate::blur::{self, Outcome};
use crate::game::{AnyBoard, PuzzleKind};
use crate::{Budget, Size, slide};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Draft {
    Slide(slide::Board),
    Blur(BlurDraft),
}

impl Draft {
    /// The goal, or a clean cloth.
    pub fn blank(kind: PuzzleKind, size: Size) -> Result<Self, String> {
        kind.check_playable(size)?;
        Ok(match kind {
            PuzzleKind::Slide => {
                Self::Slide(slide::Board::goal(size).map_err(|error| error.to_string())?)
            }
            PuzzleKind::Blur => Self::Blur(BlurDraft::blank(size)),
        })
    }

    /// A Slide board may be one that cannot be solved. A Blur board is solved, to get its drops.
    pub fn from_board(board: AnyBoard, budget: &Budget) -> Result<Self, String> {
        board.kind().check_playable(board.size())?;
        match board {
            AnyBoard::Slide(board) => Ok(Self::Slide(board)),
            AnyBoard::Blur(board) => match blur::solve(&board, budget) {
                Outcome::Solved(drops) => Ok(Self::Blur(BlurDraft::from_solution(&board, drops))),
                Outcome::Impossible(reason) => Err(format!("this board has no solution: {reason}")),
                Outcome::GaveUp => Err("this board's drops could not be found in time".into()),
            },
        }
    }

    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Slide(_) => PuzzleKind::Slide,
            Self::Blur(_) => PuzzleKind::Blur,
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Slide(board) => board.size(),
            Self::Blur(draft) => draft.size(),
        }
    }

    pub fn board(&self) -> AnyBoard {
        match self {
            Self::Slide(board) => AnyBoard::Slide(board.clone()),
            Self::Blur(draft) => AnyBoard::Blur(draft.board()),
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Slide(board) => board.is_solved(),
            Self::Blur(draft) => draft.drops().is_empty(),
        }
    }

    /// The board, unless it leaves nothing to do or cannot be solved.
    pub fn playable_board(&self) -> Result<AnyBoard, String> {
        let board = self.board();
        match self {
            Self::Slide(_) => board.check_playable()?,
            Self::Blur(draft) if draft.drops().is_empty() => {
                return Err("this board has no drops to find".into());
            }
            Self::Blur(_) => {}
        }
        Ok(board)
    }

    /// A cloth keeps the drops that still lie on it. Tiles start again from the goal.
    pub fn resized(&self, size: Size) -> Result<Self, String> {
        let blank = Self::blank(self.kind(), size)?;
        Ok(match self {
            Self::Blur(draft) => Self::Blur(draft.resized(size)),
            Self::Slide(board) if board.size() == size => self.clone(),
            Self::Slide(_) => blank,
        })
    }
}

/// The board with the contents of two cells exchanged. Either may be the gap.
pub(crate) fn swap_cells(board: &slide::Board, a: usize, b: usize) -> slide::Board {
    let mut tiles = board.tiles().to_vec();
    tiles.swap(a, b);
    slide::Board::from_permutation(board.size(), tiles)
}
