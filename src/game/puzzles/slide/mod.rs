//! Slide as a game.

mod draft;

mod mode;
mod recipe;
mod stars;

pub(crate) use crate::api::SlideLevel;
pub(crate) use draft::{SlideDraft, SlideVerdict};
pub(crate) use mode::Mode;
pub(crate) use recipe::SlideRecipe;
pub(crate) use stars::{StarLimits, star_rules};
