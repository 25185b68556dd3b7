//! A cell is darker than its neighbour, and only one drop covers the first and misses the second.

use crate::blur::candidates::{Candidates, Cell, Need};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::only_difference;
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(in crate::blur) static DARKER_NEIGHBOUR: Technique = Technique {
    id: "darker_neighbour",
    name: "Darker neighbour",
    summary: "One marked cell is darker than the other, and only one drop can make the difference.",
    difficulty: Difficulty::comparisons(1),
    method: Method::Place { find, check },
};

fn find(candidates: &Candidates) -> Vec<Placement> {
    let mut found = Vec::new();
    for cell in candidates.inked_cells() {
        found.extend(candidates.edge_needs(cell).filter_map(|need| check(candidates, need, None)));
    }
    found
}

fn check(candidates: &Candidates, need: Need, _: Option<Cell>) -> Option<Placement> {
    let pile = candidates.forced(need)?;
    let placement =
        Placement { technique: &DARKER_NEIGHBOUR, need, second_cell: None, pile, describe };
    need.lighter.is_some().then_some(placement)
}

fn describe(candidates: &Candidates, &Placement { need, pile, .. }: &Placement) -> Wording {
    let lighter = need.lighter.expect("this technique compares two cells");
    let (text, out_before) = only_difference(candidates, need.cell, lighter, pile);
    Wording { out_before, ..text.into() }
}
