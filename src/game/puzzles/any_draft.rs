//! A board of any puzzle that is being made, and what the solvers say of it.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::blur::BlurDraft;
use super::slide::SlideDraft;
use super::{AnyBoard, PuzzleKind, with_puzzle};
use crate::game::puzzle::{Puzzle, PuzzleDraft, Solvers, Unplayable};
use crate::{Budget, Size};

/// [`PuzzleDraft`] says what its methods mean.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::From)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Draft {
    Slide(SlideDraft),
    Blur(BlurDraft),
}

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// The draft as a level of a pack, if it is fit for one.
    pub level: Option<Box<RawValue>>,
    detail: Arc<dyn Any + Send + Sync>,
}

impl Verdict {
    /// The verdict in full, if it is on a draft of this type.
    pub fn detail<D: PuzzleDraft>(&self) -> Option<&D::Verdict> {
        self.detail.downcast_ref()
    }
}

impl Draft {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Slide(_) => PuzzleKind::Slide,
            Self::Blur(_) => PuzzleKind::Blur,
        }
    }

    /// The draft, if it is of this puzzle.
    pub fn of<P: Puzzle>(&self) -> Option<&P::Draft> {
        with_puzzle!(Self(draft) = self, _P => (draft as &dyn Any).downcast_ref())
    }

    pub fn blank(kind: PuzzleKind, size: Size) -> Result<Self, Unplayable> {
        kind.check_playable(size)?;
        Ok(with_puzzle!(kind, P => <P as Puzzle>::Draft::blank(size).into()))
    }

    pub fn from_board(board: AnyBoard, budget: &Budget) -> Result<Self, Unplayable> {
        board.kind().check_playable(board.size())?;
        with_puzzle!(AnyBoard(board) = board, P => {
            <P as Puzzle>::Draft::from_board(board, budget).map(Self::from)
        })
    }

    pub fn size(&self) -> Size {
        with_puzzle!(Self(draft) = self, _P => draft.size())
    }

    pub fn board(&self) -> AnyBoard {
        with_puzzle!(Self(draft) = self, _P => draft.board().into())
    }

    pub fn is_sound(&self) -> bool {
        self.kind().check_playable(self.size()).is_ok()
            && with_puzzle!(Self(draft) = self, _P => draft.is_sound())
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

    pub fn resized(&self, size: Size) -> Result<Self, Unplayable> {
        self.kind().check_playable(size)?;
        Ok(with_puzzle!(Self(draft) = self, _P => draft.resized(size).into()))
    }

    pub fn judge(&self, solvers: &Solvers, budget: &Budget, report: &dyn Fn(Verdict)) -> Verdict {
        let board = self.board();
        with_puzzle!(Self(draft) = self, _P => {
            let wrap = |verdict| {
                let level = draft.level_fields(&verdict).map(|fields| board.to_level(fields));
                Verdict { level, detail: Arc::new(verdict) }
            };
            wrap(draft.judge(solvers, budget, &|so_far| report(wrap(so_far))))
        })
    }
}
