//! Slide's coach, and what a review makes of a game.

mod coach;
mod par;
mod plan;
mod tasks;
mod timeline;
mod tutor;
mod weakness;

pub(crate) use coach::Coach;
pub(crate) use plan::Plan;
pub(crate) use tasks::{start_review, start_stage_review, start_stage_samples};
pub(crate) use timeline::{Split, Timeline};
pub(crate) use tutor::Tutor;
pub(crate) use weakness::{
    RECENT_SOLVES, StageMeans, StageSample, recent_solves, stage_means, worst_stage,
};
