//! Slide's coach, and what a review makes of a game.

mod coach;
mod grades;
mod par;
mod plan;
mod planner;
mod tasks;
mod timeline;
mod tutor;
mod weakness;

pub(crate) use coach::{Coach, Guidance, Way};
pub(crate) use grades::grades;
pub(crate) use plan::Plan;
pub(crate) use tasks::{StageReview, start_review, start_stage_review, start_stage_samples};
pub(crate) use timeline::{Split, Timeline};
pub(crate) use weakness::{
    RECENT_SOLVES, StageMeans, StageSample, recent_solves, stage_means, worst_stage,
};
