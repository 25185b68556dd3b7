//! One iteration of IDA*, on as many threads as are free.
//!
//! The answer is always the first solution in the order of [`Move::ALL`], so it depends neither on
//! the threads nor on the tables.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::{self, Scope};

use super::threads::{Busy, Crew};
use crate::search::Meter;
use crate::slide::Move;

/// The nodes between two looks at the clock.
const NODES_PER_CHECK: u64 = 2048;

/// A branch of about this many nodes keeps the batches full and is worth a thread's start.
const BRANCH_NODES: u64 = 10_000;
const MAX_BRANCHES: u64 = 4096;

/// The paths from one board, with an estimate that each move changes by exactly one.
pub trait Tree: Sync {
    /// No more than the board's distance from the goal, of the same parity, and 0 only there.
    fn estimate(&self) -> u32;

    /// Goes in order through the paths whose length and estimate stay within the bound.
    fn visit(&self, visit: Visit) -> ControlFlow<()>;
}

pub struct Visit<'a, 'b> {
    /// At least the tree's estimate.
    pub bound: u32,
    /// The moves that every path starts with.
    pub prefix: &'a [Move],
    /// The length at which a path is handed to `leaf`. If it is the bound, they are solutions.
    pub depth: usize,
    pub leaf: &'a mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
    pub pace: &'a mut Pace<'b>,
}

/// Counts one thread's nodes, and tells it when to stop.
pub struct Pace<'a> {
    iteration: &'a Iteration<'a>,
    /// The branch being searched.
    branch: usize,
    uncounted: u64,
}

impl Pace<'_> {
    #[inline]
    pub fn count(&mut self, nodes: u64) -> ControlFlow<()> {
        self.uncounted += nodes;
        if self.uncounted < NODES_PER_CHECK {
            return Continue(());
        }
        let Iteration { meter, outdated, solved, .. } = self.iteration;
        let allowed = meter.spend(std::mem::take(&mut self.uncounted)) && !outdated();
        if allowed && self.branch < solved.load(Relaxed) { Continue(()) } else { Break(()) }
    }
}

impl Drop for Pace<'_> {
    fn drop(&mut self) {
        self.iteration.meter.spend(self.uncounted);
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved(Vec<Move>),
    /// There is no solution as short as the bound.
    TooShort,
    Stopped,
}

/// Looks for a solution of `bound` moves, given that none is shorter, in about `expected` nodes.
/// It stops when the budget runs out, or the tree is `outdated`.
pub fn iterate(
    tree: &dyn Tree,
    bound: u32,
    expected: u64,
    meter: &Meter,
    crew: &Crew,
    outdated: &(dyn Fn() -> bool + Sync),
) -> Outcome {
    let mut iteration = Iteration {
        tree,
        bound,
        meter,
        crew,
        outdated,
        branches: vec![Vec::new()],
        next: AtomicUsize::new(0),
        solved: AtomicUsize::new(usize::MAX),
        solution: Mutex::new(None),
        cut_short: AtomicBool::new(false),
    };
    // Under a node budget the count must repeat, which rules out a race.
    if meter.threads() > 1 && meter.nodes_left().is_none() {
        let wanted = (expected / BRANCH_NODES).min(MAX_BRANCHES) as usize;
        let Some(branches) = iteration.split(wanted) else { return Outcome::Stopped };
        iteration.branches = branches;
    }
    thread::scope(|scope| iteration.lead(scope));
    match iteration.solution.into_inner().expect("no thread panics") {
        Some(moves) => Outcome::Solved(moves),
        None if iteration.cut_short.into_inner() => Outcome::Stopped,
        None => Outcome::TooShort,
    }
}

struct Iteration<'a> {
    tree: &'a dyn Tree,
    bound: u32,
    meter: &'a Meter<'a>,
    crew: &'a Crew,
    outdated: &'a (dyn Fn() -> bool + Sync),
    /// The first moves of each, in order.
    branches: Vec<Vec<Move>>,
    next: AtomicUsize,
    /// The branch that `solution` came from.
    solved: AtomicUsize,
    solution: Mutex<Option<Vec<Move>>>,
    cut_short: AtomicBool,
}

impl Iteration<'_> {
    fn pace(&self, branch: usize) -> Pace<'_> {
        Pace { iteration: self, branch, uncounted: 0 }
    }

    /// The paths to the first depth that has `wanted` of them, or to a fair depth.
    fn split(&self, wanted: usize) -> Option<Vec<Vec<Move>>> {
        const MAX_DEPTH: u32 = 40;
        let mut pace = self.pace(0);
        let mut branches = vec![Vec::new()];
        for depth in (2..=self.bound.min(MAX_DEPTH) as usize).step_by(2) {
            if branches.len() >= wanted {
                break;
            }
            branches.clear();
            let leaf = &mut |path| {
                branches.push(path);
                Continue(())
            };
            let visit = Visit { bound: self.bound, prefix: &[], depth, leaf, pace: &mut pace };
            self.tree.visit(visit).continue_value()?;
        }
        Some(branches)
    }

    /// Searches branches, and before each takes on any thread that has become idle.
    fn lead<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        while let Some(branch) = self.take_branch() {
            for busy in (branch + 1..self.branches.len()).map_while(|_| self.crew.borrow()) {
                // A thread that cannot be started leaves its branches to the others.
                drop(thread::Builder::new().spawn_scoped(scope, move || self.help(busy)));
            }
            self.search(branch);
        }
    }

    fn help(&self, _busy: Busy) {
        while !self.crew.is_overcommitted()
            && let Some(branch) = self.take_branch()
        {
            self.search(branch);
        }
    }

    fn take_branch(&self) -> Option<usize> {
        let branch = self.next.fetch_add(1, Relaxed);
        let end = self.branches.len().min(self.solved.load(Relaxed));
        (branch < end && !self.cut_short.load(Relaxed)).then_some(branch)
    }

    fn search(&self, branch: usize) {
        let leaf = &mut |moves| {
            let mut solution = self.solution.lock().expect("no thread panics");
            if branch < self.solved.fetch_min(branch, Relaxed) {
                *solution = Some(moves);
            }
            Break(())
        };
        let (bound, prefix, pace) = (self.bound, &self.branches[branch], &mut self.pace(branch));
        let stopped = self.tree.visit(Visit { bound, prefix, depth: bound as usize, leaf, pace });
        // Branches can be too small to reach a check of their own.
        let stopped = stopped.is_break() || (self.branches.len() > 1 && self.meter.exhausted());
        if stopped && branch < self.solved.load(Relaxed) {
            self.cut_short.store(true, Relaxed);
        }
    }
}
