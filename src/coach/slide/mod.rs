//! Slide's coach.

mod coach;
mod plan;
mod planner;
mod tutor;

pub(crate) use coach::{Coach, Guidance, Way};
pub(crate) use plan::Plan;
