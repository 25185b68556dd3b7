//! Phrases that several techniques use in their wording.

use super::sentence::{Part, Sentence, sentence};
use crate::blur::InkDrop;
use crate::blur::candidates::{Candidates, Cell, Pile, Spot};

/// More drops than this are described, and not named one by one.
pub(super) const MAX_LISTED: usize = 3;

pub(super) fn cell_name(candidates: &Candidates, cell: Cell) -> Sentence {
    let (x, y) = candidates.xy(cell);
    Part::Cell(x, y).into()
}

/// `small drop at (3,4)`.
pub(super) fn drop_name(drop: InkDrop) -> Sentence {
    sentence![format!("{} drop ", drop.size), Part::Place(drop)]
}

pub(super) fn spot_name(candidates: &Candidates, spot: Spot) -> Sentence {
    drop_name(candidates.drop_at(spot))
}

/// `a small drop at (3,4)`, or `2 small drops at (3,4)`.
pub(super) fn pile_name(candidates: &Candidates, Pile { spot, copies }: Pile) -> Sentence {
    let drop = candidates.drop_at(spot);
    match copies {
        1 => sentence!["a ", drop_name(drop)],
        _ => sentence![format!("{copies} {} drops ", drop.size), Part::Place(drop)],
    }
}

/// A list that ends a sentence, smallest drops first.
pub(super) fn list(candidates: &Candidates, spots: impl IntoIterator<Item = Spot>) -> Part {
    let mut drops: Vec<_> = spots.into_iter().map(|spot| candidates.drop_at(spot)).collect();
    drops.sort_by_key(|drop| (drop.size, drop.y, drop.x));
    drops.dedup();
    Part::Drops(drops)
}

/// `(3,4) has 2 ink left`.
pub(super) fn ink_left(candidates: &Candidates, cell: Cell) -> Sentence {
    sentence![cell_name(candidates, cell), " has ", candidates.ink(cell), " ink left"]
}

/// `(3,4) has 2 ink left and (3,5) only 1`.
pub(super) fn comparison(candidates: &Candidates, darker: Cell, lighter: Cell) -> Sentence {
    let lighter_name = cell_name(candidates, lighter);
    sentence![
        ink_left(candidates, darker),
        " and ",
        lighter_name,
        " only ",
        candidates.ink(lighter)
    ]
}

/// `covers (3,4) and misses (3,5)`.
pub(super) fn covers_and_misses(candidates: &Candidates, darker: Cell, lighter: Cell) -> Sentence {
    sentence![
        "covers ",
        cell_name(candidates, darker),
        " and misses ",
        cell_name(candidates, lighter)
    ]
}

/// Why a pile must make the difference between two cells, and the ruled-out spots that could have.
pub(super) fn only_difference(
    candidates: &Candidates,
    darker: Cell,
    lighter: Cell,
    pile: Pile,
) -> (Sentence, Vec<Spot>) {
    let mut out = candidates.ruled_out_over(darker);
    out.retain(|&spot| !candidates.covers(spot, lighter));
    let some_drops = match pile.copies {
        1 => "some drop ".to_owned(),
        copies => format!("each of {copies} drops "),
    };
    let text = sentence![
        comparison(candidates, darker, lighter),
        ", so ",
        some_drops,
        covers_and_misses(candidates, darker, lighter),
        ". Only the ",
        spot_name(candidates, pile.spot),
        if out.is_empty() { " fits that way." } else { " is left to do that." },
    ];
    (text, out)
}
