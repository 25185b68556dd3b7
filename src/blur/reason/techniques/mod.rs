//! The techniques, one to a file, and their order.
//!
//! To add one, write its file and put it last in [`ALL`], where generating does not reach it. The
//! tests then ask for its section in `docs/blur-techniques.md`, and check it against brute force.

mod across_the_fade;
mod chain;
mod darker_neighbour;
mod dead_end;
mod ink_count;
mod last_drops;
mod only_fit;
pub(super) mod search;
mod shortfall;
mod spoken_for;
mod two_tips;

pub(in crate::blur) use self::{
    across_the_fade::ACROSS_THE_FADE, chain::CHAIN, darker_neighbour::DARKER_NEIGHBOUR,
    dead_end::DEAD_END, ink_count::INK_COUNT, last_drops::LAST_DROPS, only_fit::ONLY_FIT,
    shortfall::SHORTFALL, spoken_for::SPOKEN_FOR, two_tips::TWO_TIPS,
};
use super::technique::Technique;
use crate::blur::Level;

/// Techniques, easiest first. Those that place drops are all tried before any that rules them out.
pub(in crate::blur) type TechniqueList = &'static [&'static Technique];

/// Every technique, for hints and for grading. A change to this list, or to what one of these finds
/// or costs, changes the board that a seed gives.
pub(in crate::blur) static ALL: TechniqueList = &[
    &ONLY_FIT,
    &TWO_TIPS,
    &DARKER_NEIGHBOUR,
    &ACROSS_THE_FADE,
    &SHORTFALL,
    &INK_COUNT,
    &LAST_DROPS,
    &SPOKEN_FOR,
    &DEAD_END,
    &CHAIN,
];

/// The start of [`ALL`] that a new board of this level may need. None may need a chain.
///
/// A technique is tried only when the easier ones are stuck, so a board that these finish gets the
/// same grade from the whole list.
pub(in crate::blur) fn for_generating(level: Level) -> TechniqueList {
    let hardest = match level {
        Level::Easy => &TWO_TIPS,
        Level::Medium => &ACROSS_THE_FADE,
        Level::Hard | Level::Expert => &DEAD_END,
    };
    let last = ALL.iter().position(|&technique| technique == hardest);
    &ALL[..=last.expect("each of these is in the list")]
}
