//! The list of puzzles.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Unplayable;
use crate::Size;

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
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleKind {
    #[default]
    Slide,
    Blur,
}

impl PuzzleKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The one whose tab comes next.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Its name in commands and files.
    pub fn word(self) -> String {
        self.to_string().to_lowercase()
    }

    /// The lengths that a side may have in the game.
    pub fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Slide => 2..=20,
            Self::Blur => 3..=24,
        }
    }

    /// Whether fewer moves are better, so that a board has a par.
    pub fn has_par(self) -> bool {
        self == Self::Slide
    }

    /// A size with each side this much longer, as far as the game allows.
    pub fn resized(self, size: Size, by: isize) -> Size {
        let (min, max) = self.sides().into_inner();
        let side = |side: usize| side.saturating_add_signed(by).clamp(min, max);
        Size::new(side(size.width), side(size.height))
    }

    pub fn check_playable(self, size: Size) -> Result<(), Unplayable> {
        let sides = self.sides();
        if size.sides_within(&sides) { Ok(()) } else { Err(Unplayable::Size { size, sides }) }
    }

    /// Whether a game's time is written to the thousandth, as suits a race of the fingers.
    pub fn shows_thousandths(self) -> bool {
        self == Self::Slide
    }
}
