//! The drops over either of two tips all cover the cell between them. If that cell has less ink
//! than the two together, some drops cover both tips.

use crate::blur::candidates::{Candidates, Cell, Need, Pile};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, list, pile_name};
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Method, Placement, Technique, Wording};

pub(in crate::blur) static TWO_TIPS: Technique = Technique {
    id: "two_tips",
    name: "Two tips",
    summary: "A tip is a cell that sticks out of the stain. The cell between two tips has too little ink for two separate drops.",
    difficulty: Difficulty::ZERO,
    method: Method::Place { find, check },
};

fn find(candidates: &Candidates) -> Vec<Placement> {
    let mut found = Vec::new();
    for need in candidates.cells().filter_map(|cell| candidates.own_need(cell)) {
        for other_tip in candidates.diagonals_below(need.cell) {
            found.extend(check(candidates, need, Some(other_tip)));
        }
    }
    found
}

fn check(candidates: &Candidates, need: Need, second_cell: Option<Cell>) -> Option<Placement> {
    let other_tip = second_cell?;
    let between = need.cell.midpoint(other_tip);
    let is_tip = |need: Need| {
        need.option_count() == 2
            && candidates.options(need).all(|spot| candidates.covers(spot, between))
    };
    let other_need = candidates.own_need(other_tip)?;
    if !is_tip(need) || !is_tip(other_need) {
        return None;
    }
    let copies = (need.ink + other_need.ink).saturating_sub(candidates.ink(between));
    let mut over_both = candidates.options(need).filter(|&spot| candidates.covers(spot, other_tip));
    let pile = Pile { spot: over_both.next()?, copies };
    let is_forced = copies > 0 && over_both.next().is_none();
    is_forced.then_some(Placement { technique: &TWO_TIPS, need, second_cell, pile, describe })
}

fn describe(candidates: &Candidates, placement: &Placement) -> Wording {
    let tip = placement.need.cell;
    let other_tip = placement.second_cell.expect("this technique records both tips");
    let between = tip.midpoint(other_tip);
    let tips = [tip, other_tip];
    let between_name = cell_name(candidates, between);
    let text = sentence![
        "The tips ",
        cell_name(candidates, tip),
        " and ",
        cell_name(candidates, other_tip),
        " can only be covered by",
        list(candidates, tips.into_iter().flat_map(|tip| candidates.spots_over(tip))),
        " Each of these covers ",
        &between_name,
        ". The tips have ",
        candidates.ink(tip) + candidates.ink(other_tip),
        " ink left together and ",
        between_name,
        " only ",
        candidates.ink(between),
        ", so they share ",
        pile_name(candidates, placement.pile),
        ".",
    ];
    Wording { out_before: tips.map(|tip| candidates.ruled_out_over(tip)).concat(), ..text.into() }
}
