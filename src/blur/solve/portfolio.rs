//! Three searches that take turns, each good where the others are weak.
//!
//! The tree settles sparse boards, and alone can finish a proof. Beliefs find the solution of a
//! tangled board that has few. The walk finds one on a crowded board that has many.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::belief::Beliefs;
use super::lattice;
use super::model::Model;
use super::relax::Relaxation;
use super::tree::{Progress, Tree};
use super::walk::Walk;
use super::window::Window;
use crate::blur::InkDrop;
use crate::blur::cloth::Cloth;
use crate::search::Meter;

/// Spots, and how many drops lie on each.
pub(super) type Piles = Vec<(InkDrop, u32)>;

/// With fewer unknowns than this, the tree has a fair hope of finishing a hard proof.
const SMALL: u64 = 300;
/// Turns grow to about this many nodes for each share.
const LONGEST_TURN: u64 = 100_000;
/// The most solutions that the walk remembers, which bounds its memory.
const REMEMBERED: usize = 400_000;

pub(super) enum Verdict {
    Found(Piles),
    Impossible,
    GaveUp,
}

pub(super) struct Portfolio<'a> {
    cloth: &'a Cloth,
    /// Cut when first needed. They are kept outside, so that `beliefs` can borrow them.
    windows: &'a OnceCell<Vec<Window>>,
    tree: Tree,
    /// How many solutions the tree has found since it last started over.
    leaves: u64,
    /// Set once the relaxation has had its first turn. From then on the tree uses it.
    relaxation: Option<Relaxation<'a>>,
    beliefs: Option<Beliefs<'a>>,
    /// A signed answer for the walk to start from.
    start: Option<Vec<i64>>,
    walk: Option<Walk>,
}

impl<'a> Portfolio<'a> {
    pub fn new(cloth: &'a Cloth, windows: &'a OnceCell<Vec<Window>>) -> Self {
        let tree = Tree::new(Model::new(cloth));
        Self {
            cloth,
            windows,
            tree,
            leaves: 0,
            relaxation: None,
            beliefs: None,
            start: None,
            walk: None,
        }
    }

    pub fn solve(&mut self, meter: &Meter) -> Verdict {
        let unknowns = self.tree.model().spots().len() as u64;
        let crowding = self.cloth.drops_left() as f32 / unknowns as f32;
        let head_start = if crowding < 0.5 { 3 } else { 1 };
        if let Some(verdict) = self.search(meter, head_start * unknowns + 64) {
            return verdict;
        }
        if lattice::has_swaps(self.cloth.size()) {
            self.start = lattice::signed_answer(self.cloth.size(), &self.ink());
            if self.start.is_none() {
                return Verdict::Impossible;
            }
        }

        // The relaxation tells little about a crowded board, so there it waits its turn.
        let (relax_in, [tree, beliefs, walk]) = match crowding {
            ..0.28 => (0, [3, 11, 2]),
            ..0.42 => (0, [1, 8, 7]),
            ..0.62 => (2, [1, 5, 10]),
            ..1.0 => (2, [1, 3, 12]),
            _ => (2, [1, 1, 14]),
        };
        let mut nodes = 2 * unknowns + 16;
        for round in (0..).take_while(|_| !meter.exhausted()) {
            // The longer a small board resists the others, the likelier that it has no solution.
            let tree = if unknowns < SMALL { tree + 2 * round } else { tree };
            let verdict = (round == relax_in)
                .then(|| self.relax(meter))
                .flatten()
                .or_else(|| (walk > beliefs).then(|| self.wander(meter, walk * nodes))?)
                .or_else(|| self.believe(meter, beliefs * nodes))
                .or_else(|| (walk <= beliefs).then(|| self.wander(meter, walk * nodes))?)
                .or_else(|| self.search(meter, tree * nodes));
            if let Some(verdict) = verdict {
                return verdict;
            }
            nodes = (nodes + nodes / 2).min(LONGEST_TURN);
        }
        Verdict::GaveUp
    }

    /// After a solution, how many there are at least, and whether that is all of them.
    pub fn count(&mut self, solution: &Piles, meter: &Meter) -> (u64, bool) {
        let unknowns = self.tree.model().spots().len() as u64;
        if self.leaves > 0 {
            if self.count_leaves(meter, 8 * unknowns + 256) {
                return (self.leaves, true);
            }
            // It has passed over solutions, so it cannot start again from where it is.
            self.tree = Tree::new(Model::new(self.cloth));
        }
        let before = std::mem::take(&mut self.leaves).max(1);
        let piles: HashMap<_, _> = solution.iter().copied().collect();
        let copies = |&spot| piles.get(&self.cloth.drop_at(spot)).map_or(0, |&n| n as i32);
        self.tree.follow(self.tree.model().spots().iter().map(copies).collect());
        let feasible = self.relaxation().tighten(self.tree.restart(), meter);
        debug_assert!(feasible.is_ok());

        // Solutions with different hashes differ, so a clash can only make the count too low.
        let mut walked = HashSet::new();
        let drops = self.cloth.drops_left();
        while !meter.exhausted() {
            if self.count_leaves(meter, 100_000) {
                return (self.leaves, true);
            }
            let Some(walk) = self.walk.as_mut() else { continue };
            if walked.is_empty() {
                walk.jump_to(solution, drops);
            }
            let turn = meter.phase(1.0, Some(30_000));
            while walked.len() < REMEMBERED && !turn.exhausted() && walk.next(&turn) {
                let piles: Piles = walk.piles().collect();
                turn.spend(piles.len() as u64 / 16);
                walked.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(piles));
            }
        }
        (before.max(self.leaves).max(walked.len() as u64), false)
    }

    /// Says whether the tree has found every solution.
    fn count_leaves(&mut self, meter: &Meter, nodes: u64) -> bool {
        let turn = meter.phase(1.0, Some(nodes));
        loop {
            match self.tree.next(self.relaxation, &turn) {
                Progress::Found => self.leaves += 1,
                Progress::Finished => return true,
                Progress::Paused => return false,
            }
        }
    }

    fn search(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        match self.tree.next(self.relaxation, &meter.phase(1.0, Some(nodes))) {
            Progress::Found => {
                self.leaves = 1;
                let counts = self.tree.model().bounds().iter().map(|&[count, _]| count);
                Some(Verdict::Found(self.piles(counts)))
            }
            Progress::Finished => Some(Verdict::Impossible),
            Progress::Paused => None,
        }
    }

    fn relax(&mut self, meter: &Meter) -> Option<Verdict> {
        if self.relaxation().tighten(self.tree.restart(), meter).is_err() {
            return Some(Verdict::Impossible);
        }
        self.beliefs = None;
        self.search(meter, self.tree.model().spots().len() as u64)
    }

    fn believe(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        let (cloth, windows) = (self.cloth, self.windows());
        let beliefs =
            self.beliefs.get_or_insert_with(|| Beliefs::new(cloth, windows, self.tree.restart()));
        if !beliefs.next(&meter.phase(1.0, Some(nodes))) {
            if let Some(walk) = &mut self.walk {
                let drops = self.tree.model().spots().iter().map(|&spot| cloth.drop_at(spot));
                walk.expect(drops.zip(beliefs.averages()));
            }
            return None;
        }
        let guess = beliefs.guess();
        let excess = guess.iter().sum::<i32>() - cloth.drops_left() as i32;
        beliefs.start_over(if excess > 0 { 0.8 } else { 1.25 });
        let piles = self.piles(guess.iter().copied());
        if excess == 0 {
            return Some(Verdict::Found(piles));
        }
        // The ink is right, so a few swaps may put the number of drops right too.
        self.tree.follow(guess);
        self.walk(meter)?.jump_to(&piles, cloth.drops_left());
        self.wander(meter, nodes / 4)
    }

    fn wander(&mut self, meter: &Meter, nodes: u64) -> Option<Verdict> {
        let walk = self.walk(meter)?;
        walk.next(&meter.phase(1.0, Some(nodes))).then(|| Verdict::Found(walk.piles().collect()))
    }

    fn walk(&mut self, meter: &Meter) -> Option<&mut Walk> {
        if let Some(start) = self.start.take() {
            self.walk = Walk::new(self.cloth.size(), self.cloth.drops_left(), start, meter);
        }
        self.walk.as_mut()
    }

    fn relaxation(&mut self) -> Relaxation<'a> {
        *self.relaxation.insert(Relaxation { cloth: self.cloth, windows: self.windows() })
    }

    fn windows(&self) -> &'a [Window] {
        self.windows.get_or_init(|| Window::cover(self.cloth, self.tree.model().spots()))
    }

    fn piles(&self, counts: impl Iterator<Item = i32>) -> Piles {
        let spots = self.tree.model().spots().iter().zip(counts).filter(|&(_, count)| count > 0);
        spots.map(|(&spot, count)| (self.cloth.drop_at(spot), count as u32)).collect()
    }

    /// The ink left, in reading order.
    fn ink(&self) -> Vec<i64> {
        let size = self.cloth.size();
        let at = |(x, y)| i64::from(self.cloth.ink(self.cloth.cell(x, y)));
        (0..size.cells()).map(|cell| at(size.xy(cell))).collect()
    }
}
