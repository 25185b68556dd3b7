//! The searches that a Slide game asks for.

mod par;
mod plan;
mod review;

pub(crate) use par::{FindFinalMarks, FindLevelMarks, FindPars, GameStart, Pars};
pub(crate) use plan::{FindPlan, PlanFor};
pub(crate) use review::{ReviewMoves, ReviewStages, SampleStages, StageReview};
