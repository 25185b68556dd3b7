//! Choosing the next deduction from a list of techniques.
//!
//! The generator grades with this, so any change to which step is chosen changes seeded boards.

use std::rc::Rc;

use super::depth::{self, MAX_DEPTH, Numbers};
use super::difficulty::Difficulty;
use super::step::Step;
use super::technique::{Applied, Elimination, Method, Placement, Sweep, Technique};
use super::techniques::TechniqueList;
use crate::blur::candidates::{Candidates, Pile, Spot};
use crate::blur::stain::board_left;
use crate::blur::{Board, InkDrop, Level};
use crate::search::Meter;

/// When eliminations allow several placements, this many are compared. Each is costly to trim.
const PLACEMENTS_COMPARED: usize = 6;
/// Looking at this many cells counts as one node of the budget.
const CELLS_PER_NODE: u64 = 16;

/// A solution to fall back on, as piles from the top down. Clearing the cloth from one side gives
/// the techniques an edge to work from.
pub(in crate::blur) struct KnownSolution(Vec<(InkDrop, u32)>);

impl KnownSolution {
    pub fn new(mut drops: Vec<InkDrop>) -> Self {
        drops.sort_unstable_by_key(|drop| (drop.y - drop.size.radius(), drop.x, drop.size));
        Self(drops.chunk_by(PartialEq::eq).map(|pile| (pile[0], pile.len() as u32)).collect())
    }
}

/// The next drops to place, and the eliminations that they rest on.
pub(in crate::blur) struct Derivation {
    support: Vec<Rc<dyn Elimination>>,
    placement: Placement,
}

impl Derivation {
    pub fn techniques(&self) -> impl Iterator<Item = &'static Technique> {
        let support = self.support.iter().map(|elimination| elimination.technique());
        support.chain([self.placement.technique])
    }

    fn difficulty(&self) -> Difficulty {
        self.techniques().map(|technique| technique.difficulty).sum()
    }
}

/// Works through a board that has a solution.
pub(in crate::blur) struct Reasoner<'a> {
    candidates: Candidates,
    techniques: TechniqueList,
    meter: &'a Meter<'a>,
    /// Where the last drop went. Of equally easy steps, a person sees the nearest.
    focus: (usize, usize),
    difficulty: Difficulty,
    /// The board, if it is sparse, and so is worked by the fewest numbers before any technique.
    sparse: Option<Board>,
    /// The depth of each step found in that way.
    depths: Vec<usize>,
    /// Whether any step was beyond what a level allows.
    is_ungraded: bool,
    is_grading: bool,
}

impl<'a> Reasoner<'a> {
    pub fn new(board: &Board, techniques: TechniqueList, meter: &'a Meter<'a>) -> Self {
        Self {
            candidates: Candidates::new(board),
            techniques,
            meter,
            focus: (0, 0),
            difficulty: Difficulty::ZERO,
            sparse: board.is_sparse().then(|| board.clone()),
            depths: Vec::new(),
            is_ungraded: false,
            is_grading: false,
        }
    }

    /// Makes it take the deepest steps in reading order. The choice can change how many more are
    /// needed, and a grade must not rest on which reason reads best.
    pub fn grading(self) -> Self {
        Self { is_grading: true, ..self }
    }

    pub fn look_near(&mut self, drop: InkDrop) {
        self.focus = (drop.x, drop.y);
    }

    /// Takes it as known that no further such drops lie there. Some solution must agree.
    pub fn rule_out(&mut self, drops: &[InkDrop]) {
        self.candidates.rule_out_drops(drops);
    }

    pub fn is_done(&self) -> bool {
        self.candidates.drops_left() == 0
    }

    /// The total of the steps applied so far.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The level that the steps so far earn, if any.
    pub fn level(&self) -> Option<Level> {
        let by_depth = self.sparse.is_some().then(|| depth::level(&self.depths));
        (!self.is_ungraded).then(|| by_depth.unwrap_or(self.difficulty.level()))
    }

    pub fn placed(&self) -> Vec<InkDrop> {
        self.candidates.placed()
    }

    /// Whether a further drop may lie where this one does.
    pub fn is_open(&self, drop: InkDrop) -> bool {
        self.candidates.is_open(self.candidates.spot(drop))
    }

    /// Finds the next drop and places it, or returns `None` if done, stuck or out of budget. The
    /// last of the steps is the one that places.
    pub fn advance(&mut self) -> Option<Vec<Step>> {
        if self.is_done() {
            return None;
        }
        if let Some(step) = self.advance_by_depth() {
            return Some(vec![step]);
        }
        let derivation = self.find_next()?;
        self.is_ungraded |= self.sparse.is_some();
        Some(self.apply_and_describe(&derivation))
    }

    fn advance_by_depth(&mut self) -> Option<Step> {
        let left = board_left(self.sparse.as_ref()?, &self.placed())?;
        let mut forcings = Numbers::new(&left).shallowest(|_| true, self.meter);
        if self.is_grading && forcings.first()?.depth() == MAX_DEPTH {
            let first = forcings.iter().min_by_key(|forcing| forcing.reading_order())?.drop;
            forcings.retain(|forcing| forcing.drop == first);
        }
        let distance = |InkDrop { x, y, .. }| x.abs_diff(self.focus.0) + y.abs_diff(self.focus.1);
        let easiest =
            forcings.iter().min_by_key(|forcing| (forcing.effort(), distance(forcing.drop)))?;
        self.depths.push(easiest.depth());
        self.place(Pile { spot: self.candidates.spot(easiest.drop), copies: easiest.copies });
        Some(easiest.step())
    }

    /// The easiest way to the next drop by the techniques, or `None` if stuck or out of budget.
    pub fn find_next(&mut self) -> Option<Derivation> {
        self.find(None)
    }

    /// The easiest way to this drop that places no other first.
    pub fn find_drop(&mut self, drop: InkDrop) -> Option<Derivation> {
        self.find(Some(self.candidates.spot(drop)))
    }

    fn find(&mut self, wanted: Option<Spot>) -> Option<Derivation> {
        let start = self.candidates.checkpoint();
        let mut eliminations = Vec::new();
        let mut placements = Vec::new();
        while self.meter.spend(self.candidates.cells().len() as u64 / CELLS_PER_NODE) {
            placements = self.placements(wanted);
            if !placements.is_empty() {
                break;
            }
            let applied = self.eliminate();
            if applied.is_empty() {
                break;
            }
            eliminations.extend(applied);
        }
        self.candidates.undo(start);
        if eliminations.is_empty() {
            return Some(Derivation { support: Vec::new(), placement: *placements.first()? });
        }
        placements
            .into_iter()
            .take(PLACEMENTS_COMPARED)
            .filter_map(|placement| self.trim(&eliminations, placement))
            .min_by_key(Derivation::difficulty)
    }

    /// The placements of the first technique that finds any, easiest to see first.
    fn placements(&self, wanted: Option<Spot>) -> Vec<Placement> {
        for technique in self.techniques {
            let Method::Place { find, .. } = technique.method else { continue };
            let mut placements = find(&self.candidates);
            placements.retain(|placement| wanted.is_none_or(|spot| spot == placement.pile.spot));
            if !placements.is_empty() {
                placements.sort_by_cached_key(|placement| self.rank(placement));
                return placements;
            }
        }
        Vec::new()
    }

    /// Lower is easier to see.
    fn rank(&self, &Placement { need, pile, .. }: &Placement) -> impl Ord + use<> {
        let (x, y) = self.candidates.xy(pile.spot.centre);
        let distance = x.abs_diff(self.focus.0) + y.abs_diff(self.focus.1);
        // A cell that sticks out of the stain is easier to check than one inside it.
        let neighbours = self.candidates.neighbours(need.cell);
        let inked = neighbours.into_iter().filter(|&cell| self.candidates.ink(cell) > 0).count();
        (need.option_count(), inked, distance, need.ink)
    }

    /// Applies the eliminations of the first technique that finds any.
    fn eliminate(&mut self) -> Vec<Applied> {
        let mut sweep = Sweep::new(&mut self.candidates, self.meter);
        for technique in self.techniques {
            let Method::Eliminate(run) = technique.method else { continue };
            run(&mut sweep);
            if !sweep.applied.is_empty() {
                break;
            }
        }
        sweep.applied
    }

    /// Keeps only the eliminations that a placement cannot do without. Going from the last to the
    /// first, each is left out if those kept after it, and the placement, still hold.
    fn trim(&mut self, eliminations: &[Applied], placement: Placement) -> Option<Derivation> {
        let start = self.candidates.checkpoint();
        for applied in eliminations {
            applied.elimination.apply(&mut self.candidates);
        }
        let mut kept = Derivation { support: Vec::new(), placement };
        for Applied { before, elimination } in eliminations.iter().rev() {
            if !self.meter.spend(1 + kept.support.len() as u64) {
                self.candidates.undo(start);
                return None;
            }
            self.candidates.undo(*before);
            match self.recheck(&kept) {
                Some(without) if without.difficulty() <= kept.difficulty() => kept = without,
                _ => kept.support.insert(0, Rc::clone(elimination)),
            }
        }
        self.candidates.undo(start);
        Some(kept)
    }

    /// Derives the same drops afresh from the spots now open, and leaves those as they were.
    fn recheck(&mut self, derivation: &Derivation) -> Option<Derivation> {
        let start = self.candidates.checkpoint();
        let mut support = Vec::new();
        for elimination in &derivation.support {
            if let Some(elimination) = Rc::clone(elimination).recheck(&mut self.candidates)
                && elimination.apply(&mut self.candidates)
            {
                support.push(elimination);
            }
        }
        let placement = self.recheck_placement(&derivation.placement);
        self.candidates.undo(start);
        Some(Derivation { support, placement: placement? })
    }

    /// The first placement that follows from the same cells. With more spots open or fewer, it may
    /// take another technique.
    fn recheck_placement(&self, earlier: &Placement) -> Option<Placement> {
        let mut needs = self.candidates.needs(earlier.need.cell);
        let need = needs.find(|need| need.lighter == earlier.need.lighter)?;
        self.techniques.iter().find_map(|technique| match technique.method {
            Method::Place { check, .. } => check(&self.candidates, need, earlier.second_cell),
            Method::Eliminate(_) | Method::Elsewhere => None,
        })
    }

    pub fn apply(&mut self, derivation: &Derivation) {
        for elimination in &derivation.support {
            elimination.apply(&mut self.candidates);
        }
        self.difficulty += derivation.difficulty();
        self.place(derivation.placement.pile);
    }

    /// Applies a derivation, and puts its steps into words. The last one places drops.
    fn apply_and_describe(&mut self, derivation: &Derivation) -> Vec<Step> {
        let mut steps = Vec::new();
        for elimination in &derivation.support {
            steps.extend(Step::ruling_out(&mut self.candidates, elimination.as_ref()));
            elimination.apply(&mut self.candidates);
        }
        steps.push(Step::placing(&self.candidates, &derivation.placement));
        self.difficulty += derivation.difficulty();
        self.place(derivation.placement.pile);
        steps
    }

    /// Places the topmost drops of a solution that are not yet down. It must hold all that are.
    pub fn reveal(&mut self, solution: &KnownSolution) -> Step {
        let candidates = &self.candidates;
        let spots = solution.0.iter().map(|&(drop, copies)| (candidates.spot(drop), copies));
        let pile = spots
            .filter(|&(spot, _)| candidates.is_open(spot))
            .map(|(spot, copies)| Pile { spot, copies: copies - candidates.placed_on(spot) })
            .find(|pile| pile.copies > 0)
            .expect("an unfinished board lacks a drop");
        let step = Step::revealing(candidates, pile);
        self.is_ungraded = true;
        self.place(pile);
        step
    }

    fn place(&mut self, pile: Pile) {
        let fits = self.candidates.place(pile);
        assert!(fits, "a step holds in every solution, and the board has one");
        self.focus = self.candidates.xy(pile.spot.centre);
    }
}
