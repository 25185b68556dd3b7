//! The list of puzzles.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::Size;
use crate::game::puzzle::{Puzzle, Unplayable};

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

/// A `match` with the same code for each puzzle, where `P` is that puzzle's type:
///
/// ```text
/// with_puzzle!(kind, P => P::SIDES)
/// with_puzzle!(AnyBoard(board) = any_board, P => board.size())
/// ```
macro_rules! with_puzzle {
    ($any:ident($inner:pat) = $value:expr, $puzzle:ident => $body:expr) => {
        with_puzzle!(@match $value, $any::Slide($inner), $any::Blur($inner), $puzzle => $body)
    };
    (@match $value:expr, $slide:pat, $blur:pat, $puzzle:ident => $body:expr) => {
        match $value {
            $slide => with_puzzle!(@arm slide::Slide, $puzzle => $body),
            $blur => with_puzzle!(@arm blur::Blur, $puzzle => $body),
        }
    };
    (@arm $module:ident::$type:ident, $puzzle:ident => $body:expr) => {{
        #[allow(dead_code)]
        type $puzzle = $crate::game::puzzles::$module::$type;
        $body
    }};
    ($kind:expr, $puzzle:ident => $body:expr) => {{
        use $crate::game::PuzzleKind as Kind;
        with_puzzle!(@match $kind, Kind::Slide, Kind::Blur, $puzzle => $body)
    }};
}
pub(crate) use with_puzzle;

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
        with_puzzle!(self, P => P::SIDES)
    }

    pub fn has_par(self) -> bool {
        with_puzzle!(self, P => P::HAS_PAR)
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
}
