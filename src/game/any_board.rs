//! The two puzzles, and a board of either.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Budget, ReadError, Size, blur, slide};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleKind {
    #[default]
    Slide,
    Blur,
}

impl PuzzleKind {
    pub const ALL: [Self; 2] = [Self::Slide, Self::Blur];

    pub fn other(self) -> Self {
        if self == Self::Slide { Self::Blur } else { Self::Slide }
    }

    /// Its name in commands and files.
    pub fn word(self) -> &'static str {
        if self == Self::Slide { "slide" } else { "blur" }
    }

    /// The lengths that a side may have in the game.
    pub fn sides(self) -> RangeInclusive<usize> {
        if self == Self::Slide { 2..=20 } else { 3..=24 }
    }

    /// A size with each side this much longer, as far as the game allows.
    pub fn resized(self, size: Size, by: isize) -> Size {
        let (min, max) = self.sides().into_inner();
        let side = |side: usize| side.saturating_add_signed(by).clamp(min, max);
        Size::new(side(size.width), side(size.height))
    }

    pub fn check_playable(self, size: Size) -> Result<(), String> {
        let sides = self.sides();
        let (min, max) = (sides.start(), sides.end());
        size.sides_within(&sides).then_some(()).ok_or_else(|| {
            format!("{size} cannot be played: each side must be from {min} to {max}")
        })
    }
}

/// The starting board of either puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnyBoard {
    Slide(slide::Board),
    Blur(blur::Board),
}

impl AnyBoard {
    /// The nodes spent to see whether a Blur board from outside has a solution.
    pub const CHECK_NODES: u64 = 100_000;

    pub fn read(kind: PuzzleKind, text: &str) -> Result<Self, ReadError> {
        match kind {
            PuzzleKind::Slide => text.parse().map(Self::Slide),
            PuzzleKind::Blur => text.parse().map(Self::Blur),
        }
    }

    /// A playable board of either puzzle. If the text is neither, the likelier puzzle says why.
    pub fn read_either(likelier: PuzzleKind, text: &str) -> Result<Self, String> {
        let board = Self::read(likelier, text)
            .or_else(|error| Self::read(likelier.other(), text).map_err(|_| error.to_string()))?;
        board.check_playable()?;
        Ok(board)
    }

    /// Reads exactly what [`Self::write`] writes, as saves and the history hold it.
    #[cfg_attr(not(any(test, feature = "fuzzing")), expect(dead_code))]
    pub fn from_stored(kind: PuzzleKind, text: &str) -> Option<Self> {
        match kind {
            PuzzleKind::Slide => slide::Board::from_stored(text).map(Self::Slide),
            PuzzleKind::Blur => blur::Board::from_stored(text).map(Self::Blur),
        }
    }

    /// The board on one line, which [`Self::from_stored`] takes back.
    pub fn write(&self) -> String {
        match self {
            Self::Slide(board) => board.to_string(),
            Self::Blur(board) => board.to_stored(),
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
            Self::Blur(board) => board.size(),
        }
    }

    /// A number that stays with the board for good: FNV-1a of its text.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.write().bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    }

    /// Refuses a board that is too large to show, or that leaves nothing to do. A Blur board that
    /// a short search cannot decide is accepted.
    pub fn check_playable(&self) -> Result<(), String> {
        self.check_playable_within(Self::CHECK_NODES)
    }

    pub fn check_playable_within(&self, nodes: u64) -> Result<(), String> {
        self.kind().check_playable(self.size())?;
        match self {
            Self::Slide(board) if board.is_solved() => {
                Err("this board is at the goal already".into())
            }
            Self::Slide(board) => board.check_solvable().map_err(|reason| reason.to_string()),
            Self::Blur(board) => match blur::solve(board, &Budget::nodes(nodes)) {
                blur::Outcome::Impossible(reason) => {
                    Err(format!("this board has no solution: {reason}"))
                }
                _ if board.drops() == 0 => Err("this board has no drops to find".into()),
                _ => Ok(()),
            },
        }
    }
}
