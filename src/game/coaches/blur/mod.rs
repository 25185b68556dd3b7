//! Blur's coach, and what a review makes of a game.

mod coach;
mod grades;
mod review;
mod solution;
mod tasks;

pub(crate) use coach::{Check, Coach, HintDetail};
pub(crate) use grades::grades;
pub(crate) use review::Judgement;
pub(crate) use tasks::{start_explanation, start_judgements};
