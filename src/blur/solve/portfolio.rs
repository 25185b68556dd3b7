//! Three searches that take turns, each good where the others are weak.
//!
//! The tree search solves thin stains, and is the only one that can finish a proof. Beliefs find
//! the solution of a dense board that has few. Local search finds one on a crowded board that has
//! many. The shares and lengths of the turns are tuning values, which `benches/blur.rs` measures.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::belief::Beliefs;
use super::lattice;
use super::local_search::LocalSearch;
use super::model::Model;
use super::relax::Relaxation;
use super::tree::{Tree, TreeStatus};
use super::window::Window;
use crate::blur::InkDrop;
use crate::blur::candidates::Candidates;
use crate::search::Meter;

/// Spots, and how many drops lie on each.
pub(super) type Piles = Vec<(InkDrop, u32)>;

/// With fewer unknowns than this, the tree has a fair hope of finishing a hard proof.
const FEW_UNKNOWNS: u64 = 300;
/// With this many drops for each spot, and this many unknowns, the tree gets no head start.
const CROWDED: f32 = 0.62;
const CROWDED_UNKNOWNS: u64 = 100;
/// Turns grow to about this many nodes for each share.
const LONGEST_TURN: u64 = 100_000;
/// The most solutions that are remembered while counting, which bounds the memory used.
const MAX_REMEMBERED: usize = 400_000;

/// The nodes in a turn of the tree, and of the local search, while counting solutions.
const TREE_COUNTING_TURN: u64 = 100_000;
const LOCAL_COUNTING_TURN: u64 = 30_000;
/// Hashing this many piles counts as one node of the budget.
const PILES_PER_NODE: u64 = 16;
/// After a guess with too many drops or too few, the beliefs expect this many times as many.
const EXPECT_FEWER: f32 = 0.8;
const EXPECT_MORE: f32 = 1.25;

/// How the searches share a round.
struct Schedule {
    /// The round that starts with the relaxation. It tells little about a crowded board, so there
    /// it comes late.
    relaxation_round: u64,
    tree: u64,
    beliefs: u64,
    local_search: u64,
}

impl Schedule {
    fn new(drops_per_spot: f32) -> Self {
        let (relaxation_round, [tree, beliefs, local_search]) = match drops_per_spot {
            ..0.28 => (0, [3, 11, 2]),
            ..0.42 => (0, [1, 8, 7]),
            ..CROWDED => (0, [1, 5, 10]),
            ..1.0 => (2, [1, 3, 12]),
            _ => (2, [1, 1, 14]),
        };
        Self { relaxation_round, tree, beliefs, local_search }
    }
}

pub(super) enum Verdict {
    Found(Piles),
    Impossible,
    GaveUp,
}

pub(super) struct Portfolio<'a> {
    candidates: &'a Candidates,
    /// Made when first needed. They are kept outside, so that `beliefs` can borrow them.
    windows: &'a OnceCell<Vec<Window>>,
    tree: Tree,
    /// How many solutions the tree has found since it last started over.
    tree_solutions: u64,
    /// Set once the relaxation has had its first turn. From then on the tree uses it.
    relaxation: Option<Relaxation<'a>>,
    beliefs: Option<Beliefs<'a>>,
    /// A signed answer for the local search to start from.
    signed_answer: Option<Vec<i64>>,
    local_search: Option<LocalSearch>,
}

impl<'a> Portfolio<'a> {
    pub fn new(candidates: &'a Candidates, windows: &'a OnceCell<Vec<Window>>) -> Self {
        let tree = Tree::new(Model::new(candidates));
        Self {
            candidates,
            windows,
            tree,
            tree_solutions: 0,
            relaxation: None,
            beliefs: None,
            signed_answer: None,
            local_search: None,
        }
    }

    pub fn solve(&mut self, meter: &Meter) -> Verdict {
        let unknowns = self.tree.model().spots().len() as u64;
        let drops_per_spot = self.candidates.drops_left() as f32 / unknowns as f32;
        // The tree alone solves most boards in a few nodes for each unknown, thin stains above all.
        let head_start = if drops_per_spot < 0.5 { 3 } else { 1 };
        let is_crowded = drops_per_spot >= CROWDED && unknowns >= CROWDED_UNKNOWNS;
        if (!is_crowded || self.candidates.has_faded_cells())
            && let Some(verdict) = self.run_tree(meter, head_start * unknowns + 64)
        {
            return verdict;
        }
        if self.candidates.has_faded_cells() {
            // Swaps and beliefs start from the whole of the ink.
            let verdict = self.run_relaxation(meter).or_else(|| self.run_tree(meter, u64::MAX));
            return verdict.unwrap_or(Verdict::GaveUp);
        }
        if lattice::has_swaps(self.candidates.size()) {
            self.signed_answer = lattice::signed_answer(self.candidates.size(), &self.ink());
            if self.signed_answer.is_none() {
                return Verdict::Impossible;
            }
        }

        let mut schedule = Schedule::new(drops_per_spot);
        let mut nodes = 2 * unknowns + 16;
        for round in (0..).take_while(|_| !meter.exhausted()) {
            if round == schedule.relaxation_round
                && let Some(verdict) = self.run_relaxation(meter)
            {
                return verdict;
            }
            if let Some(verdict) = self.run_round(meter, &schedule, nodes) {
                return verdict;
            }
            nodes = (nodes + nodes / 2).min(LONGEST_TURN);
            // The longer a small board goes unsolved, the likelier that it needs the tree's proof.
            if unknowns < FEW_UNKNOWNS {
                schedule.tree += 2;
            }
        }
        Verdict::GaveUp
    }

    /// Gives each search `nodes` for each of its shares. The tree goes last, and of the other two
    /// the one with more shares goes first.
    fn run_round(&mut self, meter: &Meter, schedule: &Schedule, nodes: u64) -> Option<Verdict> {
        let local_nodes = schedule.local_search * nodes;
        let belief_nodes = schedule.beliefs * nodes;
        let verdict = if local_nodes > belief_nodes {
            self.run_local_search(meter, local_nodes)
                .or_else(|| self.run_beliefs(meter, belief_nodes))
        } else {
            self.run_beliefs(meter, belief_nodes)
                .or_else(|| self.run_local_search(meter, local_nodes))
        };
        verdict.or_else(|| self.run_tree(meter, schedule.tree * nodes))
    }

    /// After a solution, how many there are at least, and whether that is all of them.
    pub fn count(&mut self, solution: &Piles, meter: &Meter) -> (u64, bool) {
        let unknowns = self.tree.model().spots().len() as u64;
        if self.tree_solutions > 0 {
            // The tree found the solution, so a little more of the same search often finishes.
            if self.count_in_tree(meter, 8 * unknowns + 256) {
                return (self.tree_solutions, true);
            }
            // A tree that has found a solution cannot be restarted, so make a new one.
            self.tree = Tree::new(Model::new(self.candidates));
        }
        let before = std::mem::take(&mut self.tree_solutions).max(1);
        self.prefer(solution);
        let feasible = self.relaxation().tighten(self.tree.restart(), meter);
        debug_assert!(feasible.is_ok());

        // Solutions with different hashes differ, so a clash can only make the count too low.
        let mut seen = HashSet::new();
        let drops = self.candidates.drops_left();
        while !meter.exhausted() {
            if self.count_in_tree(meter, TREE_COUNTING_TURN) {
                return (self.tree_solutions, true);
            }
            let Some(local_search) = self.local_search.as_mut() else { continue };
            if seen.is_empty() {
                local_search.jump_to(solution, drops);
            }
            let turn = meter.phase(1.0, Some(LOCAL_COUNTING_TURN));
            while seen.len() < MAX_REMEMBERED && !turn.exhausted() && local_search.next(&turn) {
                let piles: Piles = local_search.piles().collect();
                turn.spend(piles.len() as u64 / PILES_PER_NODE);
                seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(piles));
            }
        }
        (before.max(self.tree_solutions).max(seen.len() as u64), false)
    }

    /// The first solution that `is_wanted`, by the tree alone. It tries those like `near` first.
    pub fn find(
        &mut self,
        near: &Piles,
        is_wanted: impl Fn(&Piles) -> bool,
        meter: &Meter,
    ) -> Verdict {
        self.prefer(near);
        if self.relaxation().tighten(self.tree.restart(), meter).is_err() {
            return Verdict::Impossible;
        }
        loop {
            match self.run_tree(meter, u64::MAX) {
                Some(Verdict::Found(piles)) if !is_wanted(&piles) => {}
                verdict => return verdict.unwrap_or(Verdict::GaveUp),
            }
        }
    }

    fn prefer(&mut self, solution: &Piles) {
        let piles: HashMap<_, _> = solution.iter().copied().collect();
        let copies = |&spot| piles.get(&self.candidates.drop_at(spot)).map_or(0, |&n| n as i32);
        self.tree.prefer(self.tree.model().spots().iter().map(copies).collect());
    }

    /// Counts more solutions, and says whether the tree has found every solution.
    fn count_in_tree(&mut self, meter: &Meter, nodes: u64) -> bool {
        let turn = meter.phase(1.0, Some(nodes));
        loop {
            match self.tree.next(self.relaxation, &turn) {
                TreeStatus::Found => self.tree_solutions += 1,
                TreeStatus::Finished => return true,
                TreeStatus::Paused => return false,
            }
        }
    }

    fn run_tree(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        match self.tree.next(self.relaxation, &meter.phase(1.0, Some(nodes))) {
            TreeStatus::Found => {
                self.tree_solutions = 1;
                let counts = self.tree.model().bounds().iter().map(|&[count, _]| count);
                Some(Verdict::Found(self.piles(counts)))
            }
            TreeStatus::Finished => Some(Verdict::Impossible),
            TreeStatus::Paused => None,
        }
    }

    fn run_relaxation(&mut self, meter: &Meter) -> Option<Verdict> {
        if self.relaxation().tighten(self.tree.restart(), meter).is_err() {
            return Some(Verdict::Impossible);
        }
        self.beliefs = None;
        self.run_tree(meter, self.tree.model().spots().len() as u64)
    }

    fn run_beliefs(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        let candidates = self.candidates;
        let windows = self.windows();
        let beliefs = self
            .beliefs
            .get_or_insert_with(|| Beliefs::new(candidates, windows, self.tree.restart()));
        if !beliefs.next(&meter.phase(1.0, Some(nodes))) {
            if let Some(local_search) = &mut self.local_search {
                let drops = self.tree.model().spots().iter().map(|&spot| candidates.drop_at(spot));
                local_search.set_expected_counts(drops.zip(beliefs.averages()));
            }
            return None;
        }
        let guess = beliefs.guess();
        let excess = guess.iter().sum::<i32>() - candidates.drops_left() as i32;
        beliefs.start_over(if excess > 0 { EXPECT_FEWER } else { EXPECT_MORE });
        let piles = self.piles(guess.iter().copied());
        if excess == 0 {
            return Some(Verdict::Found(piles));
        }
        // The ink is right, so a few swaps may put the number of drops right too.
        self.tree.prefer(guess);
        self.local_search(meter)?.jump_to(&piles, candidates.drops_left());
        self.run_local_search(meter, nodes / 4)
    }

    fn run_local_search(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        let local_search = self.local_search(meter)?;
        local_search
            .next(&meter.phase(1.0, Some(nodes)))
            .then(|| Verdict::Found(local_search.piles().collect()))
    }

    fn local_search(&mut self, meter: &Meter) -> Option<&mut LocalSearch> {
        if let Some(signed_answer) = self.signed_answer.take() {
            self.local_search = LocalSearch::new(
                self.candidates.size(),
                self.candidates.drops_left(),
                signed_answer,
                meter,
            );
        }
        self.local_search.as_mut()
    }

    fn relaxation(&mut self) -> Relaxation<'a> {
        *self.relaxation.insert(Relaxation { candidates: self.candidates, windows: self.windows() })
    }

    fn windows(&self) -> &'a [Window] {
        self.windows.get_or_init(|| Window::cover(self.candidates, self.tree.model().spots()))
    }

    fn piles(&self, counts: impl Iterator<Item = i32>) -> Piles {
        let spots = self.tree.model().spots().iter().zip(counts).filter(|&(_, count)| count > 0);
        spots.map(|(&spot, count)| (self.candidates.drop_at(spot), count as u32)).collect()
    }

    /// The ink left, in reading order.
    fn ink(&self) -> Vec<i64> {
        let size = self.candidates.size();
        let at = |(x, y)| i64::from(self.candidates.ink(self.candidates.cell(x, y)));
        (0..size.cells()).map(|cell| at(size.xy(cell))).collect()
    }
}
