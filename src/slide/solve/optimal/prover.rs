//! IDA*: deeper and deeper iterations, changing to larger tables when the search is long enough to
//! justify building them.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::build_policy::{LEVEL_GAIN, PastSearch};
use super::cache::{PdbCache, ShapeTables};
use super::iteration::{IterationResult, SearchTree, for_each_solution, iterate};
use super::level::{Shape, Tables, search_tree};
use super::pdb_tree::pdb_tree;
use super::pruner::Pruner;
use super::threads::IdleThreads;
use crate::platform::{NODES_PER_SECOND, SEARCH_SLOWDOWN};
use crate::search::Meter;
use crate::slide::symmetry::Symmetry;
use crate::slide::{Board, Move};

/// The bounds on how many times more nodes an iteration is expected to take than the last.
const MIN_GROWTH: f64 = 2.0;
const MAX_GROWTH: f64 = 9.0;

/// When the last iteration is known, its work is foreseen from at most this many iterations before,
/// and with at most this growth, which falls as a search deepens.
const MAX_LOOK_AHEAD: u32 = 4;
const LASTING_GROWTH: f64 = 5.0;

/// The growth with tables on boards two cells wide, where few moves are possible.
const NARROW_GROWTH: f64 = 1.6;

/// On other boards, the first tables gain this many times more than a later level does.
const FIRST_LEVEL_BONUS: u64 = 4;

/// The share of its time that a search may spend waiting for tables.
const MAX_WAIT_SHARE: f64 = 0.75;

/// What a search has shown.
#[derive(Debug, PartialEq, Eq)]
pub enum Proof {
    /// Of the shortest solutions, the first in an order that depends on the board's shape alone.
    Shortest(Vec<Move>),
    /// No solution is shorter than this.
    AtLeast(u32),
}

/// What a search shares with others that run at the same time.
#[derive(Clone, Copy)]
pub struct BatchContext<'a> {
    pub idle_threads: &'a IdleThreads,
    /// The boards of the same shape that are waiting to be solved.
    pub waiting: usize,
}

/// Finds shortest solutions for boards of one shape.
pub struct Prover<'a> {
    cache: &'a PdbCache,
    shape: Shape,
    pdbs: Arc<ShapeTables>,
    batch: BatchContext<'a>,
    /// Under a node budget the search must repeat exactly, whatever is in the cache. So it changes
    /// level by its own work alone, which these two record.
    own_level: usize,
    own_past_search: PastSearch,
}

/// How far the search of one board has got.
struct Deepening {
    /// No solution is shorter.
    bound: u32,
    /// The nodes of the last iteration at this level, and those expected of the next.
    last_nodes: u64,
    expected: u64,
    /// What the last iteration found, if it ran ahead of the one before. It may not be shortest.
    found_ahead: Option<Vec<Move>>,
}

impl Deepening {
    /// The nodes expected of the iteration at `limit`. With no limit it is two thirds of the next,
    /// as that may stop at a solution.
    fn last_iteration(&self, limit: u32, step: u32) -> u64 {
        if limit == u32::MAX || self.last_nodes == 0 {
            return self.expected / 3 * 2;
        }
        let growth = (self.expected as f64 / self.last_nodes as f64).min(LASTING_GROWTH);
        let iterations = ((limit - self.bound) / step).min(MAX_LOOK_AHEAD);
        (self.expected as f64 * growth.powi(iterations as i32)) as u64
    }
}

impl<'a> Prover<'a> {
    pub fn new(cache: &'a PdbCache, shape: Shape, batch: BatchContext<'a>) -> Self {
        Self {
            cache,
            shape,
            pdbs: cache.shape(shape),
            batch,
            own_level: 0,
            own_past_search: PastSearch::default(),
        }
    }

    /// Searches a solvable board, which is known to need `at_least` moves, for a solution of at
    /// most `limit`.
    pub fn prove(&mut self, board: &Board, at_least: u32, limit: u32, meter: &Meter) -> Proof {
        let symmetry = Symmetry::canonical(board.size(), board.home(0));
        let board = &symmetry.apply(board);
        let wait_meter = meter.phase(MAX_WAIT_SHARE, None);
        let mut state =
            Deepening { bound: at_least, last_nodes: 0, expected: 0, found_ahead: None };
        let mut level = self.level(meter);
        self.with_past_search(meter, |past_search| past_search.boards += 1);
        while state.bound <= limit && !meter.exhausted() {
            let tables = self.tables(level, meter);
            let tree = search_tree(tables.as_deref(), board, self.shape.metric);
            if let Some(moves) = self.deepen(&*tree, level, &mut state, limit, meter, &wait_meter) {
                return Proof::Shortest(symmetry.restore(&moves));
            }
            if state.bound > limit {
                break;
            }
            // The build that is waited for may need these tables' memory.
            drop(tree);
            drop(tables);
            if must_repeat(meter) {
                self.own_level = level + 1;
                self.own_past_search = PastSearch::default();
            } else if self.pdbs.is_building(level + 1) {
                self.cache.wait_for(&self.pdbs, level + 1, &wait_meter);
            }
            let previous = level;
            level = self.level(meter);
            if level > previous {
                state = Deepening { last_nodes: 0, expected: state.expected / LEVEL_GAIN, ..state };
            }
        }
        Proof::AtLeast(state.bound)
    }

    /// Calls `on_solution` with each solution of `length` moves, in order, given that none is shorter.
    /// It uses the best tables that are ready.
    pub fn for_each_shortest(
        &self,
        board: &Board,
        length: u32,
        meter: &Meter,
        on_solution: &mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let symmetry = Symmetry::canonical(board.size(), board.home(0));
        let board = &symmetry.apply(board);
        let tables = self.pdbs.tables(self.pdbs.best_level());
        let pruner;
        let tree = match tables.as_deref() {
            Some(Tables::Patterns(pdb_set)) => {
                pruner = Pruner::reversals_only(board.size());
                pdb_tree(pdb_set, &pruner, board)
            }
            tables => search_tree(tables, board, self.shape.metric),
        };
        for_each_solution(&*tree, length, meter, &mut |moves| on_solution(symmetry.restore(&moves)))
    }

    /// Estimates whether the budget is enough to raise the bound by `shortfall`, given that
    /// reaching it took `nodes` without tables.
    pub fn is_proof_likely(&self, shortfall: u32, nodes: u64, meter: &Meter) -> bool {
        let available = affordable_nodes(meter);
        let levels = self.pdbs.plans.iter().filter(|plan| plan.cost() < available / 2).count();
        let (growth, gain) = match levels {
            0 => (MAX_GROWTH, 1),
            _ if self.shape.size.width == 2 => (NARROW_GROWTH, LEVEL_GAIN.pow(levels as u32)),
            _ => (MAX_GROWTH, FIRST_LEVEL_BONUS * LEVEL_GAIN.pow(levels as u32)),
        };
        nodes as f64 * growth.powf(f64::from(shortfall) / 2.0 - 1.0) / gain as f64
            <= available as f64
    }

    /// Iterates until there is a solution, the limit or the budget is passed, or it is time for
    /// better tables.
    fn deepen(
        &mut self,
        tree: &dyn SearchTree,
        level: usize,
        state: &mut Deepening,
        limit: u32,
        meter: &Meter,
        wait_meter: &Meter,
    ) -> Option<Vec<Move>> {
        let (estimate, step) = (tree.estimate(), self.shape.metric.length_step());
        state.bound = estimate + state.bound.saturating_sub(estimate).next_multiple_of(step);
        loop {
            meter.report_depth(state.bound);
            if state.bound > limit {
                return None;
            }
            if state.bound == limit && state.found_ahead.is_some() {
                return state.found_ahead.take();
            }
            let expected =
                state.last_iteration(if must_repeat(meter) { u32::MAX } else { limit }, step);
            if self.should_upgrade(level, expected, meter, wait_meter) {
                return None;
            }
            let outdated = || !must_repeat(meter) && self.pdbs.best_level() > level;
            let idle_threads = self.batch.idle_threads;
            let before = meter.spent();
            // The last iteration usually finds nothing, and then the one before is not needed.
            let runs_ahead = state.bound + step == limit
                && state.found_ahead.is_none()
                && tree.finds_shorter()
                && !must_repeat(meter)
                && expected <= affordable_nodes(meter) / 2;
            let (bound, expected) =
                if runs_ahead { (limit, expected) } else { (state.bound, state.expected) };
            let outcome = iterate(tree, bound, expected, meter, idle_threads, &outdated);
            let nodes = meter.spent() - before;
            if !outdated() {
                self.with_past_search(meter, |past_search| past_search.nodes += nodes);
            }
            match outcome {
                IterationResult::Solved(moves) if runs_ahead => state.found_ahead = Some(moves),
                IterationResult::Solved(moves) => return Some(moves),
                IterationResult::Stopped => return None,
                IterationResult::TooShort => {
                    let growth =
                        (nodes as f64 / state.last_nodes as f64).clamp(MIN_GROWTH, MAX_GROWTH);
                    state.bound = bound + step;
                    state.last_nodes = nodes;
                    state.expected = (nodes as f64 * growth) as u64;
                }
            }
        }
    }

    /// Requests the next level of tables if it is worth building, and returns whether to stop
    /// iterating in order to use it.
    fn should_upgrade(
        &mut self,
        level: usize,
        expected: u64,
        meter: &Meter,
        wait_meter: &Meter,
    ) -> bool {
        if !self.pdbs.is_possible(level + 1) {
            return false;
        }
        let cost = self.pdbs.plans[level].cost();
        let past_search = self.with_past_search(meter, |past_search| *past_search);
        let expected = expected.min(affordable_nodes(meter));
        let price = self.shape.price(&self.pdbs.plans, level + 1);
        if must_repeat(meter) {
            return past_search.justifies(expected, price);
        }
        // The price is in nodes. A build is as quick everywhere, so a slower search pays fewer.
        let price = price / SEARCH_SLOWDOWN;
        let upcoming = past_search.upcoming_nodes(expected, self.batch.waiting);
        if past_search.justifies(upcoming, price) {
            self.cache.request(&self.pdbs, level + 1, meter.threads());
        }
        // With little work left, or no time for the build, searching on is quicker than waiting.
        let worth_waiting = upcoming >= price / 4 && cost <= affordable_nodes(wait_meter);
        self.pdbs.best_level() > level || (worth_waiting && self.pdbs.is_building(level + 1))
    }

    fn level(&self, meter: &Meter) -> usize {
        if must_repeat(meter) { self.own_level } else { self.pdbs.best_level() }
    }

    /// A level's tables, or the best below it if there is no memory for them.
    fn tables(&self, level: usize, meter: &Meter) -> Option<Arc<Tables>> {
        (1..=level).rev().find_map(|level| {
            loop {
                let tables = self.pdbs.tables(level);
                let worth_waiting = must_repeat(meter) && self.pdbs.is_possible(level);
                if tables.is_some() || !worth_waiting || meter.exhausted() {
                    return tables;
                }
                self.cache.request(&self.pdbs, level, meter.threads());
                self.cache.wait_for(&self.pdbs, level, meter);
            }
        })
    }

    fn with_past_search<T>(
        &mut self,
        meter: &Meter,
        change: impl FnOnce(&mut PastSearch) -> T,
    ) -> T {
        if must_repeat(meter) {
            change(&mut self.own_past_search)
        } else {
            self.pdbs.with_past_search(change)
        }
    }
}

/// Whether the search must repeat exactly, as it must under a node budget.
fn must_repeat(meter: &Meter) -> bool {
    meter.nodes_left().is_some()
}

/// About how many nodes are left in a budget.
pub fn affordable_nodes(meter: &Meter) -> u64 {
    let in_time = |seconds: f64| (seconds * meter.threads() as f64 * NODES_PER_SECOND) as u64;
    let timed = || meter.time_left().map(|time| in_time(time.as_secs_f64()));
    meter.nodes_left().or_else(timed).unwrap_or(u64::MAX)
}
