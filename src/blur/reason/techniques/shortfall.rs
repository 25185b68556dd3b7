//! Two spots can meet a need, but the ink under one allows too few drops. The other has the rest.

use crate::blur::candidates::{Candidates, Cell, Need, Pile};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, comparison, ink_left, list, pile_name, spot_name};
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(in crate::blur) static SHORTFALL: Technique = Technique {
    id: "shortfall",
    name: "Shortfall",
    summary: "Two drops fit here. One also covers a cell with little ink, so the other must give the rest.",
    difficulty: Difficulty::points(2),
    method: Method::Place { find, check },
};

fn find(candidates: &Candidates) -> Vec<Placement> {
    let mut found = Vec::new();
    for cell in candidates.inked_cells() {
        found.extend(candidates.needs(cell).filter_map(|need| check(candidates, need, None)));
    }
    found
}

fn check(candidates: &Candidates, need: Need, second_cell: Option<Cell>) -> Option<Placement> {
    if need.option_count() != 2 || second_cell.is_some() {
        return None;
    }
    let limited = candidates.options(need).min_by_key(|&spot| candidates.capacity(spot))?;
    let spot = candidates.options(need).find(|&spot| spot != limited)?;
    let copies = need.ink.saturating_sub(candidates.capacity(limited));
    let pile = Pile { spot, copies };
    (copies > 0).then_some(Placement { technique: &SHORTFALL, need, second_cell, pile, describe })
}

fn describe(candidates: &Candidates, &Placement { need, pile, .. }: &Placement) -> Wording {
    let limited = candidates.options(need).find(|&spot| spot != pile.spot);
    let limited = limited.expect("the need has two options");
    let lightest = candidates.footprint(limited).min_by_key(|&cell| candidates.ink(cell));
    let lightest = lightest.expect("a drop covers some cells");

    let premise = match need.lighter {
        None => sentence![ink_left(candidates, need.cell), ", and can only be covered by"],
        Some(lighter) => sentence![
            comparison(candidates, need.cell, lighter),
            ". The difference of ",
            need.ink,
            " can only come from",
        ],
    };
    let text = sentence![
        premise,
        list(candidates, candidates.options(need)),
        " The ",
        spot_name(candidates, limited),
        " also covers ",
        cell_name(candidates, lightest),
        ", which has only ",
        candidates.ink(lightest),
        ". So the rest must come from ",
        pile_name(candidates, pile),
        ".",
    ];
    Wording { out_before: candidates.ruled_out_options(need), ..text.into() }
}
