//! IDA*: deeper and deeper iterations, with larger and larger tables as the work earns them.

use std::sync::Arc;

use super::account::Account;
use super::guided::Guided;
use super::iteration::{Outcome, Tree, iterate};
use super::plain::Plain;
use super::plan::{MAX_PATTERNS, NODES_PER_SECOND, SMALL_PATTERNS, upright};
use super::shelf::{Shape, Shelf};
use super::threads::Crew;
use super::tier::Tier;
use super::view::SLOTS;
use crate::Size;
use crate::search::Meter;
use crate::slide::board::SMALL_CELLS;
use crate::slide::{Board, Move};

/// Roughly how many times fewer nodes a search takes with the next level of tables.
const LEVEL_GAIN: u64 = 5;

/// The most that an iteration is expected to outgrow the last.
const MAX_GROWTH: f64 = 9.0;

/// The share of its time that a search may spend waiting for tables.
const PATIENCE: f64 = 0.75;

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
pub struct Company<'a> {
    pub crew: &'a Crew,
    /// The boards of the same shape that wait their turn.
    pub waiting: usize,
}

/// Finds shortest solutions for boards of one size.
pub struct Prover<'a> {
    shelf: &'a Shelf,
    shape: Arc<Shape>,
    company: Company<'a>,
    /// Under a node budget the search must repeat exactly, whatever tables are there. So it climbs
    /// the ladder by its own work alone: this is its level, and its account there.
    own: (usize, Account),
}

/// How far the search of one board has got.
struct Deepening {
    /// No solution is shorter.
    bound: u32,
    /// The nodes of the last iteration at this level, and those expected of the next.
    last: u64,
    expected: u64,
}

impl<'a> Prover<'a> {
    pub fn new(shelf: &'a Shelf, size: Size, company: Company<'a>) -> Self {
        Self { shelf, shape: shelf.shape(upright(size)), company, own: Default::default() }
    }

    /// Searches a solvable board, which is known to need `at_least` moves, for a solution of at
    /// most `limit`.
    pub fn prove(&mut self, board: &Board, at_least: u32, limit: u32, meter: &Meter) -> Proof {
        if upright(board.size()) != board.size() {
            return match self.prove(&board.transposed(), at_least, limit, meter) {
                Proof::Shortest(moves) => {
                    Proof::Shortest(moves.into_iter().map(Move::transposed).collect())
                }
                unproven => unproven,
            };
        }
        let patience = meter.phase(PATIENCE, None);
        let mut state = Deepening { bound: at_least, last: 0, expected: 0 };
        let mut level = self.level(meter);
        self.with_account(meter, |account| account.boards += 1);
        while state.bound <= limit && !meter.exhausted() {
            let tier = self.tier(level, meter);
            let tree = tree(tier.as_deref(), board);
            if let Some(moves) = self.deepen(&*tree, level, &mut state, limit, meter, &patience) {
                return Proof::Shortest(moves);
            }
            if state.bound > limit {
                break;
            }
            // The build that is waited for may need these tables' memory.
            drop(tree);
            drop(tier);
            if repeats(meter) {
                self.own = (level + 1, Account::default());
            } else if self.shape.is_building(level + 1) {
                self.shape.wait_for(level + 1, &patience);
            }
            if std::mem::replace(&mut level, self.level(meter)) < level {
                state = Deepening { last: 0, expected: state.expected / LEVEL_GAIN, ..state };
            }
        }
        Proof::AtLeast(state.bound)
    }

    /// A guess at whether the budget can raise by `gap` a bound that took `nodes` without tables.
    pub fn may_close(&self, gap: u32, nodes: u64, meter: &Meter) -> bool {
        let affordable = affordable(meter);
        let levels = self.shape.plans.iter().filter(|plan| plan.cost < affordable / 2).count();
        // The first tables gain far more than each later level does, most of all where tiles can
        // hardly pass each other.
        let (growth, gain) = match self.shape.plans[..levels].first() {
            None => (MAX_GROWTH, 1),
            Some(plan) if plan.size.width == 2 => (1.6, LEVEL_GAIN.pow(levels as u32)),
            Some(_) => (MAX_GROWTH, 4 * LEVEL_GAIN.pow(levels as u32)),
        };
        nodes as f64 * growth.powf(f64::from(gap) / 2.0 - 1.0) / gain as f64 <= affordable as f64
    }

    /// Iterates until there is a solution, the limit or the budget is passed, or it is time for
    /// better tables.
    fn deepen(
        &mut self,
        tree: &dyn Tree,
        level: usize,
        state: &mut Deepening,
        limit: u32,
        meter: &Meter,
        patience: &Meter,
    ) -> Option<Vec<Move>> {
        // Every move changes the estimate by exactly one, so solutions have its parity.
        let estimate = tree.estimate();
        state.bound = estimate + state.bound.saturating_sub(estimate).next_multiple_of(2);
        loop {
            meter.report_depth(state.bound);
            if state.bound > limit || self.should_climb(level, state.expected, meter, patience) {
                return None;
            }
            let outdated = || !repeats(meter) && self.shape.best() > level;
            let crew = self.company.crew;
            let before = meter.spent();
            let outcome = iterate(tree, state.bound, state.expected, meter, crew, &outdated);
            let nodes = meter.spent() - before;
            if !outdated() {
                self.with_account(meter, |account| account.nodes += nodes);
            }
            match outcome {
                Outcome::Solved(moves) => return Some(moves),
                Outcome::Stopped => return None,
                Outcome::TooShort => {
                    let growth = (nodes as f64 / state.last as f64).clamp(2.0, MAX_GROWTH);
                    let expected = (nodes as f64 * growth) as u64;
                    *state = Deepening { bound: state.bound + 2, last: nodes, expected };
                }
            }
        }
    }

    /// Orders the next level if it has been earned, and says whether to stop for it.
    fn should_climb(
        &mut self,
        level: usize,
        expected: u64,
        meter: &Meter,
        patience: &Meter,
    ) -> bool {
        if !self.shape.may_have(level + 1) {
            return false;
        }
        let cost = self.shape.plans[level].cost;
        let account = self.with_account(meter, |account| *account);
        // The iteration may well be the last, which stops at the first solution.
        let expected = (expected / 3 * 2).min(affordable(meter));
        if repeats(meter) {
            return account.earns(expected, cost);
        }
        let ahead = account.ahead(expected, self.company.waiting);
        if account.earns(ahead, cost) {
            self.shelf.order(&self.shape, level + 1, meter.threads());
        }
        // With little to do, or no time for the build, it is better to get on with it than to wait.
        let worth_waiting = ahead >= cost / 4 && cost <= affordable(patience);
        self.shape.best() > level || (worth_waiting && self.shape.is_building(level + 1))
    }

    fn level(&self, meter: &Meter) -> usize {
        if repeats(meter) { self.own.0 } else { self.shape.best() }
    }

    /// A level's tables, or the best below it if there is no memory for them.
    fn tier(&self, level: usize, meter: &Meter) -> Option<Arc<Tier>> {
        (1..=level).rev().find_map(|level| {
            loop {
                let tier = self.shape.tier(level);
                let worth_waiting = repeats(meter) && self.shape.may_have(level);
                if tier.is_some() || !worth_waiting || meter.exhausted() {
                    return tier;
                }
                self.shelf.order(&self.shape, level, meter.threads());
                self.shape.wait_for(level, meter);
            }
        })
    }

    fn with_account<T>(&mut self, meter: &Meter, change: impl FnOnce(&mut Account) -> T) -> T {
        if repeats(meter) { change(&mut self.own.1) } else { self.shape.with_account(change) }
    }
}

/// Whether the search must repeat exactly.
fn repeats(meter: &Meter) -> bool {
    meter.nodes_left().is_some()
}

/// About how many nodes are left in a budget.
pub fn affordable(meter: &Meter) -> u64 {
    let in_time = |seconds: f64| (seconds * meter.threads() as f64 * NODES_PER_SECOND) as u64;
    let timed = || meter.time_left().map(|time| in_time(time.as_secs_f64()));
    meter.nodes_left().or_else(timed).unwrap_or(u64::MAX)
}

pub(super) fn tree<'a>(tier: Option<&'a Tier>, board: &Board) -> Box<dyn Tree + 'a> {
    match tier {
        None => Box::new(Plain::new(board)),
        Some(tier) if board.is_small() => {
            Box::new(Guided::<SMALL_CELLS, SMALL_PATTERNS>::new(tier, board))
        }
        Some(tier) => Box::new(Guided::<SLOTS, MAX_PATTERNS>::new(tier, board)),
    }
}
