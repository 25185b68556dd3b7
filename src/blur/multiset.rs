//! Lists of drops, compared as multisets: a drop that is listed twice counts twice.

use std::collections::HashMap;

use super::InkDrop;

/// The `drops` that `others` lacks, in order.
pub(super) fn difference(drops: &[InkDrop], others: &[InkDrop]) -> Vec<InkDrop> {
    let mut is_shared = matcher(others);
    drops.iter().copied().filter(|&drop| !is_shared(drop)).collect()
}

/// The `drops` that `others` has too, in order.
pub(super) fn intersection(drops: &[InkDrop], others: &[InkDrop]) -> Vec<InkDrop> {
    let mut is_shared = matcher(others);
    drops.iter().copied().filter(|&drop| is_shared(drop)).collect()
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
