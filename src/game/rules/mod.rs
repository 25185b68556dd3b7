//! A position in a game, and the rules for changing it. [`Position`] is all that undo, the clock
//! and the log know of a puzzle.

mod blur;
mod position;
mod slide;

pub(crate) use blur::{BlurMove, BlurPosition};
pub(crate) use position::{Milestone, Position};
pub(crate) use slide::{SlideMove, SlidePosition};
