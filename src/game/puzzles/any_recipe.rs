//! What a new board of any puzzle is to be like.

use std::any::Any;
use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::blur::BlurRecipe;
use super::slide::SlideRecipe;
use super::{AnyBoard, PuzzleKind, with_puzzle};
use crate::Size;
use crate::game::puzzle::{ClockStart, DealError, Field, Puzzle, PuzzleRecipe, Solvers};

/// With a seed, this fixes a board. [`PuzzleRecipe`] says what its methods mean.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    derive_more::From,
)]
#[serde(tag = "puzzle", rename_all = "lowercase")]
pub(crate) enum Recipe {
    Slide(SlideRecipe),
    Blur(BlurRecipe),
}

impl Recipe {
    pub fn kind(self) -> PuzzleKind {
        match self {
            Self::Slide(_) => PuzzleKind::Slide,
            Self::Blur(_) => PuzzleKind::Blur,
        }
    }

    /// The recipe, if it is for this puzzle.
    pub fn of<P: Puzzle>(self) -> Option<P::Recipe> {
        with_puzzle!(Self(recipe) = self, _P => (&recipe as &dyn Any).downcast_ref().copied())
    }

    pub fn plain(kind: PuzzleKind, size: Option<Size>) -> Self {
        with_puzzle!(kind, P => <P as Puzzle>::Recipe::plain(size).into())
    }

    pub fn first(kind: PuzzleKind) -> Self {
        with_puzzle!(kind, P => P::first_recipe().into())
    }

    pub fn daily(kind: PuzzleKind, date: Date) -> Self {
        with_puzzle!(kind, P => P::daily(date).into())
    }

    pub fn deal(self, seed: u64, solvers: &Solvers) -> Result<(AnyBoard, Self), DealError> {
        self.kind().check_playable(self.size())?;
        with_puzzle!(Self(recipe) = self, P => {
            P::deal(recipe, seed, solvers).map(|(board, recipe)| (board.into(), recipe.into()))
        })
    }

    /// Whether the game could have dealt it. One from a file may have been edited.
    pub fn is_playable(self) -> bool {
        self.size().sides_within(&self.kind().sides())
            && with_puzzle!(Self(recipe) = self, _P => recipe.is_sound())
    }

    pub fn size(self) -> Size {
        with_puzzle!(Self(recipe) = self, _P => recipe.size())
    }

    pub fn with_size(self, size: Size) -> Self {
        with_puzzle!(Self(recipe) = self, _P => recipe.with_size(size).into())
    }

    pub fn fields(self) -> Vec<Field> {
        with_puzzle!(Self(recipe) = self, _P => {
            recipe.fields().into_iter().map(|(field, _)| field).collect()
        })
    }

    /// The recipe with a new value in the field at this place among [`Self::fields`].
    pub fn with_field(self, index: usize, value: u32) -> Self {
        with_puzzle!(Self(recipe) = self, _P => {
            let (_, set) = recipe.fields()[index];
            set(recipe, value).into()
        })
    }

    pub fn mode_name(self) -> Option<String> {
        with_puzzle!(Self(recipe) = self, _P => recipe.mode_name())
    }

    /// As in `hard, 12 drops`.
    pub fn difficulty(self) -> String {
        with_puzzle!(Self(recipe) = self, _P => recipe.difficulty().join(", "))
    }

    pub fn is_quick(self) -> bool {
        with_puzzle!(Self(recipe) = self, _P => recipe.is_quick())
    }

    pub fn clock_start(self) -> ClockStart {
        with_puzzle!(Self(recipe) = self, _P => recipe.clock_start())
    }

    pub fn guards_help(self) -> bool {
        with_puzzle!(Self(recipe) = self, _P => recipe.guards_help())
    }

    pub fn again(self) -> Self {
        with_puzzle!(Self(recipe) = self, _P => recipe.again().into())
    }

    /// A command line that opens a board that this recipe gave.
    pub fn command(self, board: &AnyBoard, seed: Option<u64>) -> String {
        let (word, size) = (self.kind().word(), self.size());
        with_puzzle!(Self(recipe) = self, _P => match seed.filter(|_| recipe.has_flags()) {
            Some(seed) => format!("slideblur {word} --size {size}{} --seed {seed}", recipe.flags()),
            None => format!("slideblur {word} --board \"{}\"{}", board.write(), recipe.flags()),
        })
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.size();
        write!(f, "{width}×{height}")?;
        let difficulty = Some(self.difficulty()).filter(|text| !text.is_empty());
        self.mode_name().into_iter().chain(difficulty).try_for_each(|part| write!(f, " {part}"))
    }
}
