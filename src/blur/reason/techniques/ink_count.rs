//! The ink left and the drops left do not allow every size. It needs every cell to be readable.

use std::rc::Rc;

use crate::blur::DropSize;
use crate::blur::candidates::{Candidates, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::sentence::sentence;
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};
use crate::text::counted;

pub(in crate::blur) static INK_COUNT: Technique = Technique {
    id: "ink_count",
    name: "Ink count",
    summary: "Compare the ink left with the drops left: one size cannot be among them.",
    difficulty: Difficulty::points(2),
    method: Method::Eliminate(|sweep: &mut Sweep| sweep.apply(InkCount)),
};

struct InkCount;

impl Elimination for InkCount {
    fn technique(&self) -> &'static Technique {
        &INK_COUNT
    }

    fn spots(&self, candidates: &Candidates) -> Vec<Spot> {
        let allowed = allowed_sizes(candidates);
        if allowed == [true; 3] || candidates.has_faded_cells() {
            return Vec::new();
        }
        candidates.open_spots().filter(|spot| !allowed[spot.size as usize]).collect()
    }

    fn recheck(self: Rc<Self>, _: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        Some(self)
    }

    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        let is_pair = candidates.drops_left() == 2;
        let conclusion = match allowed_sizes(candidates) {
            [true, false, false] => "only small drops will do",
            [false, true, false] => "only a medium drop will do",
            [false, false, true] => "only large drops will do",
            [true, true, false] if is_pair => "one is medium and one is small",
            [true, true, false] => "one is medium and the others are small",
            _ if is_pair => "one is medium and one is large",
            _ => "one is medium and the others are large",
        };
        let text = format!(
            "The ink left adds up to {}, with {} to go. \
             A drop covers 5, 9 or 13 cells, so {conclusion}. Every other size is out.",
            candidates.total_ink(),
            counted(candidates.drops_left(), "drop"),
        );
        vec![Wording { other_cells: candidates.inked_cells().collect(), ..sentence![text].into() }]
    }
}

/// For each size, whether the other drops could make up the ink left after one of that size.
fn allowed_sizes(candidates: &Candidates) -> [bool; 3] {
    let others = u64::from(candidates.drops_left()).saturating_sub(1);
    DropSize::ALL.map(|size| {
        let rest = candidates.surplus().and_then(|surplus| surplus.checked_sub(size.surplus()));
        rest.is_some_and(|rest| rest <= others * DropSize::Large.surplus())
    })
}
