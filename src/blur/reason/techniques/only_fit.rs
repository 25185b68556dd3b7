//! Only one drop can cover a cell, so it accounts for all of the cell's ink.

use crate::blur::candidates::{Candidates, Cell, Need};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, ink_left, spot_name};
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(in crate::blur) static ONLY_FIT: Technique = Technique {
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
    let out_before = candidates.ruled_out_options(need);
    let fits = if out_before.is_empty() { "fits over " } else { "is left to cover " };
    let mut text = sentence!["Only one drop ", fits, cell, ": the ", drop, "."];
    if pile.copies > 1 {
        text = sentence![
            text,
            " ",
            ink_left(candidates, need.cell),
            ", so ",
            pile.copies,
            " of them fell there."
        ];
    }
    Wording { out_before, ..text.into() }
}
