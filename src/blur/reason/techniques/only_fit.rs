//! Only one drop can cover a cell, so it accounts for all of the cell's ink.

use crate::blur::candidates::{Candidates, Cell, Need};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, spot_name};
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(super) static ONLY_FIT: Technique = Technique {
    id: "only_fit",
    name: "Only fit",
    summary: "Only one drop can still cover the marked cell.",
    difficulty: Difficulty::ZERO,
    method: Method::Place { find, check },
};

fn find(candidates: &Candidates) -> Vec<Placement> {
    let needs = candidates.cells().filter_map(|cell| candidates.own_need(cell));
    needs.filter_map(|need| check(candidates, need, None)).collect()
}

fn check(candidates: &Candidates, need: Need, _: Option<Cell>) -> Option<Placement> {
    if need.lighter.is_some() {
        return None;
    }
    let pile = candidates.forced(need)?;
    Some(Placement { technique: &ONLY_FIT, need, second_cell: None, pile, describe })
}

fn describe(candidates: &Candidates, &Placement { need, pile, .. }: &Placement) -> Wording {
    let cell = cell_name(candidates, need.cell);
    let drop = spot_name(candidates, pile.spot);
    let only = if candidates.has_ruled_out_option(need) {
        format!("With the others ruled out, only the {drop} can cover the ink left at {cell}.")
    } else {
        format!("Only one drop fits over the ink left at {cell}: the {drop}.")
    };
    let text = match pile.copies {
        1 => only,
        copies => format!("{only} The cell has {copies}, so {copies} of them fell there."),
    };
    Wording { text, cells: vec![need.cell] }
}
