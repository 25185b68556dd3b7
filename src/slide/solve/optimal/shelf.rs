//! The tables that exist, the threads that build more, and the memory that they share.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use super::account::Account;
use super::memory::{Lease, Pool};
use super::plan::{Plan, ladder, upright};
use super::tier::Tier;
use crate::Size;
use crate::search::Meter;
use crate::slide::board::SMALL_CELLS;

/// How often a thread that waits looks whether it should give up.
const POLL: Duration = Duration::from_millis(2);

/// Every shape's tables. Dropping it stops the builds, without waiting for them.
pub struct Shelf(Arc<Store>);

struct Store {
    pool: Pool,
    shapes: Mutex<HashMap<Size, Arc<Shape>>>,
}

/// One shape's ladder. Level 0 is the search without tables, and level `n` is `plans[n - 1]`.
pub struct Shape {
    pub plans: Vec<Plan>,
    /// The highest level that is ready.
    best: AtomicUsize,
    /// Tells the builder to give up.
    abandoned: AtomicBool,
    state: Mutex<State>,
    built: Condvar,
}

struct State {
    /// One for each plan.
    slots: Vec<Slot>,
    has_builder: bool,
    last_used: Instant,
    account: Account,
}

#[derive(Clone)]
enum Slot {
    Empty,
    Wanted,
    Ready(Arc<Tier>),
    /// There is not the memory for it.
    Refused,
}

impl Shelf {
    /// A shelf whose tables, builds and leases take at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Store { pool: Pool::new(bytes), shapes: Mutex::default() }))
    }

    /// `size` is upright: no wider than high.
    pub fn shape(&self, size: Size) -> Arc<Shape> {
        Arc::clone(self.0.shapes().entry(size).or_insert_with(|| Arc::new(Shape::new(size))))
    }

    /// Has a level built in the background, unless it is there already.
    pub fn order(&self, shape: &Arc<Shape>, level: usize, threads: usize) {
        let mut state = shape.state();
        if !matches!(state.slots[level - 1], Slot::Empty) {
            return;
        }
        state.slots[level - 1] = Slot::Wanted;
        if !state.has_builder {
            shape.abandoned.store(false, Relaxed);
            let (store, shape) = (Arc::clone(&self.0), Arc::clone(shape));
            match thread::Builder::new().spawn(move || store.build_wanted(&shape, threads)) {
                Ok(_) => state.has_builder = true,
                Err(_) => state.slots[level - 1] = Slot::Refused,
            }
        }
    }

    /// Orders every level that a small board can use, and those of a larger one that are cheap.
    pub fn warm(&self, size: Size, threads: usize) {
        const CHEAP: u64 = 30_000_000;
        let shape = self.shape(upright(size));
        for (level, plan) in (1..).zip(&shape.plans) {
            if size.cells() <= SMALL_CELLS || plan.cost <= CHEAP {
                self.order(&shape, level, threads);
            }
        }
    }

    /// Memory for something else, for which tables and builds give way. `None` if the budget runs
    /// out before they have.
    pub fn lease(&self, bytes: usize, meter: &Meter) -> Option<Lease> {
        self.0.lease(bytes, || {
            self.0.abandon_builds();
            meter.exhausted()
        })
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        self.0.abandon_builds();
    }
}

impl Store {
    fn shapes(&self) -> MutexGuard<'_, HashMap<Size, Arc<Shape>>> {
        self.shapes.lock().expect("no thread panics")
    }

    fn abandon_builds(&self) {
        self.shapes().values().for_each(|shape| shape.abandoned.store(true, Relaxed));
    }

    /// Drops tables until `bytes` are free. Those in use take a while to go, so it may then wait.
    fn lease(&self, bytes: usize, give_up: impl Fn() -> bool) -> Option<Lease> {
        if bytes > self.pool.capacity {
            return None;
        }
        loop {
            if let Some(lease) = self.pool.lease(bytes) {
                return Some(lease);
            }
            if !self.evict() {
                if give_up() {
                    return None;
                }
                thread::sleep(POLL);
            }
        }
    }

    /// Drops the largest tables of the shape that was used longest ago, if any has tables.
    fn evict(&self) -> bool {
        let shapes = self.shapes();
        let stocked = shapes.values().filter(|shape| shape.best() > 0);
        let Some(shape) = stocked.min_by_key(|shape| shape.state().last_used) else { return false };
        let mut state = shape.state();
        let level = shape.best();
        shape.fill(&mut state, level, Slot::Empty);
        true
    }

    fn build_wanted(&self, shape: &Shape, threads: usize) {
        let stop = || shape.abandoned.load(Relaxed);
        let mut state = shape.state();
        while let Some(index) = state.slots.iter().position(|slot| matches!(slot, Slot::Wanted)) {
            drop(state);
            let tier =
                Tier::build(&shape.plans[index], |bytes| self.lease(bytes, stop), threads, &stop);
            let slot = match tier {
                Some(tier) => Slot::Ready(Arc::new(tier)),
                None if stop() => Slot::Empty,
                None => Slot::Refused,
            };
            state = shape.state();
            shape.fill(&mut state, index + 1, slot);
        }
        state.has_builder = false;
    }
}

impl Shape {
    fn new(size: Size) -> Self {
        let plans = ladder(size);
        let state = State {
            slots: vec![Slot::Empty; plans.len()],
            has_builder: false,
            last_used: Instant::now(),
            account: Account::default(),
        };
        Self {
            plans,
            best: AtomicUsize::new(0),
            abandoned: AtomicBool::new(false),
            state: Mutex::new(state),
            built: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics")
    }

    fn fill(&self, state: &mut State, level: usize, slot: Slot) {
        state.slots[level - 1] = slot;
        let ready = state.slots.iter().rposition(|slot| matches!(slot, Slot::Ready(_)));
        let best = ready.map_or(0, |index| index + 1);
        if self.best.swap(best, Relaxed) != best {
            state.account = Account::default();
        }
        self.built.notify_all();
    }

    /// The highest level that is ready.
    pub fn best(&self) -> usize {
        self.best.load(Relaxed)
    }

    /// Whether there is such a level, and the memory for it as far as is known.
    pub fn may_have(&self, level: usize) -> bool {
        self.state().slots.get(level - 1).is_some_and(|slot| !matches!(slot, Slot::Refused))
    }

    pub fn is_building(&self, level: usize) -> bool {
        matches!(self.state().slots.get(level - 1), Some(Slot::Wanted))
    }

    /// A level's tables, if they are ready.
    pub fn tier(&self, level: usize) -> Option<Arc<Tier>> {
        let mut state = self.state();
        state.last_used = Instant::now();
        match &state.slots[level.checked_sub(1)?] {
            Slot::Ready(tier) => Some(Arc::clone(tier)),
            _ => None,
        }
    }

    /// Returns when a level is no longer being built, or `patience` has run out.
    pub fn wait_for(&self, level: usize, patience: &Meter) {
        let mut state = self.state();
        while matches!(state.slots[level - 1], Slot::Wanted) && !patience.exhausted() {
            state = self.built.wait_timeout(state, POLL).expect("no thread panics").0;
        }
    }

    /// The work that all searches have done at the best level.
    pub fn with_account<T>(&self, change: impl FnOnce(&mut Account) -> T) -> T {
        change(&mut self.state().account)
    }
}
