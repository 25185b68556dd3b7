//! The techniques, one to a file, and the lists that the reasoner is given.
//!
//! To add one, write its file and put it in [`HINTS`]. The tests then ask for its section in
//! `docs/blur-techniques.md`, and check its steps against brute force.

mod chain;
mod darker_neighbour;
mod dead_end;
mod ink_count;
mod only_fit;
pub(super) mod search;
mod shortfall;
mod spoken_for;
mod two_tips;

use super::technique::Technique;
use crate::blur::Level;

/// Techniques, easiest first. Those that place drops are all tried before any that rules them out.
pub(in crate::blur) type TechniqueList = &'static [&'static Technique];

/// The techniques that hints use. This list may grow.
pub(in crate::blur) static HINTS: TechniqueList = &[
    &only_fit::ONLY_FIT,
    &two_tips::TWO_TIPS,
    &darker_neighbour::DARKER_NEIGHBOUR,
    &shortfall::SHORTFALL,
    &ink_count::INK_COUNT,
    &spoken_for::SPOKEN_FOR,
    &dead_end::DEAD_END,
    &chain::CHAIN,
];

/// The techniques that grade a board. Frozen: a change to this list, or to what one of these finds
/// or costs, changes the board that a seed gives.
pub(in crate::blur) static GRADING: TechniqueList = &[
    &only_fit::ONLY_FIT,
    &two_tips::TWO_TIPS,
    &darker_neighbour::DARKER_NEIGHBOUR,
    &shortfall::SHORTFALL,
    &ink_count::INK_COUNT,
    &spoken_for::SPOKEN_FOR,
    &dead_end::DEAD_END,
    &chain::CHAIN,
];

/// The start of [`GRADING`] that a new board of this level may need. None may need a chain.
///
/// A technique is tried only when the easier ones are stuck, so a board that these finish gets the
/// same grade from the whole list.
pub(in crate::blur) fn for_generating(level: Level) -> TechniqueList {
    let hardest = match level {
        Level::Easy => &two_tips::TWO_TIPS,
        Level::Medium => &darker_neighbour::DARKER_NEIGHBOUR,
        Level::Hard | Level::Expert => &dead_end::DEAD_END,
    };
    let last = GRADING.iter().position(|&technique| technique == hardest);
    &GRADING[..=last.expect("each of these is in the list")]
}
