//! A deduction as it is shown: in words, with columns and rows.

use serde::{Deserialize, Serialize};

use super::sentence::{Part, Sentence, distinct};
use super::technique::{Elimination, Placement, Technique, WRONG_DROP, Wording};
use super::techniques::search;
use crate::blur::InkDrop;
use crate::blur::candidates::{Candidates, Pile};

/// One piece of reasoning, which can be checked on one picture of the cloth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub technique: &'static Technique,
    pub text: Sentence,
    /// The cells that it reasons from, as column and row.
    pub cells: Vec<(usize, usize)>,
    /// Drops that are only supposed. The text speaks of the cloth with these taken off.
    pub supposed: Vec<InkDrop>,
    /// Drops that fit and would spoil the reasoning, had they not been ruled out before. The text
    /// does not name them.
    pub out_before: Vec<InkDrop>,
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

    /// A step for each picture of the cloth that it takes. The last one rules the drops out.
    pub(super) fn ruling_out(
        candidates: &mut Candidates,
        elimination: &dyn Elimination,
    ) -> Vec<Self> {
        let wordings = elimination.describe(candidates).into_iter();
        let mut steps: Vec<_> = wordings
            .map(|wording| Self::new(candidates, elimination.technique(), wording))
            .collect();
        if let Some(last) = steps.last_mut() {
            let spots = elimination.spots(candidates).into_iter();
            last.rules_out = spots.map(|spot| candidates.drop_at(spot)).collect();
        }
        steps
    }

    /// A pile from the solver's answer.
    pub(super) fn revealing(candidates: &Candidates, pile: Pile) -> Self {
        Self {
            places: candidates.drops_in(pile).collect(),
            ..Self::new(candidates, &search::SEARCH, search::describe(candidates, pile))
        }
    }

    /// The rest of the solver's answer, when the budget has run out.
    pub(in crate::blur) fn out_of_time(places: Vec<InkDrop>) -> Self {
        let text = "The time for reasoning ran out. The remaining drops come from search.";
        Self { places, ..Self::remark(&search::SEARCH, text.into()) }
    }

    /// Words that settle nothing.
    pub(super) fn remark(technique: &'static Technique, text: Sentence) -> Self {
        Self {
            technique,
            cells: text.cells(),
            text,
            supposed: Vec::new(),
            out_before: Vec::new(),
            places: Vec::new(),
            rules_out: Vec::new(),
        }
    }

    pub(super) fn new(
        candidates: &Candidates,
        technique: &'static Technique,
        wording: Wording,
    ) -> Self {
        let Wording { text, other_cells, supposed, out_before } = wording;
        let other_cells = other_cells.into_iter().map(|cell| candidates.xy(cell));
        Self {
            cells: distinct(text.cells().into_iter().chain(other_cells)),
            supposed: supposed.into_iter().map(|spot| candidates.drop_at(spot)).collect(),
            out_before: distinct(out_before.into_iter().map(|spot| candidates.drop_at(spot))),
            ..Self::remark(technique, text)
        }
    }

    /// Rewords a run of steps so that none seems to rule out a drop that is placed. What is out is
    /// another on the same spot.
    pub(in crate::blur) fn say_another<'a>(
        steps: impl IntoIterator<Item = &'a mut Self>,
        placed: &[InkDrop],
    ) {
        let mut placed = placed.to_vec();
        for step in steps {
            let tried = step.supposed.first().filter(|_| *step.technique != WRONG_DROP);
            if let Some(&drop) = tried.filter(|drop| placed.contains(drop)) {
                step.text.replace_articles(&Part::Place(drop), "another");
            }
            placed.extend(&step.places);
        }
    }

    /// Whether its drops come from the solver, and not from reasoning.
    pub fn is_search(&self) -> bool {
        *self.technique == search::SEARCH
    }

    /// Whether it places drops or rules them out. If not, the next step goes on with its thought.
    pub fn is_conclusive(&self) -> bool {
        !self.places.is_empty() || !self.rules_out.is_empty()
    }
}
