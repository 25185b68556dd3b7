//! What the game needs to know of a puzzle. Saves, records, packs, lessons and the editor are
//! written once, against these traits.

mod board;
mod draft;
mod position;
mod recipe;
mod solvers;

use std::error::Error;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub(crate) use board::{PuzzleBoard, Unplayable};
pub(crate) use draft::PuzzleDraft;
pub(crate) use position::{Milestone, Position, Score};
pub(crate) use recipe::{ClockStart, Field, FieldValue, PuzzleRecipe, Setter};
pub(crate) use solvers::Solvers;

use crate::Budget;

/// Why a recipe gives no board, in the words of the puzzle's generator.
pub(crate) type DealError = Box<dyn Error + Send + Sync>;

/// Deals a board for more practice of a lesson, given its index and a seed.
pub(crate) type DealPractice<Board> = fn(usize, u64) -> Option<Board>;

pub(crate) trait Puzzle: Clone + Debug + 'static {
    type Board: PuzzleBoard;
    type Move: Copy + Debug + PartialEq;
    type Position: Position<Move = Self::Move>;
    type Recipe: PuzzleRecipe;
    type Draft: PuzzleDraft<Board = Self::Board>;

    /// The lengths that a side may have in the game.
    const SIDES: RangeInclusive<usize>;
    /// Whether fewer moves are better, so that a board has a par.
    const HAS_PAR: bool;
    /// The built-in pack.
    const JOURNEY: &'static str;

    /// What a new player starts on.
    fn first_recipe() -> Self::Recipe;

    /// A day's puzzle. A date that has come must keep its recipe for good.
    fn daily(date: Date) -> Self::Recipe;

    /// The board that a seed gives, and the recipe that its records are kept under.
    fn deal(
        recipe: Self::Recipe,
        seed: u64,
        solvers: &Solvers,
    ) -> Result<(Self::Board, Self::Recipe), DealError>;

    /// The starting position, unless the board and the recipe do not go together.
    fn set_up(
        board: &Self::Board,
        recipe: Self::Recipe,
        seed: Option<u64>,
    ) -> Option<Self::Position>;

    /// Saves know a lesson by its place, so new ones go last.
    fn lessons() -> Vec<Lesson<Self::Board, Self::Recipe>>;

    const PRACTICE: Option<DealPractice<Self::Board>> = None;

    /// Two or three stars, or one for a poor finish, for a level that was won with no help.
    fn stars(score: Score, marks: Marks) -> u8;

    /// What two stars take, and three.
    fn star_rules(marks: Marks) -> [String; 2];

    /// Whatever a short search adds to the marks of a game. Only a pack's levels have stars, so only
    /// they need the marks that stars alone rest on.
    fn find_marks(
        _: &Self::Position,
        known: Marks,
        _is_level: bool,
        _: &Solvers,
        _: &Budget,
    ) -> Marks {
        known
    }
}

/// The shortest solution known from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Par {
    pub length: u32,
    pub proven: bool,
}

/// What a game's moves are measured against, in a puzzle where fewer are better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub par: Option<Par>,
    /// The moves that the lessons' method takes.
    pub method_moves: Option<u32>,
}

impl Marks {
    /// Keeps whichever par is shorter, or else proven.
    pub fn with_par(self, other: Option<Par>) -> Self {
        let par = self.par.into_iter().chain(other).min_by_key(|par| (par.length, !par.proven));
        Self { par, ..self }
    }

    pub fn has_proven_par(self) -> bool {
        self.par.is_some_and(|par| par.proven)
    }
}

/// One idea, and the boards that teach it.
#[derive(Clone, Debug)]
pub(crate) struct Lesson<Board, Recipe> {
    pub title: &'static str,
    pub idea: &'static str,
    pub boards: Vec<(Board, Recipe)>,
}
