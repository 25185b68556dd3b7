//! A deduction as it is shown: in words, with columns and rows.

use std::collections::HashSet;

use super::technique::{Elimination, Placement, Technique, Wording};
use super::techniques::search;
use crate::blur::InkDrop;
use crate::blur::candidates::{Candidates, Pile};

/// One piece of reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub technique: &'static Technique,
    pub text: String,
    /// The cells that it reasons from, as column and row.
    pub cells: Vec<(usize, usize)>,
    /// The drops that it places. One that falls several times is listed as often.
    pub places: Vec<InkDrop>,
    /// No further such drop lies there.
    pub rules_out: Vec<InkDrop>,
}

impl Step {
    pub(super) fn placing(candidates: &Candidates, placement: &Placement) -> Self {
        let wording = (placement.describe)(candidates, placement);
        Self {
            places: candidates.drops_in(placement.pile).collect(),
            ..Self::new(candidates, placement.technique, wording)
        }
    }

    pub(super) fn ruling_out(candidates: &Candidates, elimination: &dyn Elimination) -> Self {
        let spots = elimination.spots(candidates);
        Self {
            rules_out: spots.into_iter().map(|spot| candidates.drop_at(spot)).collect(),
            ..Self::new(candidates, elimination.technique(), elimination.describe(candidates))
        }
    }

    /// A pile from the solver's answer.
    pub(super) fn revealing(candidates: &Candidates, pile: Pile) -> Self {
        Self {
            places: candidates.drops_in(pile).collect(),
            ..Self::new(candidates, &search::SEARCH, search::describe(candidates, pile))
        }
    }

    /// The rest of the solver's answer, when the budget has run out.
    pub(super) fn out_of_time(places: Vec<InkDrop>) -> Self {
        Self {
            technique: &search::SEARCH,
            text: "The time for reasoning ran out. The remaining drops come from search.".into(),
            cells: Vec::new(),
            places,
            rules_out: Vec::new(),
        }
    }

    /// Whether its drops come from the solver, and not from reasoning.
    pub fn is_search(&self) -> bool {
        *self.technique == search::SEARCH
    }

    fn new(candidates: &Candidates, technique: &'static Technique, wording: Wording) -> Self {
        let Wording { text, mut cells } = wording;
        let mut seen = HashSet::new();
        cells.retain(|&cell| seen.insert(cell));
        let cells = cells.into_iter().map(|cell| candidates.xy(cell)).collect();
        Self { technique, text, cells, places: Vec::new(), rules_out: Vec::new() }
    }
}
