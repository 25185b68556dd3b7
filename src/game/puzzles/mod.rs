//! Each puzzle's recipes, drafts and dailies, and the enums that hold a board, recipe or draft of
//! either.

mod any_board;
mod any_draft;
mod any_recipe;
pub(crate) mod blur;
mod errors;
mod form;
mod kind;
mod marks;
pub(crate) mod slide;
mod solvers;

pub(crate) use any_board::AnyBoard;
pub(crate) use any_draft::{Draft, Verdict};
pub(crate) use any_recipe::{ClockStart, Recipe};
pub(crate) use errors::{DealError, Unplayable};
pub(crate) use form::{Field, FieldValue, Setter};
pub(crate) use kind::PuzzleKind;
pub(crate) use marks::{Marks, Par};
pub(crate) use solvers::Solvers;
