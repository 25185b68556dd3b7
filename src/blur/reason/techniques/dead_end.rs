//! A drop fits, but would leave a need that no other drop can meet.

use std::rc::Rc;

use crate::blur::candidates::{Candidates, Need, Pile, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{spot_name, unmet_need};
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(super) static DEAD_END: Technique = Technique {
    id: "dead_end",
    name: "Dead end",
    summary: "One drop fits here, but would leave ink that nothing can explain.",
    difficulty: Difficulty::points(5),
    method: Method::Eliminate(find),
};

/// With a drop on `spot`, nothing can meet `unmet`.
pub(super) struct DeadEnd {
    spot: Spot,
    pub unmet: Need,
}

fn find(sweep: &mut Sweep) {
    let spots: Vec<_> = sweep.candidates.open_spots().collect();
    for spot in spots {
        if !sweep.spend(1) {
            return;
        }
        if let Some(dead_end) = DeadEnd::at(sweep.candidates, spot) {
            sweep.apply(dead_end);
        }
    }
}

impl DeadEnd {
    /// Tries a drop on `spot`, and leaves `candidates` as they were.
    pub fn at(candidates: &mut Candidates, spot: Spot) -> Option<Self> {
        let start = candidates.checkpoint();
        if !candidates.place(Pile { spot, copies: 1 }) {
            return None;
        }
        let unmet = candidates.unmet_need(candidates.changed_since(start));
        candidates.undo(start);
        Some(Self { spot, unmet: unmet? })
    }
}

impl Elimination for DeadEnd {
    fn technique(&self) -> &'static Technique {
        &DEAD_END
    }

    fn spots(&self, _: &Candidates) -> Vec<Spot> {
        vec![self.spot]
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        Some(Rc::new(Self::at(candidates, self.spot)?))
    }

    fn describe(&self, candidates: &Candidates) -> Wording {
        let text = format!(
            "Suppose a {}. Then {}, so rule that drop out.",
            spot_name(candidates, self.spot),
            unmet_need(candidates, self.unmet),
        );
        Wording { text, cells: self.unmet.cells().collect() }
    }
}
