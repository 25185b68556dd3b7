//! Lists of drops, compared as multisets: a drop that is listed twice counts twice.

use std::collections::HashMap;

use super::InkDrop;

/// The `drops` that `others` lacks, in order.
pub(crate) fn difference(drops: &[InkDrop], others: &[InkDrop]) -> Vec<InkDrop> {
    let mut is_shared = matcher(others);
    drops.iter().copied().filter(|&drop| !is_shared(drop)).collect()
}

/// The `drops` that `others` has too, in order.
pub(super) fn intersection(drops: &[InkDrop], others: &[InkDrop]) -> Vec<InkDrop> {
    let mut is_shared = matcher(others);
    drops.iter().copied().filter(|&drop| is_shared(drop)).collect()
}

/// Each different drop and how often it is listed, sorted.
pub(crate) fn piles(drops: &[InkDrop]) -> Vec<(InkDrop, u32)> {
    let mut drops = drops.to_vec();
    drops.sort_unstable();
    drops.chunk_by(PartialEq::eq).map(|pile| (pile[0], pile.len() as u32)).collect()
}

/// Each drop as often as its pile has it.
pub(super) fn unpiled(piles: &[(InkDrop, u32)]) -> impl Iterator<Item = InkDrop> {
    piles.iter().flat_map(|&(drop, copies)| std::iter::repeat_n(drop, copies as usize))
}

/// A test that accepts each of `drops` as many times as it is listed.
fn matcher(drops: &[InkDrop]) -> impl FnMut(InkDrop) -> bool {
    let mut unmatched = HashMap::<InkDrop, isize>::new();
    for &drop in drops {
        *unmatched.entry(drop).or_default() += 1;
    }
    move |drop| {
        let copies = unmatched.entry(drop).or_default();
        *copies -= 1;
        *copies >= 0
    }
}
