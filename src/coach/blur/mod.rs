//! Blur's coach.

mod coach;
mod solution;

pub(crate) use coach::{Check, Coach, HintDetail};
