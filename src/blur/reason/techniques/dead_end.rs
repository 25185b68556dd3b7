//! A drop fits, but would leave a need that no other drop can meet.

use std::rc::Rc;

use crate::blur::candidates::{Candidates, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::supposition::Refutation;
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(in crate::blur) static DEAD_END: Technique = Technique {
    id: "dead_end",
    name: "Dead end",
    summary: "One drop fits near here, but would leave ink that nothing can explain.",
    difficulty: Difficulty::points(5),
    method: Method::Eliminate(find),
};

pub(super) struct DeadEnd(Refutation);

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
        Refutation::of_length(candidates, spot, 0).map(Self)
    }
}

impl Elimination for DeadEnd {
    fn technique(&self) -> &'static Technique {
        &DEAD_END
    }

    fn spots(&self, _: &Candidates) -> Vec<Spot> {
        vec![self.0.spot]
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        Some(Rc::new(Self::at(candidates, self.0.spot)?))
    }

    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        self.0.describe(candidates)
    }
}
