//! What a new board is to be like, and how the form shows that.

use std::fmt::Debug;

use crate::Size;

/// With a seed, this fixes a board. Records are kept for each recipe.
pub(crate) trait PuzzleRecipe: Copy + Debug + Eq + 'static {
    /// Any board of this size, or of the usual one.
    fn plain(size: Option<Size>) -> Self;

    fn size(self) -> Size;

    fn with_size(self, size: Size) -> Self;

    /// Everything else that the board depends on, as rows of the form.
    fn fields(self) -> Vec<(Field, Setter<Self>)>;

    /// The way of playing, as in `relay`, unless it is the usual one.
    fn mode_name(self) -> Option<String> {
        None
    }

    /// How hard the board is, as in `hard` and `12 drops`.
    fn difficulty(self) -> Vec<String>;

    /// Whether the game could have dealt it, its size apart. One from a file may have been edited.
    fn is_sound(self) -> bool {
        true
    }

    /// Whether dealing is so quick that the next key can wait for it.
    fn is_quick(self) -> bool;

    fn clock_start(self) -> ClockStart;

    /// Whether a game is long or rare enough that a slip of the finger should not make it assisted.
    fn guards_help(self) -> bool {
        false
    }

    /// The recipe for the next game of this kind.
    fn again(self) -> Self {
        self
    }

    /// The options of the command line that choose it, each after a space.
    fn flags(self) -> String;

    /// Whether those options and a seed are enough to deal the board again.
    fn has_flags(self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClockStart {
    FirstMove,
    /// Looking is already solving.
    Sight,
    /// As `Sight`, but the board stays covered until the player is ready.
    Uncovering,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub label: &'static str,
    pub about: &'static str,
    pub value: FieldValue,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldValue {
    Choice { names: Vec<&'static str>, chosen: usize },
    Number { number: Option<u32>, if_empty: &'static str },
}

/// Changes a field to a number, or to the choice with that index. 0 empties a number.
pub(crate) type Setter<Recipe> = fn(Recipe, u32) -> Recipe;
