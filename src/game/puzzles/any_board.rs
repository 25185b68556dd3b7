//! The starting board of any puzzle.

use std::any::Any;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{PuzzleKind, with_puzzle};
use crate::game::puzzle::{Marks, Puzzle, PuzzleBoard, PuzzleRecipe, Solvers, Unplayable};
use crate::{Budget, ReadError, Size, blur, slide};

#[derive(Clone, Debug, PartialEq, Eq, derive_more::From)]
pub(crate) enum AnyBoard {
    Slide(slide::Board),
    Blur(blur::Board),
}

impl AnyBoard {
    /// The nodes spent to see whether a board from outside has a solution.
    pub const CHECK_NODES: u64 = 100_000;

    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Slide(_) => PuzzleKind::Slide,
            Self::Blur(_) => PuzzleKind::Blur,
        }
    }

    /// The board, if it is of this puzzle.
    pub fn of<P: Puzzle>(&self) -> Option<&P::Board> {
        with_puzzle!(Self(board) = self, _P => (board as &dyn Any).downcast_ref())
    }

    pub fn read(kind: PuzzleKind, text: &str) -> Result<Self, ReadError> {
        with_puzzle!(kind, P => text.parse::<<P as Puzzle>::Board>().map(Self::from))
    }

    /// A board of any puzzle. If the text is none, the likeliest puzzle says why.
    pub fn read_any(likeliest: PuzzleKind, text: &str) -> Result<Self, ReadError> {
        Self::read(likeliest, text).or_else(|error| {
            let mut others = PuzzleKind::ALL.iter().filter(|&&kind| kind != likeliest);
            others.find_map(|&kind| Self::read(kind, text).ok()).ok_or(error)
        })
    }

    /// The board on one line, as files store it.
    pub fn write(&self) -> String {
        with_puzzle!(Self(board) = self, _P => board.write())
    }

    pub fn read_stored(kind: PuzzleKind, text: &str) -> Option<Self> {
        with_puzzle!(kind, P => <P as Puzzle>::Board::read_stored(text).map(Self::from))
    }

    pub fn size(&self) -> Size {
        with_puzzle!(Self(board) = self, _P => board.size())
    }

    /// `4×4`, or `10×10, 20 drops`.
    pub fn summary(&self) -> String {
        let Size { width, height } = self.size();
        match with_puzzle!(Self(board) = self, _P => board.detail()) {
            Some(detail) => format!("{width}×{height}, {detail}"),
            None => format!("{width}×{height}"),
        }
    }

    /// A number that stays with the board for good: FNV-1a of its text.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.write().bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    }

    /// Refuses a board that is too large to show, leaves nothing to do or has no solution. One that
    /// a short search cannot decide is accepted.
    pub fn check_playable(&self) -> Result<(), Unplayable> {
        self.check_playable_within(Self::CHECK_NODES)
    }

    pub fn check_playable_within(&self, nodes: u64) -> Result<(), Unplayable> {
        self.kind().check_playable(self.size())?;
        with_puzzle!(Self(board) = self, _P => board.check_playable(nodes))
    }

    /// What the board is measured against as a level of a pack.
    pub fn level_marks(&self, stated: Marks, solvers: &Solvers, budget: &Budget) -> Marks {
        with_puzzle!(Self(board) = self, P => {
            let start = P::set_up(board, PuzzleRecipe::plain(Some(board.size())), None);
            start.map_or(stated, |start| P::find_marks(&start, stated, true, solvers, budget))
        })
    }

    /// The `id` that it gets in a pack.
    pub fn level_id(&self) -> String {
        format!("{}-{:016x}", &self.kind().word()[..1], self.fingerprint())
    }

    /// The board as a level of a pack, given its puzzle's own fields.
    pub fn to_level(&self, fields: impl Serialize) -> Box<RawValue> {
        #[derive(Serialize)]
        struct Level<Fields> {
            id: String,
            kind: PuzzleKind,
            width: usize,
            height: usize,
            #[serde(flatten)]
            fields: Fields,
        }

        let Size { width, height } = self.size();
        to_raw_value(&Level { id: self.level_id(), kind: self.kind(), width, height, fields })
            .expect("a level has only strings, numbers and lists")
    }
}
