//! The fallback when every technique is stuck. It is in no list, and a board that needs it has no
//! level.

use crate::blur::candidates::{Candidates, Pile};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::pile_name;
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Method, Technique, Wording};

pub(in crate::blur::reason) static SEARCH: Technique = Technique {
    id: "search",
    name: "Search",
    summary: "No named technique applies here, so this drop comes from search.",
    difficulty: Difficulty::ZERO,
    method: Method::Elsewhere,
};

pub(in crate::blur::reason) fn describe(candidates: &Candidates, pile: Pile) -> Wording {
    let text = sentence![
        "No named technique applies to the ink left. Search found an answer with ",
        pile_name(candidates, pile),
        ".",
    ];
    Wording { other_cells: vec![pile.spot.centre], ..text.into() }
}
