//! The ways to play Slide. A mode says which boards make a run, and when each is done.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::rng::Rng;
use crate::slide::{self, Board, BoardError, Line, scramble};
use crate::text::counted;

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
    /// The same against the clock, which starts when the board is shown.
    #[serde(rename = "speed_practice")]
    SpeedPractice(Line),
    /// A lesson's board, which is done when this many tiles, from tile 1 on, are home.
    #[serde(rename = "first_tiles")]
    FirstTiles(usize),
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
            Self::Practice(_) | Self::SpeedPractice(_) | Self::FirstTiles(_) => "practice",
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
            Self::SpeedPractice(_) => "Finish one stage as fast as you can.",
            Self::FirstTiles(_) => "Bring the first tiles home.",
        }
    }

    /// The boards that a seed gives.
    pub fn boards(self, size: Size, seed: u64) -> Result<Vec<Board>, ModeError> {
        match self {
            Self::Standard | Self::Blindfold | Self::UntimedBlindfold | Self::FirstTiles(_) => {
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
            Self::Relay => Self::relay_sizes(size).map(|size| Ok(scramble(size, seed)?)).collect(),
            Self::Practice(line) | Self::SpeedPractice(line) if line.belongs_to(size) => {
                let (mut seed, mut seeds) = (seed, Rng::new(seed));
                loop {
                    let board = line.area.embed(&scramble(line.area.size(), seed)?);
                    if !line.is_home(&board) {
                        return Ok(vec![board]);
                    }
                    seed = seeds.next_u64();
                }
            }
            Self::Practice(_) | Self::SpeedPractice(_) => Err(ModeError::NoSuchStage(size)),
        }
    }

    pub fn relay_sizes(first: Size) -> impl Iterator<Item = Size> {
        std::iter::successors(Some(first), |size| {
            let next = Size::new((size.width - 1).max(2), (size.height - 1).max(2));
            (next != *size).then_some(next)
        })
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
            Self::Practice(line) | Self::SpeedPractice(line) => Some(line),
            _ => None,
        }
    }

    /// Whether a board is done only when it is solved.
    pub fn needs_whole_board(self) -> bool {
        self.stage().is_none() && !matches!(self, Self::FirstTiles(_))
    }

    /// Whether a board of this size has the tiles that it asks for. A stored mode may not.
    pub fn suits(self, size: Size) -> bool {
        match self {
            Self::FirstTiles(tiles) => tiles < size.cells(),
            _ => self.stage().is_none_or(|line| line.belongs_to(size)),
        }
    }

    pub fn is_done(self, board: &Board) -> bool {
        match (self, self.stage()) {
            (Self::FirstTiles(tiles), _) => board.has_first_tiles_home(tiles),
            (_, Some(line)) => line.is_home(board),
            (_, None) => board.is_solved(),
        }
    }

    /// Whether a game takes such effort that one slip of the finger should not make it assisted.
    pub fn guards_help(self) -> bool {
        self.is_run() || self.is_blind()
    }

    /// Whether the board is covered until the player is ready, and the clock starts then.
    pub fn starts_covered(self) -> bool {
        matches!(self, Self::Blindfold | Self::SpeedPractice(_))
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
            Self::SpeedPractice(line) => write!(f, "speed practice of {}", line.name()),
            Self::FirstTiles(tiles) => write!(f, "first {}", counted(*tiles, "tile")),
            Self::UntimedBlindfold => f.write_str("blindfold, memorising not timed"),
            Self::Standard | Self::Relay | Self::Blindfold => f.write_str(self.word()),
        }
    }
}
