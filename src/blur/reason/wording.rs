//! Steps in words that a player can check on the board. Each fits a narrow panel.

use super::Technique;
use super::rules::{Elimination, Placement, allowed_sizes, dead_end};
use crate::blur::check::plural;
use crate::blur::cloth::{Cell, Cloth, Need, Pile, Spot};
use crate::blur::{Board, InkDrop};

/// One piece of reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub technique: Technique,
    pub text: String,
    /// The cells that it reasons from, as column and row.
    pub cells: Vec<(usize, usize)>,
    /// The drops that it places. One that falls several times is listed as often.
    pub places: Vec<InkDrop>,
    /// No further such drop lies there.
    pub rules_out: Vec<InkDrop>,
}

impl Step {
    pub(super) fn placing(cloth: &Cloth, placement: Placement) -> Self {
        let Placement { need, twin, pile } = placement;
        let mut cells: Vec<_> = cells_of(need).collect();
        let text = if let Some(twin) = twin {
            cells.extend([need.cell.midpoint(twin), twin]);
            two_tips(cloth, need.cell, twin, pile)
        } else if let Some(other) = cloth.helpers(need).find(|&spot| spot != pile.spot) {
            let limit =
                cloth.footprint(other).min_by_key(|&cell| cloth.ink(cell)).unwrap_or(other.centre);
            cells.push(limit);
            shortfall(cloth, need, other, limit, pile)
        } else if let Some(lighter) = need.lighter {
            darker_neighbour(cloth, need, lighter, pile)
        } else {
            only_fit(cloth, need, pile)
        };
        Self {
            places: cloth.drops_in(pile).collect(),
            ..Self::new(cloth, placement.technique(), text, cells)
        }
    }

    pub(super) fn ruling_out(cloth: &Cloth, elimination: &Elimination) -> Self {
        let spots = elimination.spots(cloth);
        let (text, cells) = match *elimination {
            Elimination::InkCount => {
                (ink_count(cloth), cloth.cells().filter(|&cell| cloth.ink(cell) > 0).collect())
            }
            Elimination::SpokenFor { by, cell } => {
                (spoken_for(cloth, by, cell, &spots), vec![by, cell])
            }
            Elimination::Refuted { spot, ref chain, unmet } => {
                let needs = chain.iter().map(|link| link.need).chain([unmet]);
                (refuted(cloth, spot, chain, unmet), needs.flat_map(cells_of).collect())
            }
        };
        Self {
            rules_out: spots.into_iter().map(|spot| cloth.drop_at(spot)).collect(),
            ..Self::new(cloth, elimination.technique(), text, cells)
        }
    }

    pub(super) fn searched(cloth: &Cloth, pile: Pile) -> Self {
        let text = format!(
            "No named technique applies to the ink left. Search found an answer with {}.",
            some(cloth, pile)
        );
        Self {
            places: cloth.drops_in(pile).collect(),
            ..Self::new(cloth, Technique::Search, text, [pile.spot.centre])
        }
    }

    fn new(
        cloth: &Cloth,
        technique: Technique,
        text: String,
        from: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let mut seen = std::collections::HashSet::new();
        let cells = from.into_iter().filter(|&cell| seen.insert(cell)).map(|cell| cloth.xy(cell));
        Self { technique, text, cells: cells.collect(), places: Vec::new(), rules_out: Vec::new() }
    }
}

/// Why a drop must be lifted, as one of `wrong`. `rest` is what the right drops leave of the board.
pub(in crate::blur) fn lift_text(rest: &Board, drop: InkDrop, wrong: usize) -> String {
    let InkDrop { x, y, size } = drop;
    let mut cloth = Cloth::new(rest);
    let why = if !drop.lies_on(rest.size()) {
        "It does not lie wholly on the cloth".to_owned()
    } else if wrong > 1 {
        // The other wrong drops hide ink, so the player could not check a closer reason.
        format!("No answer has all the drops placed: {wrong} must go, starting with this one")
    } else if let Some(dry) = drop.cells(rest.size()).find(|&cell| rest.densities()[cell] == 0) {
        let (x, y) = rest.size().xy(dry);
        format!("There is no ink left for it at ({x},{y})")
    } else if cloth.place(Pile { spot: cloth.spot(drop), copies: 1 })
        && let Some(unmet) = dead_end(&cloth, cloth.cells())
    {
        format!("With it there, {}", stuck(&cloth, unmet))
    } else {
        "It fits, but with it there the ink left cannot be explained".to_owned()
    };
    format!("Lift the {size} drop at ({x},{y}). {why}.")
}

fn only_fit(cloth: &Cloth, need: Need, pile: Pile) -> String {
    let (cell, drop) = (at(cloth, need.cell), name(cloth, pile.spot));
    let only = if cloth.lost_a_helper(need) {
        format!("With the others ruled out, only the {drop} can cover the ink left at {cell}.")
    } else {
        format!("Only one drop fits over the ink left at {cell}: the {drop}.")
    };
    match pile.copies {
        1 => only,
        copies => format!("{only} The cell has {copies}, so {copies} of them fell there."),
    }
}

fn two_tips(cloth: &Cloth, tip: Cell, twin: Cell, pile: Pile) -> String {
    let between = tip.midpoint(twin);
    format!(
        "Every drop {} the tips {} and {} also covers {}. The tips have {} ink left and it has only {}, so they share {}.",
        if lost_cover(cloth, tip) || lost_cover(cloth, twin) { "left for" } else { "over" },
        at(cloth, tip),
        at(cloth, twin),
        at(cloth, between),
        cloth.ink(tip) + cloth.ink(twin),
        cloth.ink(between),
        some(cloth, pile),
    )
}

fn darker_neighbour(cloth: &Cloth, need: Need, lighter: Cell, pile: Pile) -> String {
    let drop = name(cloth, pile.spot);
    let cover = match pile.copies {
        1 => "a drop covers the first and misses".to_owned(),
        copies => format!("{copies} drops cover the first and miss"),
    };
    let only = if cloth.lost_a_helper(need) {
        format!("All but the {drop} are ruled out")
    } else {
        format!("Only the {drop} fits that way")
    };
    format!(
        "{} has {} ink left and {} only {}, so {cover} the second. {only}.",
        at(cloth, need.cell),
        cloth.ink(need.cell),
        at(cloth, lighter),
        cloth.ink(lighter),
    )
}

/// `limit` is the lightest cell under `other`.
fn shortfall(cloth: &Cloth, need: Need, other: Spot, limit: Cell, pile: Pile) -> String {
    let (cell, ink) = (at(cloth, need.cell), need.ink);
    let can = if cloth.lost_a_helper(need) { "can still" } else { "can" };
    let gap = match need.lighter.map(|lighter| at(cloth, lighter)) {
        None => format!("{cell} has {ink} ink left, and only two drops {can} cover it"),
        Some(lighter) => {
            format!(
                "{cell} has {ink} more ink left than {lighter}, and only two drops {can} do that"
            )
        }
    };
    format!(
        "{gap}. {} has ink for just {} {} drop{} at {}, so there is {}.",
        at(cloth, limit),
        cloth.ink(limit),
        other.size,
        plural(cloth.ink(limit) as usize),
        at(cloth, other.centre),
        some(cloth, pile),
    )
}

fn ink_count(cloth: &Cloth) -> String {
    let (ink, drops) = (cloth.total_ink(), cloth.drops_left());
    let verdict = match allowed_sizes(cloth) {
        [true, false, false] => "only small drops will do",
        [false, true, false] => "only a medium drop will do",
        [false, false, true] => "only large drops will do",
        [true, true, false] => "one is medium and any other is small",
        _ => "one is medium and any other is large",
    };
    format!(
        "The ink left adds up to {ink}, with {drops} drop{} to go. A drop covers 5, 9 or 13 cells, so {verdict}.",
        plural(drops as usize)
    )
}

fn spoken_for(cloth: &Cloth, by: Cell, cell: Cell, spots: &[Spot]) -> String {
    let which = if lost_cover(cloth, by) { "still possible" } else { "that fits" };
    let (ink, by, cell) = (cloth.ink(by), at(cloth, by), at(cloth, cell));
    let verdict = match *spots {
        [spot] => format!("That leaves none for a {}", name(cloth, spot)),
        _ => {
            format!("That leaves none for the {} drops that cover {cell} without {by}", spots.len())
        }
    };
    format!(
        "Every drop {which} over {by} also covers {cell}, and both have {ink} ink left. {verdict}."
    )
}

fn refuted(cloth: &Cloth, spot: Spot, chain: &[Placement], unmet: Need) -> String {
    let (drop, stuck) = (name(cloth, spot), stuck(cloth, unmet));
    let forced = |link: &Placement| name(cloth, link.pile.spot);
    match chain {
        [] => format!("Suppose a {drop}. Then {stuck}, so rule that drop out."),
        [link] => {
            let cell = at(cloth, link.need.cell);
            format!("Suppose a {drop}. Then {cell} would need a {}, and {stuck}.", forced(link))
        }
        _ => {
            let forced: Vec<_> = chain.iter().map(forced).collect();
            format!("A {drop} would force a {}, and {stuck}.", forced.join(", then a "))
        }
    }
}

fn stuck(cloth: &Cloth, unmet: Need) -> String {
    let cell = at(cloth, unmet.cell);
    match unmet.lighter.map(|lighter| at(cloth, lighter)) {
        None => format!("no drop could cover the ink left at {cell}"),
        Some(lighter) => {
            format!("no drop could explain why {cell} has more ink left than {lighter}")
        }
    }
}

/// Whether a drop that fits over a cell has been ruled out.
fn lost_cover(cloth: &Cloth, cell: Cell) -> bool {
    cloth.own_need(cell).is_some_and(|need| cloth.lost_a_helper(need))
}

fn cells_of(need: Need) -> impl Iterator<Item = Cell> {
    std::iter::once(need.cell).chain(need.lighter)
}

fn at(cloth: &Cloth, cell: Cell) -> String {
    let (x, y) = cloth.xy(cell);
    format!("({x},{y})")
}

fn name(cloth: &Cloth, spot: Spot) -> String {
    format!("{} drop at {}", spot.size, at(cloth, spot.centre))
}

fn some(cloth: &Cloth, Pile { spot, copies }: Pile) -> String {
    match copies {
        1 => format!("a {}", name(cloth, spot)),
        _ => format!("{copies} {} drops at {}", spot.size, at(cloth, spot.centre)),
    }
}
