//! What a new board of any puzzle is to be like.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::blur::BlurRecipe;
use super::slide::{Mode, SlideRecipe};
use super::{AnyBoard, DealError, Field, PuzzleKind, Solvers};
use crate::Size;
use crate::blur::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClockStart {
    FirstMove,
    /// When the board comes on screen, because looking is already solving.
    Sight,
    /// As `Sight`, but the board stays covered until the player is ready.
    Uncovering,
}

/// With a seed, this fixes a board. Records are kept for each recipe.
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

    /// Any board of this size, or of the usual one.
    pub fn plain(kind: PuzzleKind, size: Option<Size>) -> Self {
        match kind {
            PuzzleKind::Slide => SlideRecipe::plain(size).into(),
            PuzzleKind::Blur => BlurRecipe::plain(size).into(),
        }
    }

    /// What a new player starts on.
    pub fn first(kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Slide => SlideRecipe::plain(None).into(),
            PuzzleKind::Blur => BlurRecipe::at_level(Level::Easy).into(),
        }
    }

    /// A day's puzzle. A date that has come must keep its recipe for good.
    pub fn daily(kind: PuzzleKind, date: Date) -> Self {
        match kind {
            PuzzleKind::Slide => SlideRecipe::plain(None).into(),
            PuzzleKind::Blur => super::blur::daily(date).into(),
        }
    }

    /// The board that a seed gives, and the recipe that its records are kept under.
    pub fn deal(self, seed: u64, solvers: &Solvers) -> Result<(AnyBoard, Self), DealError> {
        self.kind().check_playable(self.size())?;
        match self {
            Self::Slide(recipe) => Ok((recipe.first_board(seed, solvers)?.into(), self)),
            Self::Blur(recipe) => {
                super::blur::deal(recipe, seed).map(|(board, recipe)| (board.into(), recipe.into()))
            }
        }
    }

    /// Whether the game could have dealt it. One from a file may have been edited.
    pub fn is_playable(self) -> bool {
        self.size().sides_within(&self.kind().sides()) && self.mode().suits(self.size())
    }

    /// Blur has only the standard mode.
    pub fn mode(self) -> Mode {
        match self {
            Self::Slide(recipe) => recipe.mode,
            Self::Blur(_) => Mode::Standard,
        }
    }

    pub fn size(self) -> Size {
        match self {
            Self::Slide(recipe) => recipe.size(),
            Self::Blur(recipe) => recipe.size(),
        }
    }

    /// The size that it has when none is asked for.
    pub fn usual_size(self) -> Size {
        match self {
            Self::Slide(_) => SlideRecipe::plain(None).size(),
            Self::Blur(recipe) => recipe.at_usual_size().size(),
        }
    }

    pub fn with_size(self, size: Size) -> Self {
        match self {
            Self::Slide(recipe) => recipe.with_size(size).into(),
            Self::Blur(recipe) => recipe.with_size(size).into(),
        }
    }

    /// The same without whatever the form has no row for.
    pub fn for_form(self) -> Self {
        match self {
            Self::Slide(_) => self,
            Self::Blur(recipe) => BlurRecipe { tough: false, ..recipe }.into(),
        }
    }

    /// Everything but the size that the board depends on, as rows of the form.
    pub fn fields(self) -> Vec<Field> {
        match self {
            Self::Slide(recipe) => recipe.fields().into_iter().map(|(field, _)| field).collect(),
            Self::Blur(recipe) => recipe.fields().into_iter().map(|(field, _)| field).collect(),
        }
    }

    /// The recipe with a new value in the field at this place among [`Self::fields`].
    pub fn with_field(self, index: usize, value: u32) -> Self {
        match self {
            Self::Slide(recipe) => recipe.fields()[index].1(recipe, value).into(),
            Self::Blur(recipe) => recipe.fields()[index].1(recipe, value).into(),
        }
    }

    /// The way of playing, as in `relay`, unless it is the usual one.
    pub fn mode_name(self) -> Option<String> {
        (self.mode() != Mode::Standard).then(|| self.mode().to_string())
    }

    /// As in `hard, 12 drops`.
    pub fn difficulty(self) -> String {
        match self {
            Self::Slide(recipe) => recipe.difficulty().join(", "),
            Self::Blur(recipe) => recipe.difficulty().join(", "),
        }
    }

    /// Whether dealing is so quick that the next key can wait for it.
    pub fn is_quick(self) -> bool {
        match self {
            Self::Slide(recipe) => recipe.moves.is_none(),
            Self::Blur(recipe) => recipe.is_quick(),
        }
    }

    pub fn clock_start(self) -> ClockStart {
        match self {
            Self::Slide(recipe) if recipe.mode.starts_covered() => ClockStart::Uncovering,
            Self::Slide(_) => ClockStart::FirstMove,
            Self::Blur(_) => ClockStart::Sight,
        }
    }

    /// The recipe for the next game of this kind.
    pub fn again(self) -> Self {
        match self {
            Self::Slide(recipe) => recipe.again().into(),
            Self::Blur(_) => self,
        }
    }

    /// A command line that opens a board that this recipe gave.
    pub fn command(self, board: &AnyBoard, seed: Option<u64>) -> String {
        let (word, size) = (self.kind().word(), self.size());
        let flags = match self {
            Self::Slide(recipe) => recipe.flags(),
            Self::Blur(recipe) => recipe.flags(),
        };
        // No flag names a stage to practise, so the seed would deal another board.
        match seed.filter(|_| self.mode().needs_whole_board()) {
            Some(seed) => format!("slideblur {word} --size {size}{flags} --seed {seed}"),
            None if self.mode().is_blind() => {
                format!("slideblur {word} --board \"{}\" --mode blindfold", board.write())
            }
            None => format!("slideblur {word} --board \"{}\"", board.write()),
        }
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
