//! Where a game's board came from.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::fields::is_default;
use super::puzzles::DealError;
use super::{AnyBoard, PuzzleKind, Recipe, Solvers};
use crate::text::printable;

/// A board about to be played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NewPuzzle {
    pub board: AnyBoard,
    pub origin: Origin,
}

impl NewPuzzle {
    /// A board that no seed made.
    pub fn given(board: AnyBoard, source: Source) -> Self {
        let recipe = Recipe::plain(board.kind(), Some(board.size()));
        Self { board, origin: Origin::new(recipe, source) }
    }

    /// Whether an earlier game on this board makes this one a retry. A random board can come up again
    /// by chance, and a lesson is meant to be repeated.
    pub fn may_be_known(&self) -> bool {
        !matches!(self.origin.source, Source::Random { .. }) && !self.origin.source.is_lesson()
    }

    /// Makes the board of a recipe, from a source that has a seed.
    pub fn deal(recipe: Recipe, source: Source, solvers: &Solvers) -> Result<Self, DealError> {
        let (board, recipe) = recipe.deal(source.seed().unwrap_or_default(), solvers)?;
        Ok(Self { board, origin: Origin::new(recipe, source) })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub recipe: Recipe,
    pub source: Source,
    /// The player has seen this board before.
    pub retry: bool,
    /// When the board first came on screen. Help that another game has had on it since then counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealt: Option<Timestamp>,
    /// The code of the challenge that the game is raced against.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    Random {
        seed: u64,
    },
    Chosen {
        seed: u64,
    },
    Daily {
        date: Date,
        seed: u64,
        /// Its first move came after its day, so it adds to no streak.
        #[serde(default, skip_serializing_if = "is_default")]
        late: bool,
    },
    /// `level` counts from 1, as does `number`.
    Pack {
        file: PackFile,
        name: String,
        level: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        level_name: Option<String>,
    },
    Lesson {
        number: usize,
    },
    /// A position for practising the lesson with this number.
    Practice {
        number: usize,
    },
    Supplied,
    /// Another game's board. A run needs the seed for its later boards.
    Challenge {
        seed: Option<u64>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PackFile {
    Journey(PuzzleKind),
    Path(String),
}

impl Source {
    /// A seed from these random bits, short enough to type.
    pub fn random(bits: u64) -> Self {
        Self::Random { seed: bits % 1_000_000_000 }
    }

    /// The day's puzzle. Its seed is the date's digits, as in 20260131.
    pub fn daily(date: Date) -> Self {
        let year = u64::from(date.year().unsigned_abs());
        let seed = 10_000 * year + 100 * date.month() as u64 + date.day() as u64;
        Self::Daily { date, seed, late: false }
    }

    /// The latest day that has begun anywhere on Earth. A friend may be playing its puzzle.
    pub fn latest_day(now: Timestamp) -> Date {
        jiff::tz::offset(14).to_datetime(now).date()
    }

    /// The day whose puzzle this is.
    pub fn day(&self) -> Option<Date> {
        if let Self::Daily { date, .. } = self { Some(*date) } else { None }
    }

    pub fn is_daily(&self) -> bool {
        matches!(self, Self::Daily { .. })
    }

    pub fn is_level(&self) -> bool {
        matches!(self, Self::Pack { .. })
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self, Self::Lesson { .. } | Self::Practice { .. })
    }

    pub fn seed(&self) -> Option<u64> {
        match *self {
            Self::Random { seed } | Self::Chosen { seed } | Self::Daily { seed, .. } => Some(seed),
            Self::Challenge { seed } => seed,
            _ => None,
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Random { seed } | Self::Chosen { seed } => format!("seed {seed}"),
            Self::Daily { date, .. } => format!("daily {date}"),
            Self::Pack { name, level, level_name: Some(level_name), .. } => {
                format!("{} {level}: {}", printable(name), printable(level_name))
            }
            Self::Pack { name, level, .. } => format!("{}, level {level}", printable(name)),
            Self::Lesson { number } => format!("lesson {number}"),
            Self::Practice { .. } => "practice".into(),
            Self::Supplied => "your board".into(),
            Self::Challenge { .. } => "challenge".into(),
        }
    }
}

impl Origin {
    pub fn new(recipe: Recipe, source: Source) -> Self {
        Self { recipe, source, retry: false, dealt: None, rival: None }
    }

    /// Whether its board is one of many like it, and no daily, level or board of the player's own.
    pub fn is_dealt(&self) -> bool {
        matches!(self.source, Source::Random { .. } | Source::Chosen { .. })
    }

    /// Whether starting a game from here gives up one from `other`, as dealing another board of the
    /// same recipe does.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        (self.is_dealt() && other.is_dealt() && self.recipe == other.recipe)
            || (self.source.is_lesson() && other.source.is_lesson())
    }

    /// Why a game from here can set no record, if it cannot.
    pub fn unranked(&self) -> Option<&'static str> {
        match self.source {
            _ if self.retry => Some("retry"),
            Source::Random { .. } | Source::Daily { .. } => None,
            Source::Chosen { .. } => Some("chosen seed"),
            Source::Pack { .. } => Some("pack level"),
            Source::Lesson { .. } | Source::Practice { .. } => Some("lesson"),
            Source::Supplied => Some("own board"),
            Source::Challenge { .. } => Some("challenge"),
        }
    }
}
