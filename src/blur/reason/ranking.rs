//! Which technique is harder than which.

use super::depth;
use super::technique::Technique;
use super::techniques::ALL;

/// Every technique that has a rank, easiest first: those of [`ALL`], and then a sparse board's.
pub(in crate::blur) fn ranked() -> impl Iterator<Item = &'static Technique> {
    ALL.iter().chain(&depth::TECHNIQUES).copied()
}

/// A technique's place in [`ranked`]. Search is harder than any.
pub(in crate::blur) fn rank(technique: &Technique) -> usize {
    ranked().position(|other| other == technique).unwrap_or(usize::MAX)
}

pub(in crate::blur) fn hardest(
    techniques: impl IntoIterator<Item = &'static Technique>,
) -> Option<&'static Technique> {
    techniques.into_iter().max_by_key(|technique| rank(technique))
}
