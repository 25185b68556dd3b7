//! The puzzles: each one's side of the [`Puzzle`](super::Puzzle) trait, and the enums that hold a
//! board, recipe or draft of any of them.

mod any_board;
mod any_draft;
mod any_recipe;
pub(crate) mod blur;
mod kind;
pub(crate) mod slide;

pub(crate) use any_board::AnyBoard;
pub(crate) use any_draft::{Draft, Verdict};
pub(crate) use any_recipe::Recipe;
pub(crate) use kind::{PuzzleKind, with_puzzle};
