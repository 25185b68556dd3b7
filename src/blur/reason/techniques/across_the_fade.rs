//! As "darker neighbour", for two cells that both touch a faded one.

use crate::blur::candidates::{Candidates, Cell, Need, Pile};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::only_difference;
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(in crate::blur) static ACROSS_THE_FADE: Technique = Technique {
    id: "across_the_fade",
    name: "Across the fade",
    summary: "Compare two cells that touch a faded one: only one drop can make the difference.",
    difficulty: Difficulty::comparisons(1),
    method: Method::Place { find, check },
};

fn find(candidates: &Candidates) -> Vec<Placement> {
    if !candidates.has_faded_cells() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for need in candidates.cells().filter_map(|cell| candidates.own_need(cell)) {
        found.extend(
            cells_across(candidates, need.cell)
                .filter_map(|lighter| compare(candidates, need, lighter)),
        );
    }
    found
}

fn check(candidates: &Candidates, need: Need, second_cell: Option<Cell>) -> Option<Placement> {
    let lighter = cells_across(candidates, need.cell).find(|&cell| Some(cell) == second_cell)?;
    compare(candidates, need, lighter)
}

/// The lighter inked cells that share a faded neighbour with this one.
fn cells_across(candidates: &Candidates, cell: Cell) -> impl Iterator<Item = Cell> {
    let faded = candidates.neighbours(cell).into_iter().filter(|&next| candidates.is_faded(next));
    let beyond = faded.flat_map(|faded| candidates.neighbours(faded));
    beyond.filter(move |&other| (1..candidates.ink(cell)).contains(&candidates.ink(other)))
}

fn compare(candidates: &Candidates, need: Need, lighter: Cell) -> Option<Placement> {
    let mut missing = candidates.options(need).filter(|&spot| !candidates.covers(spot, lighter));
    let pile = Pile { spot: missing.next()?, copies: need.ink - candidates.ink(lighter) };
    let second_cell = Some(lighter);
    let placement = Placement { technique: &ACROSS_THE_FADE, need, second_cell, pile, describe };
    missing.next().is_none().then_some(placement)
}

fn describe(candidates: &Candidates, placement: &Placement) -> Wording {
    let lighter = placement.second_cell.expect("this technique compares two cells");
    let (text, out_before) =
        only_difference(candidates, placement.need.cell, lighter, placement.pile);
    Wording { out_before, ..text.into() }
}
