//! Phrases that several techniques use in their wording.

use crate::blur::candidates::{Candidates, Cell, Need, Pile, Spot};

/// `(3,4)`.
pub(super) fn cell_name(candidates: &Candidates, cell: Cell) -> String {
    let (x, y) = candidates.xy(cell);
    format!("({x},{y})")
}

/// `small drop at (3,4)`.
pub(super) fn spot_name(candidates: &Candidates, spot: Spot) -> String {
    format!("{} drop at {}", spot.size, cell_name(candidates, spot.centre))
}

/// `a small drop at (3,4)`, or `2 small drops at (3,4)`.
pub(super) fn pile_name(candidates: &Candidates, Pile { spot, copies }: Pile) -> String {
    match copies {
        1 => format!("a {}", spot_name(candidates, spot)),
        _ => format!("{copies} {} drops at {}", spot.size, cell_name(candidates, spot.centre)),
    }
}

/// A clause that says that no drop could meet a need.
pub(super) fn unmet_need(candidates: &Candidates, need: Need) -> String {
    let cell = cell_name(candidates, need.cell);
    match need.lighter {
        None => format!("no drop could cover the ink left at {cell}"),
        Some(lighter) => {
            let lighter = cell_name(candidates, lighter);
            format!("no drop could explain why {cell} has more ink left than {lighter}")
        }
    }
}
