//! The starting board of any puzzle.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{PuzzleKind, Unplayable};
use crate::blur::{NoAnswer, Outcome};
use crate::text::counted;
use crate::{Budget, ReadError, Size, api, blur, slide};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::From)]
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

    /// Takes a board in any form that people write.
    pub fn read(kind: PuzzleKind, text: &str) -> Result<Self, ReadError> {
        match kind {
            PuzzleKind::Slide => text.parse().map(Self::Slide),
            PuzzleKind::Blur => text.parse().map(Self::Blur),
        }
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
        match self {
            Self::Slide(board) => board.to_string(),
            Self::Blur(board) => board.to_stored(),
        }
    }

    /// Takes back exactly what [`Self::write`] gave.
    pub fn read_stored(kind: PuzzleKind, text: &str) -> Option<Self> {
        match kind {
            PuzzleKind::Slide => slide::Board::from_stored(text).map(Self::Slide),
            PuzzleKind::Blur => blur::Board::from_stored(text).map(Self::Blur),
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Slide(board) => board.size(),
            Self::Blur(board) => board.size(),
        }
    }

    /// `4×4`, or `10×10, 20 drops`.
    pub fn summary(&self) -> String {
        let Size { width, height } = self.size();
        match self {
            Self::Blur(board) => format!("{width}×{height}, {}", counted(board.drops(), "drop")),
            Self::Slide(_) => format!("{width}×{height}"),
        }
    }

    /// A number that stays with the board for good: FNV-1a of its text.
    pub fn fingerprint(&self) -> u64 {
        api::level::fingerprint(&self.write())
    }

    /// Refuses a board that is too large to show, leaves nothing to do or has no solution. One that
    /// a short search cannot decide is accepted.
    pub fn check_playable(&self) -> Result<(), Unplayable> {
        self.check_playable_within(Self::CHECK_NODES)
    }

    pub fn check_playable_within(&self, nodes: u64) -> Result<(), Unplayable> {
        self.kind().check_playable(self.size())?;
        match self {
            Self::Slide(board) if board.is_solved() => {
                Err(Unplayable::NothingToDo("this board is at the goal already"))
            }
            Self::Slide(board) => {
                board.check_solvable().map_err(|reason| Unplayable::NoSolution(reason.into()))
            }
            Self::Blur(board) => match blur::solve(board, &Budget::nodes(nodes)) {
                Outcome::Impossible(reason) => {
                    Err(Unplayable::NoSolution(NoAnswer::Impossible(reason).into()))
                }
                _ if board.drops() == 0 => {
                    Err(Unplayable::NothingToDo("this board has no drops to find"))
                }
                _ => Ok(()),
            },
        }
    }

    /// The `id` that it gets in a pack.
    pub fn level_id(&self) -> String {
        api::level::id(&self.kind().word(), self.fingerprint())
    }

    /// The board as a level of a pack, given its puzzle's own fields.
    pub fn to_level(&self, fields: impl Serialize) -> Box<RawValue> {
        api::level::to_json(&self.kind().word(), self.fingerprint(), self.size(), fields)
    }
}
