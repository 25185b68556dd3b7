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
        let places = cloth.drops_in(pile).collect();
        if let Some(twin) = twin {
            let cells = [need.cell, need.cell.midpoint(twin), twin];
            let text = two_tips(cloth, cells, pile);
            return Self { places, ..Self::new(cloth, Technique::TwoTips, text, cells) };
        }
        let (cell, ink, drop) =
            (at(cloth, need.cell), cloth.ink(need.cell), name(cloth, pile.spot));
        let now = if cloth.lost_a_helper(need) { "not ruled out " } else { "" };
        let text = match (placement.technique(), need.lighter) {
            (Technique::Shortfall, lighter) => {
                let (others, short) = (need.ink - pile.copies, some(cloth, pile));
                let others = format!("The other drops {now}can give at most {others}");
                match lighter.map(|lighter| at(cloth, lighter)) {
                    None => format!(
                        "{cell} has {ink} ink left. {others} before a cell runs dry, so it takes {short}."
                    ),
                    Some(lighter) => format!(
                        "{cell} has {} more ink left than {lighter}. {others} of that gap, so it takes {short}.",
                        need.ink
                    ),
                }
            }
            (_, None) if pile.copies == 1 => {
                format!("Only one drop {now}fits over the ink left at {cell}: the {drop}.")
            }
            (_, None) => format!(
                "Only one drop {now}fits over {cell}: the {drop}. The cell has {ink} ink left, so {ink} of them fell there."
            ),
            (_, Some(lighter)) => {
                let (cover, so) = match pile.copies {
                    1 => ("a drop covers the first and misses".to_owned(), String::new()),
                    n => (format!("{n} drops cover the first and miss"), format!(", {n} times")),
                };
                format!(
                    "{cell} has {ink} ink left and {} only {}, so {cover} the second. Just one {now}can: the {drop}{so}.",
                    at(cloth, lighter),
                    cloth.ink(lighter),
                )
            }
        };
        Self { places, ..Self::new(cloth, placement.technique(), text, cells_of(need)) }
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

/// Why a drop must be lifted. `rest` is what the right drops leave of the board.
pub(in crate::blur) fn lift_text(rest: &Board, drop: InkDrop) -> String {
    let InkDrop { x, y, size } = drop;
    let mut cloth = Cloth::new(rest);
    let why = if !drop.lies_on(rest.size()) {
        "It does not lie wholly on the cloth".to_owned()
    } else if let Some(dry) = drop.cells(rest.size()).find(|&cell| rest.densities()[cell] == 0) {
        let (x, y) = rest.size().xy(dry);
        format!("There is no ink left for it at ({x},{y})")
    } else if cloth.place(Pile { spot: cloth.spot(drop), copies: 1 })
        && let Some(unmet) = dead_end(&cloth, cloth.cells())
    {
        format!("With it there, {}", stuck(&cloth, unmet))
    } else {
        "It fits, but the ink that it leaves cannot be explained".to_owned()
    };
    format!("Lift the {size} drop at ({x},{y}). {why}.")
}

fn two_tips(cloth: &Cloth, cells: [Cell; 3], pile: Pile) -> String {
    let [first, between, second] = cells.map(|cell| at(cloth, cell));
    let (ink, both) = (cloth.ink(cells[1]), cloth.ink(cells[0]) + cloth.ink(cells[2]));
    let so = match pile.copies {
        1 => format!("one drop covers both: the {}", name(cloth, pile.spot)),
        _ => format!("{} cover both", some(cloth, pile)),
    };
    format!(
        "Any drop over {first} or {second} also covers {between}. They need {both} and it has only {ink} ink left, so {so}."
    )
}

fn ink_count(cloth: &Cloth) -> String {
    let (ink, drops) = (cloth.total_ink(), cloth.drops_left());
    let verdict = match allowed_sizes(cloth) {
        [true, false, false] => "only small drops will do",
        [false, true, false] => "only a medium drop will do",
        [false, false, true] => "only large drops will do",
        [true, true, false] => "one is medium and the rest are small",
        _ => "one is medium and the rest are large",
    };
    format!(
        "The ink left adds up to {ink}, with {drops} drop{} to go. The sizes hold 5, 9 and 13, so {verdict}.",
        plural(drops as usize)
    )
}

fn spoken_for(cloth: &Cloth, by: Cell, cell: Cell, spots: &[Spot]) -> String {
    let lost = cloth.own_need(by).is_some_and(|need| cloth.lost_a_helper(need));
    let which = if lost { "still possible" } else { "that fits" };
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
    let forced = |link: &Placement| {
        format!("a {} at {}", link.pile.spot.size, at(cloth, link.pile.spot.centre))
    };
    if chain.is_empty() {
        return format!("Suppose a {drop}. Then {stuck}, so rule that drop out.");
    }
    let forced: Vec<_> = chain.iter().map(forced).collect();
    format!("A {drop} would force {}. Then {stuck}.", forced.join(", then "))
}

fn stuck(cloth: &Cloth, unmet: Need) -> String {
    let cell = at(cloth, unmet.cell);
    match unmet.lighter.map(|lighter| at(cloth, lighter)) {
        None => format!("no drop could cover the ink left at {cell}"),
        Some(lighter) => {
            format!("{cell} has more ink left than {lighter} and no drop could cover it alone")
        }
    }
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
