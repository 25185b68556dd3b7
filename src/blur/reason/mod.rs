//! Solving as a person does: one small step at a time, always the easiest that leads to a drop.

mod difficulty;
mod explain;
mod phrases;
mod reasoner;
mod step;
mod technique;
pub(super) mod techniques;
mod wrong_drop;

pub(super) use difficulty::Difficulty;
pub(crate) use explain::{Explanation, explain};
pub(super) use reasoner::{KnownSolution, Reasoner};
pub(crate) use step::Step;
pub(super) use wrong_drop::lift_text;
#[cfg(test)]
pub(super) use {explain::explain_with, technique::Technique};
