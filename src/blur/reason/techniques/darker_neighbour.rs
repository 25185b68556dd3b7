//! A cell is darker than its neighbour, and only one drop covers the first and misses the second.

use crate::blur::candidates::{Candidates, Cell, Need};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, spot_name};
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(super) static DARKER_NEIGHBOUR: Technique = Technique {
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
    let drop = spot_name(candidates, pile.spot);
    let cover = match pile.copies {
        1 => "a drop covers the first and misses".to_owned(),
        copies => format!("{copies} drops cover the first and miss"),
    };
    let only = if candidates.has_ruled_out_option(need) {
        format!("All but the {drop} are ruled out")
    } else {
        format!("Only the {drop} fits that way")
    };
    let text = format!(
        "{} has {} ink left and {} only {}, so {cover} the second. {only}.",
        cell_name(candidates, need.cell),
        candidates.ink(need.cell),
        cell_name(candidates, lighter),
        candidates.ink(lighter),
    );
    Wording { text, cells: vec![need.cell, lighter] }
}
