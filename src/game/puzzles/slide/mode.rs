//! The ways to play Slide. A mode says which boards make a run, and when each is done.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::rng::Rng;
use crate::slide::{self, Board, BoardError, Line, scramble};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    #[default]
    Standard,
    /// Several boards of one size.
    Marathon { boards: u32 },
    /// Each board has sides one shorter than the last, down to 2×2.
    Relay,
    /// The clock starts when the board is shown. The numbers vanish at the first move, and the
    /// player says when the try is over.
    #[serde(rename = "timed_blindfold")]
    Blindfold,
    /// A stored blindfold game whose clock left out memorising. No new one is dealt.
    #[serde(rename = "blindfold")]
    UntimedBlindfold,
    /// One stage, on a board with the earlier ones done.
    Practice(Line),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ModeError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("a {size} marathon has from 1 to {most} boards")]
    MarathonLength { size: Size, most: u32 },
    #[error("a {0} board has no such stage")]
    NoSuchStage(Size),
    #[error("a {} has fully scrambled boards, so it takes no number of moves", .0.word())]
    TakesNoMoves(Mode),
}

impl Mode {
    pub const DEFAULT_BOARDS: u32 = 5;
    pub const MAX_BOARDS: u32 = 1000;
    /// The modes to choose from for a new game.
    pub const CHOICES: [Self; 4] = [
        Self::Standard,
        Self::Marathon { boards: Self::DEFAULT_BOARDS },
        Self::Relay,
        Self::Blindfold,
    ];

    /// Its name in commands and in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Marathon { .. } => "marathon",
            Self::Relay => "relay",
            Self::Blindfold | Self::UntimedBlindfold => "blindfold",
            Self::Practice(_) => "practice",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Standard => "One board.",
            Self::Marathon { .. } => "Several boards in a row, on one clock.",
            Self::Relay => "This size, then each smaller size down to 2×2, on one clock.",
            Self::Blindfold | Self::UntimedBlindfold => {
                "Memorise the board. The numbers vanish at your first move."
            }
            Self::Practice(_) => "Finish one stage in as few moves as you can.",
        }
    }

    /// The boards that a seed gives.
    pub fn boards(self, size: Size, seed: u64) -> Result<Vec<Board>, ModeError> {
        match self {
            Self::Standard | Self::Blindfold | Self::UntimedBlindfold => {
                Ok(vec![scramble(size, seed)?])
            }
            Self::Marathon { boards } => {
                Self::check_marathon(size, boards)?;
                let mut found = Vec::new();
                // As `slide new --count` draws them.
                let (mut seed, mut seeds) = (seed, Rng::new(seed));
                while found.len() < boards as usize {
                    let board = scramble(size, std::mem::replace(&mut seed, seeds.next_u64()))?;
                    if !found.contains(&board) {
                        found.push(board);
                    }
                }
                Ok(found)
            }
            Self::Relay => {
                let smaller = |size: &Size| {
                    let next = Size::new((size.width - 1).max(2), (size.height - 1).max(2));
                    (next != *size).then_some(next)
                };
                std::iter::successors(Some(size), smaller)
                    .map(|size| Ok(scramble(size, seed)?))
                    .collect()
            }
            Self::Practice(line) if line.belongs_to(size) => {
                let (mut seed, mut seeds) = (seed, Rng::new(seed));
                loop {
                    let board = line.area.embed(&scramble(line.area.size(), seed)?);
                    if !line.is_home(&board) {
                        return Ok(vec![board]);
                    }
                    seed = seeds.next_u64();
                }
            }
            Self::Practice(_) => Err(ModeError::NoSuchStage(size)),
        }
    }

    fn check_marathon(size: Size, boards: u32) -> Result<(), ModeError> {
        let most = slide::scramble_count(size).unwrap_or(u32::MAX).min(Self::MAX_BOARDS);
        if (1..=most).contains(&boards) {
            Ok(())
        } else {
            Err(ModeError::MarathonLength { size, most })
        }
    }

    /// Whether it has more boards than the first, which only its seed can give.
    pub fn is_run(self) -> bool {
        matches!(self, Self::Marathon { .. } | Self::Relay)
    }

    /// The stage that ends a board, if that is not the whole of it.
    pub fn stage(self) -> Option<Line> {
        match self {
            Self::Practice(line) => Some(line),
            _ => None,
        }
    }

    pub fn is_blind(self) -> bool {
        matches!(self, Self::Blindfold | Self::UntimedBlindfold)
    }
}

/// As it follows a size in a title.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marathon { boards } => write!(f, "marathon of {boards}"),
            Self::Practice(line) => write!(f, "practice of {}", line.name()),
            Self::UntimedBlindfold => f.write_str("blindfold, memorising not timed"),
            Self::Standard | Self::Relay | Self::Blindfold => f.write_str(self.word()),
        }
    }
}
