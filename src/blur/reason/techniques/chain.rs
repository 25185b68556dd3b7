//! A drop fits, but would force further drops that lead to a dead end.

use std::rc::Rc;

use super::dead_end::DeadEnd;
use crate::blur::candidates::{Candidates, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::supposition::Refutation;
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(in crate::blur) static CHAIN: Technique = Technique {
    id: "chain",
    name: "Chain",
    summary: "Try a drop here and follow what it forces: it ends badly.",
    difficulty: Difficulty::points(10),
    method: Method::Eliminate(find),
};

/// The most forced drops that a chain follows. A person cannot hold many more in mind.
const MAX_LINKS: usize = 2;
/// The nodes charged for trying one spot: about eight dead-end tests for each link.
const NODES_PER_SPOT: u64 = 1 + 8 * MAX_LINKS as u64;

struct Chain(Refutation);

fn find(sweep: &mut Sweep) {
    let spots: Vec<_> = sweep.candidates.open_spots().collect();
    for spot in spots {
        if !sweep.spend(NODES_PER_SPOT) {
            return;
        }
        // The spots ruled out earlier in this sweep may have left a plain dead end.
        if let Some(dead_end) = DeadEnd::at(sweep.candidates, spot) {
            sweep.apply(dead_end);
        } else if let Some(chain) = Chain::shortest(sweep.candidates, spot, MAX_LINKS) {
            sweep.apply(chain);
        }
    }
}

impl Chain {
    fn shortest(candidates: &mut Candidates, spot: Spot, max_links: usize) -> Option<Self> {
        Refutation::shortest(candidates, spot, 1..=max_links).map(Self)
    }
}

impl Elimination for Chain {
    fn technique(&self) -> &'static Technique {
        &CHAIN
    }

    fn spots(&self, _: &Candidates) -> Vec<Spot> {
        vec![self.0.spot]
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        match DeadEnd::at(candidates, self.0.spot) {
            Some(dead_end) => Some(Rc::new(dead_end)),
            None => Some(Rc::new(Self::shortest(candidates, self.0.spot, self.0.forced.len())?)),
        }
    }

    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        self.0.describe(candidates)
    }
}
