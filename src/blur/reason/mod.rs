//! Solving as a person does: one small step at a time, always the easiest that leads to a drop.

mod by_id;
pub(super) mod depth;
mod difficulty;
mod explain;
mod mistake;
mod phrases;
pub(super) mod ranking;
mod reasoner;
mod sentence;
mod step;
mod supposition;
mod technique;
pub(super) mod techniques;

pub(super) use difficulty::Difficulty;
pub(crate) use explain::{Explanation, explain};
pub(crate) use mistake::count_wrong;
pub(super) use mistake::{wrong_drop, wrong_note};
pub(super) use reasoner::{KnownSolution, Reasoner};
pub(crate) use sentence::Part;
pub(crate) use step::Step;
pub(crate) use technique::Technique;
