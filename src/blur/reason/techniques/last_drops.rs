//! One cell, or two that no drop joins, need every drop that is left. So no drop misses them.
//!
//! On a faded board the ink cannot be added up, and this takes the place of "ink count".

use std::rc::Rc;

use crate::blur::candidates::{Candidates, Cell, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, ink_left};
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(in crate::blur) static LAST_DROPS: Technique = Technique {
    id: "last_drops",
    name: "Last drops",
    summary: "Count the drops left: the marked ink needs all of them.",
    difficulty: Difficulty::points(2),
    method: Method::Eliminate(find),
};

struct LastDrops {
    first: Cell,
    second: Option<Cell>,
}

fn find(sweep: &mut Sweep) {
    let candidates = &*sweep.candidates;
    let cells: Vec<_> = candidates.inked_cells().collect();
    let darkest = cells.iter().map(|&cell| candidates.ink(cell)).max().unwrap_or(0);
    if !candidates.has_faded_cells() || 2 * darkest < candidates.drops_left() {
        return;
    }
    let singles = cells.iter().map(|&first| LastDrops { first, second: None });
    let pairs = cells.iter().enumerate().flat_map(|(index, &first)| {
        cells[index + 1..].iter().map(move |&second| LastDrops { first, second: Some(second) })
    });
    for last_drops in singles.chain(pairs) {
        if last_drops.holds(sweep.candidates) {
            sweep.apply(last_drops);
        }
    }
}

impl LastDrops {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.first).chain(self.second)
    }

    fn holds(&self, candidates: &Candidates) -> bool {
        let is_joined =
            |second| candidates.spots_over(self.first).any(|spot| candidates.covers(spot, second));
        self.cells().map(|cell| candidates.ink(cell)).sum::<u32>() == candidates.drops_left()
            && !self.second.is_some_and(is_joined)
    }
}

impl Elimination for LastDrops {
    fn technique(&self) -> &'static Technique {
        &LAST_DROPS
    }

    fn spots(&self, candidates: &Candidates) -> Vec<Spot> {
        let misses = |&spot: &Spot| self.cells().all(|cell| !candidates.covers(spot, cell));
        candidates.open_spots().filter(misses).collect()
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        self.holds(candidates).then_some(self)
    }

    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        let (first, drops) = (cell_name(candidates, self.first), candidates.drops_left());
        let Some(second) = self.second else {
            let each = if drops == 1 {
                "the last drop".to_owned()
            } else {
                format!("each of the last {drops} drops")
            };
            let text = sentence![
                ink_left(candidates, self.first),
                ", so ",
                each,
                " covers it. Every drop that misses ",
                first,
                " is out.",
            ];
            return vec![text.into()];
        };
        let mut out_before = candidates.ruled_out_over(self.first);
        out_before.retain(|&spot| candidates.covers(spot, second));
        let text = sentence![
            first,
            " and ",
            cell_name(candidates, second),
            " have ",
            drops,
            " ink left together, and no drop can cover both. So they need all of the last ",
            drops,
            " drops. Every drop that misses both is out.",
        ];
        vec![Wording { out_before, ..text.into() }]
    }
}
