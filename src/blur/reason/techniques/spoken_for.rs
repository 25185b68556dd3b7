//! Every drop over one cell covers a second with the same ink, so no other drop covers the second.

use std::rc::Rc;

use crate::blur::candidates::{Candidates, Cell, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{MAX_LISTED, cell_name, list};
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(in crate::blur) static SPOKEN_FOR: Technique = Technique {
    id: "spoken_for",
    name: "Spoken for",
    summary: "Every drop that covers one marked cell covers the other too.",
    difficulty: Difficulty::points(2),
    method: Method::Eliminate(find),
};

/// The drops that cover `first` also use up the ink of `second`.
struct SpokenFor {
    first: Cell,
    second: Cell,
}

fn find(sweep: &mut Sweep) {
    for first in sweep.candidates.cells() {
        let candidates = &*sweep.candidates;
        // The second cell lies under every spot over the first, so any one spot lists the choices.
        let Some(spot) = candidates.spots_over(first).next() else { continue };
        let found: Vec<_> = candidates
            .footprint(spot)
            .filter(|&second| second != first)
            .map(|second| SpokenFor { first, second })
            .filter(|pair| pair.holds(candidates))
            .collect();
        for pair in found {
            sweep.apply(pair);
        }
    }
}

impl SpokenFor {
    fn holds(&self, candidates: &Candidates) -> bool {
        candidates.is_inked(self.first)
            && candidates.ink(self.first) == candidates.ink(self.second)
            && candidates.spots_over(self.first).all(|spot| candidates.covers(spot, self.second))
    }
}

impl Elimination for SpokenFor {
    fn technique(&self) -> &'static Technique {
        &SPOKEN_FOR
    }

    fn spots(&self, candidates: &Candidates) -> Vec<Spot> {
        let over_second = candidates.spots_over(self.second);
        over_second.filter(|&spot| !candidates.covers(spot, self.first)).collect()
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        self.holds(candidates).then_some(self)
    }

    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        let (first, second) =
            (cell_name(candidates, self.first), cell_name(candidates, self.second));
        let mut out_before = candidates.ruled_out_over(self.first);
        out_before.retain(|&spot| !candidates.covers(spot, self.second));
        let fits = if out_before.is_empty() { "fits over " } else { "is left to cover " };
        let over_first = || candidates.spots_over(self.first);
        let each = if over_first().count() <= MAX_LISTED {
            sentence![&first, " can only be covered by", list(candidates, over_first()), " Each"]
        } else {
            sentence!["Every drop that ", fits, &first]
        };
        let ink = candidates.ink(self.first);
        let text = sentence![
            sentence![each, " also covers ", &second, ", and both cells have ", ink, " ink left."],
            sentence![" So no further drop covers ", second, " and misses ", first, "."],
        ];
        vec![Wording { out_before, ..text.into() }]
    }
}
