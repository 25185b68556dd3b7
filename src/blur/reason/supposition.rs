//! Trying a drop in one's head, and following what it forces until some ink cannot be explained.

use super::phrases::{
    cell_name, comparison, covers_and_misses, ink_left, only_difference, spot_name,
};
use super::sentence::{Sentence, sentence};
use super::technique::Wording;
use crate::blur::candidates::{Candidates, Need, Pile, Spot};

/// A drop on `spot` forces further drops, and then nothing can meet `unmet`.
pub(super) struct Refutation {
    pub spot: Spot,
    pub forced: Vec<Forced>,
    unmet: Need,
}

/// A need that only one spot can meet.
#[derive(Clone, Copy)]
pub(super) struct Forced {
    need: Need,
    pile: Pile,
}

impl Refutation {
    /// The one with the fewest forced drops, among these numbers of them.
    pub fn shortest(
        candidates: &mut Candidates,
        spot: Spot,
        mut lengths: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        lengths.find_map(|length| Self::of_length(candidates, spot, length))
    }

    /// Tries a drop on `spot` and `length` forced drops, and leaves `candidates` as they were.
    pub fn of_length(candidates: &mut Candidates, spot: Spot, length: usize) -> Option<Self> {
        let start = candidates.checkpoint();
        if !candidates.place(Pile { spot, copies: 1 }) {
            return None;
        }
        let changed = candidates.changed_since(start);
        let found = if length == 0 {
            candidates.unmet_need(changed).map(|unmet| Self { spot, forced: Vec::new(), unmet })
        } else {
            let mut choices: Vec<Forced> = Vec::new();
            for need in changed.flat_map(|cell| candidates.needs(cell)) {
                if let Some(pile) = candidates.forced(need)
                    && choices.iter().all(|other| other.pile != pile)
                {
                    choices.push(Forced { need, pile });
                }
            }
            choices.into_iter().find_map(|first| {
                // One drop of the pile is enough to reason from, and it always fits.
                let mut rest = Self::of_length(candidates, first.pile.spot, length - 1)?;
                rest.forced.insert(0, first);
                Some(Self { spot, ..rest })
            })
        };
        candidates.undo(start);
        found
    }

    /// The reasoning for ruling the spot out.
    pub fn describe(&self, candidates: &mut Candidates) -> Vec<Wording> {
        let drop = spot_name(candidates, self.spot);
        let opening = sentence!["Suppose that a ", &drop, " fell. In the ink that it leaves, "];
        self.describe_between(candidates, opening, sentence![" So the ", drop, " is out."])
    }

    /// One wording for each drop that is taken off. `opening` leads into the first clause.
    pub fn describe_between(
        &self,
        candidates: &mut Candidates,
        mut opening: Sentence,
        closing: Sentence,
    ) -> Vec<Wording> {
        let start = candidates.checkpoint();
        let mut supposed = Vec::new();
        let mut wordings = Vec::new();
        let spots = std::iter::once(self.spot).chain(self.forced.iter().map(|next| next.pile.spot));
        for (index, spot) in spots.enumerate() {
            let fits = candidates.place(Pile { spot, copies: 1 });
            debug_assert!(fits);
            supposed.push(spot);
            let (clause, out_before) = match self.forced.get(index) {
                Some(&next) => forced_clause(candidates, next),
                None => {
                    let (clause, out_before) = unmet_clause(candidates, self.unmet);
                    (sentence![clause, &closing], out_before)
                }
            };
            let text = sentence![opening, clause];
            wordings.push(Wording { supposed: supposed.clone(), out_before, ..text.into() });
            opening = "Suppose that drop fell too. Then ".into();
        }
        candidates.undo(start);
        wordings
    }
}

fn forced_clause(candidates: &Candidates, Forced { need, pile }: Forced) -> (Sentence, Vec<Spot>) {
    if let Some(lighter) = need.lighter {
        return only_difference(candidates, need.cell, lighter, pile);
    }
    let (drop, cell) = (spot_name(candidates, pile.spot), cell_name(candidates, need.cell));
    (sentence!["only the ", drop, " can cover ", cell, "."], candidates.ruled_out_options(need))
}

fn unmet_clause(candidates: &Candidates, need: Need) -> (Sentence, Vec<Spot>) {
    let out = candidates.ruled_out_options(need);
    let no_drop = if out.is_empty() { ", but no drop that fits " } else { ", but no drop left " };
    let clause = match need.lighter {
        None => sentence![ink_left(candidates, need.cell), no_drop, "covers it."],
        Some(lighter) => sentence![
            comparison(candidates, need.cell, lighter),
            no_drop,
            covers_and_misses(candidates, need.cell, lighter),
            ".",
        ],
    };
    (clause, out)
}
