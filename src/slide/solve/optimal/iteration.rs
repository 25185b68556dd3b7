//! One iteration of IDA*, on as many threads as are free.
//!
//! The answer is always the first solution in the order of [`Move::ALL`], so it depends neither on
//! the threads nor on the tables.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Scope};

use super::threads::{BusyThread, IdleThreads};
use crate::search::Meter;
use crate::slide::Move;

/// The nodes between two checks of the budget.
const NODES_PER_CHECK: u64 = 2048;

/// A branch of about this many nodes keeps the batches full and is worth a thread's start.
pub const BRANCH_NODES: u64 = 10_000;
const MAX_BRANCHES: u64 = 4096;

/// A tree that is still narrow at this depth is not worth splitting further.
const MAX_SPLIT_DEPTH: u32 = 40;

/// The paths from one board. Lengths and depths are in the tree's own metric.
pub trait SearchTree: Sync {
    /// A lower bound on the board's distance from the goal. It is 0 only at the goal, and in
    /// single-tile moves it has the distance's parity.
    fn estimate(&self) -> u32;

    /// Whether a visit ends at any solution that is one iteration shorter than its bound.
    fn finds_shorter(&self) -> bool {
        false
    }

    /// About how many nodes a branch should have.
    fn branch_nodes(&self) -> u64 {
        BRANCH_NODES
    }

    /// Visits, in order, the paths whose length plus estimate stays within the bound.
    fn visit(&self, visit: Visit) -> ControlFlow<()>;
}

/// The arguments of [`SearchTree::visit`].
pub struct Visit<'a, 'b> {
    /// At least the tree's estimate.
    pub bound: u32,
    /// The moves that every path starts with.
    pub prefix: &'a [Move],
    /// The length at which a path is handed to `leaf`. If it is the bound, they are solutions.
    pub depth: usize,
    pub leaf: &'a mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
    pub counter: &'a mut NodeCounter<'b>,
}

/// Counts one thread's nodes, and tells it when to stop.
pub struct NodeCounter<'a> {
    iteration: &'a Iteration<'a>,
    /// The branch being searched.
    branch: usize,
    uncounted: u64,
}

impl NodeCounter<'_> {
    #[inline]
    pub fn count(&mut self, nodes: u64) -> ControlFlow<()> {
        self.uncounted += nodes;
        if self.uncounted < NODES_PER_CHECK {
            return Continue(());
        }
        let Iteration { meter, outdated, ending_branch, .. } = self.iteration;
        let allowed = meter.spend(std::mem::take(&mut self.uncounted)) && !outdated();
        if allowed && self.branch < ending_branch.load(Relaxed) { Continue(()) } else { Break(()) }
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.iteration.meter.spend(self.uncounted);
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum IterationResult {
    Solved(Vec<Move>),
    /// There is no solution as short as the bound.
    TooShort,
    Stopped,
}

/// Looks for a solution of `bound` moves, given that none is shorter, in about `expected` nodes.
/// It stops when the budget runs out, or the tree is `outdated`.
pub fn iterate(
    tree: &dyn SearchTree,
    bound: u32,
    expected: u64,
    meter: &Meter,
    idle_threads: &IdleThreads,
    outdated: &(dyn Fn() -> bool + Sync),
) -> IterationResult {
    let mut iteration = Iteration::new(tree, bound, meter, idle_threads, outdated);
    // Under a node budget the node count must repeat, so the search stays on one thread.
    if meter.threads() > 1 && meter.nodes_left().is_none() {
        let wanted = (expected / tree.branch_nodes()).min(MAX_BRANCHES) as usize;
        let Some(branches) = iteration.split(wanted) else { return IterationResult::Stopped };
        iteration.branches = branches;
    }
    thread::scope(|scope| iteration.search_all(scope));
    iteration.ending.into_inner().expect("no thread panics")
}

/// Calls `on_solution` with every solution of `bound` moves, in order and on this thread. It breaks
/// if that does, or if the budget runs out.
pub fn for_each_solution(
    tree: &dyn SearchTree,
    bound: u32,
    meter: &Meter,
    on_solution: &mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let idle_threads = IdleThreads::new(0);
    let iteration = Iteration::new(tree, bound, meter, &idle_threads, &|| false);
    let counter = &mut iteration.counter(0);
    tree.visit(Visit { bound, prefix: &[], depth: bound as usize, leaf: on_solution, counter })
}

struct Iteration<'a> {
    tree: &'a dyn SearchTree,
    bound: u32,
    meter: &'a Meter<'a>,
    idle_threads: &'a IdleThreads,
    outdated: &'a (dyn Fn() -> bool + Sync),
    /// The first moves of each branch, in order.
    branches: Vec<Vec<Move>>,
    next_branch: AtomicUsize,
    /// The first branch that was solved or stopped, and which of those it was. A solution in a later
    /// branch does not count, as a stopped one may hold an earlier solution.
    ending_branch: AtomicUsize,
    ending: Mutex<IterationResult>,
}

impl<'a> Iteration<'a> {
    fn new(
        tree: &'a dyn SearchTree,
        bound: u32,
        meter: &'a Meter<'a>,
        idle_threads: &'a IdleThreads,
        outdated: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            tree,
            bound,
            meter,
            idle_threads,
            outdated,
            branches: vec![Vec::new()],
            next_branch: AtomicUsize::new(0),
            ending_branch: AtomicUsize::new(usize::MAX),
            ending: Mutex::new(IterationResult::TooShort),
        }
    }

    fn end_at(&self, branch: usize, result: IterationResult) {
        let mut ending = self.ending.lock().expect("no thread panics");
        if branch < self.ending_branch.fetch_min(branch, Relaxed) {
            *ending = result;
        }
    }

    fn counter(&self, branch: usize) -> NodeCounter<'_> {
        NodeCounter { iteration: self, branch, uncounted: 0 }
    }

    /// The paths to the first depth that has `wanted` of them, or to [`MAX_SPLIT_DEPTH`]. `None` if
    /// the search must stop.
    fn split(&self, wanted: usize) -> Option<Vec<Vec<Move>>> {
        let mut counter = self.counter(0);
        let mut branches = vec![Vec::new()];
        for depth in (2..=self.bound.min(MAX_SPLIT_DEPTH) as usize).step_by(2) {
            if branches.len() >= wanted {
                break;
            }
            branches.clear();
            let leaf = &mut |path| {
                branches.push(path);
                Continue(())
            };
            let visit =
                Visit { bound: self.bound, prefix: &[], depth, leaf, counter: &mut counter };
            self.tree.visit(visit).continue_value()?;
        }
        Some(branches)
    }

    /// Searches branches on the caller's thread. Before each, it starts a helper for any idle
    /// thread.
    fn search_all<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        while let Some(branch) = self.take_branch() {
            for busy in (branch + 1..self.branches.len()).map_while(|_| self.idle_threads.borrow())
            {
                let helper = move || self.search_as_helper(busy);
                // If a thread cannot be started, the others take its branches.
                drop(thread::Builder::new().spawn_scoped(scope, helper));
            }
            self.search_branch(branch);
        }
    }

    /// Searches branches on a borrowed thread, until none is left.
    fn search_as_helper(&self, _busy: BusyThread) {
        while let Some(branch) = self.take_branch() {
            self.search_branch(branch);
        }
    }

    fn take_branch(&self) -> Option<usize> {
        let branch = self.next_branch.fetch_add(1, Relaxed);
        let end = self.branches.len().min(self.ending_branch.load(Relaxed));
        (branch < end).then_some(branch)
    }

    fn search_branch(&self, branch: usize) {
        let leaf = &mut |moves| {
            self.end_at(branch, IterationResult::Solved(moves));
            Break(())
        };
        let bound = self.bound;
        let prefix = &self.branches[branch];
        let counter = &mut self.counter(branch);
        let stopped =
            self.tree.visit(Visit { bound, prefix, depth: bound as usize, leaf, counter });
        // Branches can be too small to reach a check of their own.
        if stopped.is_break() || (self.branches.len() > 1 && self.meter.exhausted()) {
            self.end_at(branch, IterationResult::Stopped);
        }
    }
}
