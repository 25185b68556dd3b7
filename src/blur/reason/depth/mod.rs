//! The fewest numbers that force a drop. How many that takes is the step's *depth*.
//!
//! A number is a cell's ink left, or the count of drops left, which every drop adds to. Each step
//! rests only on its numbers and on which drops still fit, so nothing is carried to the next.
//!
//! One test finds every step. Weigh one number against up to two others: the gap between the two
//! sides must come from drops that add more to the heavier side. If those cannot make it without
//! some drop, that drop is forced. Numbers can be met by fractions of drops exactly when no such
//! gap is too wide, and whole drops fail in only one more way, which is an odd total.

mod clue;
mod forcing;
mod gap;
mod numbers;
mod wording;

pub(in crate::blur) use forcing::Forcing;
pub(in crate::blur) use numbers::Numbers;
pub(in crate::blur) use wording::{
    COUNT_THE_DROPS, DIFFERENCE, ONE_AGAINST_TWO, TECHNIQUES, TOO_FEW, TWO_AGAINST_ONE,
};

use crate::blur::Level;

/// The most numbers that a step weighs at once.
pub(in crate::blur) const MAX_DEPTH: usize = 3;
/// The fewest steps of the greatest depth that an expert board has.
pub(in crate::blur) const EXPERT_STEPS: usize = 4;

/// The level of a sparse board whose steps have these depths.
pub(super) fn level(depths: &[usize]) -> Level {
    match depths.iter().filter(|&&depth| depth == MAX_DEPTH).count() {
        0 if depths.iter().all(|&depth| depth == 1) => Level::Easy,
        0 => Level::Medium,
        1..EXPERT_STEPS => Level::Hard,
        _ => Level::Expert,
    }
}
