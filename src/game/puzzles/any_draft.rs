//! A board of any puzzle that is being made, and what the solvers say of it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::blur::{BlurDraft, BlurVerdict};
use super::slide::{SlideDraft, SlideLevel, SlideVerdict};
use super::{AnyBoard, PuzzleKind, Solvers, Unplayable};
use crate::{Budget, Size};

/// A board in the editor. It need not be playable yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::From)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Draft {
    Slide(SlideDraft),
    Blur(BlurDraft),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Verdict {
    Slide(SlideVerdict),
    Blur(BlurVerdict),
}

impl Draft {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Slide(_) => PuzzleKind::Slide,
            Self::Blur(_) => PuzzleKind::Blur,
        }
    }

    pub fn blank(kind: PuzzleKind, size: Size) -> Result<Self, Unplayable> {
        kind.check_playable(size)?;
        Ok(match kind {
            PuzzleKind::Slide => SlideDraft::blank(size).into(),
            PuzzleKind::Blur => BlurDraft::blank(size).into(),
        })
    }

    pub fn from_board(board: AnyBoard, budget: &Budget) -> Result<Self, Unplayable> {
        board.kind().check_playable(board.size())?;
        Ok(match board {
            AnyBoard::Slide(board) => SlideDraft(board).into(),
            AnyBoard::Blur(board) => BlurDraft::from_board(board, budget)?.into(),
        })
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Slide(SlideDraft(board)) => board.size(),
            Self::Blur(draft) => draft.size(),
        }
    }

    /// The board that the player gets.
    pub fn board(&self) -> AnyBoard {
        match self {
            Self::Slide(SlideDraft(board)) => board.clone().into(),
            Self::Blur(draft) => draft.board().into(),
        }
    }

    /// Whether it is well formed. One from a file may have been edited.
    pub fn is_sound(&self) -> bool {
        self.kind().check_playable(self.size()).is_ok()
            && match self {
                Self::Slide(_) => true,
                Self::Blur(draft) => draft.is_sound(),
            }
    }

    pub fn is_blank(&self) -> bool {
        Self::blank(self.kind(), self.size()).is_ok_and(|blank| blank == *self)
    }

    /// The board, unless it leaves nothing to do or cannot be solved.
    pub fn playable_board(&self) -> Result<AnyBoard, Unplayable> {
        let board = self.board();
        // No search is needed: a puzzle that would need one is drafted from its solution.
        board.check_playable_within(0).map(|()| board)
    }

    /// As much of it as makes sense at another size.
    pub fn resized(&self, size: Size) -> Result<Self, Unplayable> {
        self.kind().check_playable(size)?;
        Ok(match self {
            Self::Slide(draft) => draft.resized(size).into(),
            Self::Blur(draft) => draft.resized(size).into(),
        })
    }

    /// `report` gets each verdict that a later one will improve on.
    pub fn judge(&self, solvers: &Solvers, budget: &Budget, report: &dyn Fn(Verdict)) -> Verdict {
        match self {
            Self::Slide(draft) => Verdict::Slide(
                draft.judge(solvers, budget, &|so_far| report(Verdict::Slide(so_far))),
            ),
            Self::Blur(draft) => Verdict::Blur(draft.judge(budget)),
        }
    }

    /// The draft as a level of a pack, if the verdict on it says that it is fit for one.
    pub fn to_level(&self, verdict: &Verdict) -> Option<Box<RawValue>> {
        match (self, verdict) {
            (Self::Slide(SlideDraft(board)), Verdict::Slide(SlideVerdict::Solvable(solution))) => {
                Some(self.board().to_level(SlideLevel::new(board, solution)))
            }
            (Self::Blur(draft), Verdict::Blur(verdict)) => {
                Some(self.board().to_level(draft.level_fields(verdict)?))
            }
            _ => None,
        }
    }
}
