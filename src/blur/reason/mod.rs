//! Solving as a person does: one small step at a time, always the easiest that leads to a drop.

mod rules;
mod technique;
mod wording;

use rules::{Elimination, Placement};
pub(super) use technique::Effort;
pub(crate) use technique::Technique;
pub(crate) use wording::Step;
pub(super) use wording::lift_text;

use super::cloth::{Cloth, Pile};
use super::{Board, InkDrop, Level, Outcome};
use crate::Budget;
use crate::search::Meter;

const PLACING: [Technique; 4] =
    [Technique::OnlyFit, Technique::TwoTips, Technique::DarkerNeighbour, Technique::Shortfall];
const ELIMINATING: [Technique; 4] =
    [Technique::InkCount, Technique::SpokenFor, Technique::DeadEnd, Technique::Chain];

/// How many ways forward are compared when eliminations open several.
const WAYS_COMPARED: usize = 6;

/// A walk-through of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// A solution lists its drops in the order of the steps.
    pub outcome: Outcome,
    pub steps: Vec<Step>,
    /// `None` unless named techniques finish the board.
    pub level: Option<Level>,
}

/// Solves a board step by step, and grades it.
pub(crate) fn explain(board: &Board, budget: &Budget) -> Explanation {
    let meter = budget.start();
    let solution = match super::solve::solve_within(board, &meter) {
        Outcome::Solved(solution) => solution,
        outcome => return Explanation { outcome, steps: Vec::new(), level: None },
    };
    let answer = Answer::new(solution.clone());
    let mut reasoner = Reasoner::new(board, Technique::Chain, &meter);
    let mut steps = Vec::new();
    while !reasoner.is_done() {
        if let Some(advance) = reasoner.find() {
            steps.extend(reasoner.tell(&advance));
        } else if meter.exhausted() {
            // The answer is known, so running out of time costs only the reasons.
            let (places, _) = super::hint::split(&solution, &reasoner.placed());
            let text =
                "The time for reasoning ran out. The remaining drops come from search.".into();
            steps.push(Step {
                technique: Technique::Search,
                text,
                cells: Vec::new(),
                places,
                rules_out: Vec::new(),
            });
            return Explanation { outcome: Outcome::Solved(solution), steps, level: None };
        } else {
            steps.push(reasoner.reveal(&answer));
        }
    }
    let reasoned = steps.iter().all(|step| step.technique != Technique::Search);
    let level = reasoned.then(|| reasoner.effort().level());
    Explanation { outcome: Outcome::Solved(reasoner.placed()), steps, level }
}

/// A solution to fall back on, as piles from the top down. Clearing the cloth from one side gives
/// the techniques an edge to work from.
pub(super) struct Answer(Vec<(InkDrop, u32)>);

impl Answer {
    pub fn new(mut drops: Vec<InkDrop>) -> Self {
        drops.sort_unstable_by_key(|drop| (drop.y - drop.size.radius(), drop.x, drop.size));
        Self(drops.chunk_by(PartialEq::eq).map(|pile| (pile[0], pile.len() as u32)).collect())
    }
}

/// The next drops to place, and the eliminations that they rest on.
#[derive(Clone, Debug)]
pub(super) struct Advance {
    support: Vec<Elimination>,
    placement: Placement,
}

impl Advance {
    fn techniques(&self) -> impl Iterator<Item = Technique> {
        self.support.iter().map(Elimination::technique).chain([self.placement.technique()])
    }

    fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        self.techniques().for_each(|technique| effort.add(technique));
        effort
    }
}

/// Someone working through a board that has a solution.
pub(super) struct Reasoner<'a> {
    cloth: Cloth,
    hardest: Technique,
    meter: &'a Meter<'a>,
    /// Where the last drop went. Of equally easy steps, a person sees the nearest.
    focus: (usize, usize),
    effort: Effort,
}

impl<'a> Reasoner<'a> {
    /// A reasoner who knows the techniques up to `hardest`.
    pub fn new(board: &Board, hardest: Technique, meter: &'a Meter<'a>) -> Self {
        Self { cloth: Cloth::new(board), hardest, meter, focus: (0, 0), effort: Effort::default() }
    }

    pub fn look_near(&mut self, drop: InkDrop) {
        self.focus = (drop.x, drop.y);
    }

    pub fn is_done(&self) -> bool {
        self.cloth.drops_left() == 0
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub fn placed(&self) -> Vec<InkDrop> {
        self.cloth.placed()
    }

    /// Whether a further drop may lie where this one does.
    pub fn is_open(&self, drop: InkDrop) -> bool {
        self.cloth.is_open(self.cloth.spot(drop))
    }

    /// The easiest way to the next drop, or `None` if stuck or out of budget.
    pub fn find(&mut self) -> Option<Advance> {
        let start = self.cloth.mark();
        let mut found = Vec::new();
        let mut placements = Vec::new();
        while self.meter.spend(self.cloth.cells().len() as u64 / 16) {
            placements = self.placements();
            if !placements.is_empty() || !self.eliminate(&mut found) {
                break;
            }
        }
        self.cloth.undo(start);
        if found.is_empty() {
            return placements.first().map(|&placement| Advance { support: vec![], placement });
        }
        let ways = placements.into_iter().take(WAYS_COMPARED);
        ways.filter_map(|placement| self.trim(&found, placement)).min_by_key(Advance::effort)
    }

    /// What the easiest technique that places anything finds, plainest first.
    fn placements(&self) -> Vec<Placement> {
        let cloth = &self.cloth;
        let known = PLACING.into_iter().filter(|&technique| technique <= self.hardest);
        let mut found = known.map(|technique| Placement::all(cloth, technique));
        let mut placements = found.find(|found| !found.is_empty()).unwrap_or_default();
        placements.sort_by_cached_key(|&Placement { need, pile, .. }| {
            let (x, y) = cloth.xy(pile.spot.centre);
            let distance = x.abs_diff(self.focus.0) + y.abs_diff(self.focus.1);
            // A cell that sticks out of the stain is easier to check than one inside it.
            let inked = cloth.neighbours(need.cell).into_iter().filter(|&cell| cloth.ink(cell) > 0);
            (need.helpers.count_ones(), inked.count(), distance, need.ink)
        });
        placements
    }

    /// Rules out all that the easiest technique that rules out anything can.
    fn eliminate(&mut self, found: &mut Vec<(usize, Elimination)>) -> bool {
        let before = found.len();
        let mut unpaid = 0;
        ELIMINATING.into_iter().filter(|&technique| technique <= self.hardest).any(|technique| {
            Elimination::sweep(&mut self.cloth, technique, found, |work| {
                unpaid += work;
                unpaid < 64 || self.meter.spend(std::mem::take(&mut unpaid))
            });
            found.len() > before
        })
    }

    /// Keeps only the eliminations that a placement cannot do without. Going from the last to the
    /// first, each is left out if those kept after it, and the placement, still hold.
    fn trim(&mut self, found: &[(usize, Elimination)], placement: Placement) -> Option<Advance> {
        let start = self.cloth.mark();
        found.iter().for_each(|(_, elimination)| _ = elimination.apply(&mut self.cloth));
        let mut kept = Advance { support: Vec::new(), placement };
        for (mark, elimination) in found.iter().rev() {
            if !self.meter.spend(1 + kept.support.len() as u64) {
                self.cloth.undo(start);
                return None;
            }
            self.cloth.undo(*mark);
            match self.replay(&kept) {
                Some(without) if without.effort() <= kept.effort() => kept = without,
                _ => kept.support.insert(0, elimination.clone()),
            }
        }
        self.cloth.undo(start);
        Some(kept)
    }

    /// Reasons through an advance afresh from the spots now open, and leaves the cloth as it was.
    fn replay(&mut self, advance: &Advance) -> Option<Advance> {
        let mark = self.cloth.mark();
        let again = |elimination: &Elimination| {
            elimination.again(&mut self.cloth).filter(|again| again.apply(&mut self.cloth))
        };
        let support = advance.support.iter().filter_map(again).collect();
        let placement = advance.placement.again(&self.cloth);
        self.cloth.undo(mark);
        Some(Advance { support, placement: placement? })
    }

    /// Takes the steps of an advance.
    pub fn take(&mut self, advance: &Advance) {
        advance.support.iter().for_each(|elimination| _ = elimination.apply(&mut self.cloth));
        advance.techniques().for_each(|technique| self.effort.add(technique));
        self.place(advance.placement.pile);
    }

    /// Takes the steps of an advance, and puts them into words. The last one places drops.
    pub fn tell(&mut self, advance: &Advance) -> Vec<Step> {
        let mark = self.cloth.mark();
        let mut steps = Vec::new();
        for elimination in &advance.support {
            steps.push(Step::ruling_out(&self.cloth, elimination));
            elimination.apply(&mut self.cloth);
        }
        steps.push(Step::placing(&self.cloth, advance.placement));
        self.cloth.undo(mark);
        self.take(advance);
        steps
    }

    /// Places the topmost drops of an answer that are not yet down. It must hold all that are.
    pub fn reveal(&mut self, answer: &Answer) -> Step {
        let cloth = &self.cloth;
        let spots = answer.0.iter().map(|&(drop, copies)| (cloth.spot(drop), copies));
        let pile = spots
            .filter(|&(spot, _)| cloth.is_open(spot))
            .map(|(spot, copies)| Pile { spot, copies: copies - cloth.placed_on(spot) })
            .find(|pile| pile.copies > 0)
            .expect("an unfinished board lacks a drop");
        let step = Step::searched(cloth, pile);
        self.place(pile);
        step
    }

    fn place(&mut self, pile: Pile) {
        let fits = self.cloth.place(pile);
        assert!(fits, "a step holds in every solution, and the board has one");
        self.focus = self.cloth.xy(pile.spot.centre);
    }
}
