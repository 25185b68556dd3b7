//! A drop fits, but would force further drops that lead to a dead end.

use std::rc::Rc;

use super::dead_end::DeadEnd;
use crate::blur::candidates::{Candidates, Need, Pile, Spot};
use crate::blur::reason::Difficulty;
use crate::blur::reason::phrases::{cell_name, spot_name, unmet_need};
use crate::blur::reason::technique::{Elimination, Method, Sweep, Technique, Wording};

pub(super) static CHAIN: Technique = Technique {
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

/// A drop on `spot` forces `links`, and then nothing can meet `unmet`.
struct Chain {
    spot: Spot,
    links: Vec<Link>,
    unmet: Need,
}

/// A need that only one spot can meet.
#[derive(Clone, Copy)]
struct Link {
    need: Need,
    pile: Pile,
}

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
        (1..=max_links).find_map(|length| Self::of_length(candidates, spot, length))
    }

    /// Tries a drop on `spot` and `length` forced drops, and leaves `candidates` as they were.
    fn of_length(candidates: &mut Candidates, spot: Spot, length: usize) -> Option<Self> {
        if length == 0 {
            let unmet = DeadEnd::at(candidates, spot)?.unmet;
            return Some(Self { spot, links: Vec::new(), unmet });
        }
        let start = candidates.checkpoint();
        if !candidates.place(Pile { spot, copies: 1 }) {
            return None;
        }
        let mut forced: Vec<Link> = Vec::new();
        for need in candidates.changed_since(start).flat_map(|cell| candidates.needs(cell)) {
            if let Some(pile) = candidates.forced(need)
                && forced.iter().all(|link| link.pile != pile)
            {
                forced.push(Link { need, pile });
            }
        }
        let chain = forced.into_iter().find_map(|link| {
            // One drop of the pile is enough to reason from, and it always fits.
            let mut rest = Self::of_length(candidates, link.pile.spot, length - 1)?;
            rest.links.insert(0, link);
            Some(Self { spot, ..rest })
        });
        candidates.undo(start);
        chain
    }
}

impl Elimination for Chain {
    fn technique(&self) -> &'static Technique {
        &CHAIN
    }

    fn spots(&self, _: &Candidates) -> Vec<Spot> {
        vec![self.spot]
    }

    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>> {
        match DeadEnd::at(candidates, self.spot) {
            Some(dead_end) => Some(Rc::new(dead_end)),
            None => Some(Rc::new(Self::shortest(candidates, self.spot, self.links.len())?)),
        }
    }

    fn describe(&self, candidates: &Candidates) -> Wording {
        let drop = spot_name(candidates, self.spot);
        let unmet = unmet_need(candidates, self.unmet);
        let forced: Vec<_> =
            self.links.iter().map(|link| spot_name(candidates, link.pile.spot)).collect();
        let forced = forced.join(", then a ");
        let text = if let [link] = self.links[..] {
            let cell = cell_name(candidates, link.need.cell);
            format!("Suppose a {drop}. Then {cell} would need a {forced}, and {unmet}.")
        } else {
            format!("A {drop} would force a {forced}, and {unmet}.")
        };
        let needs = self.links.iter().map(|link| link.need).chain([self.unmet]);
        Wording { text, cells: needs.flat_map(Need::cells).collect() }
    }
}
