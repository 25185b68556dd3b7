//! The cache of built tables, the threads that build more, and the memory limit that they share.
//!
//! Where there are no threads, a requested level is built by the first search that waits for it.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::build_policy::{LEVEL_GAIN, PastSearch};
use super::level::{Shape, TablePlan, Tables};
use super::memory::{BuildLimits, Lease, MemoryPool};
use crate::platform::{HAS_THREADS, has_memory_for};
use crate::search::Meter;
use crate::slide::board::SMALL_CELLS;

/// How often a waiting thread checks whether it should give up.
const POLL: Duration = Duration::from_millis(2);

/// Warming a large board builds the levels that cost at most this: about a second of one core.
const MAX_WARM_COST: u64 = 30_000_000;

/// Every shape's tables. Dropping it stops the builds, without waiting for them.
pub struct PdbCache(Arc<SharedCache>);

/// The part of the cache that builder threads keep alive.
struct SharedCache {
    pool: MemoryPool,
    shapes: Mutex<HashMap<Shape, Arc<ShapeTables>>>,
}

/// One shape's tables. Level 0 is the search without tables, and level `n` is `plans[n - 1]`.
pub struct ShapeTables {
    pub plans: Vec<TablePlan>,
    /// The highest level that is ready.
    best_level: AtomicUsize,
    /// Tells the builder to give up.
    abandoned: AtomicBool,
    state: Mutex<BuildState>,
    built: Condvar,
}

struct BuildState {
    /// One for each plan.
    statuses: Vec<LevelStatus>,
    has_builder: bool,
    last_used: Instant,
    past_search: PastSearch,
}

#[derive(Clone)]
enum LevelStatus {
    Empty,
    Requested,
    Ready(Arc<Tables>),
    /// There is not enough memory for it, or no thread could be started to build it.
    Failed,
}

impl PdbCache {
    /// A cache whose tables, builds and leases take at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(SharedCache { pool: MemoryPool::new(bytes), shapes: Mutex::default() }))
    }

    pub fn shape(&self, shape: Shape) -> Arc<ShapeTables> {
        Arc::clone(
            self.0.shapes().entry(shape).or_insert_with(|| Arc::new(ShapeTables::new(shape))),
        )
    }

    /// Starts building a level in the background, unless it was already requested.
    pub fn request(&self, shape: &Arc<ShapeTables>, level: usize, threads: usize) {
        let mut state = shape.state();
        if !matches!(state.statuses[level - 1], LevelStatus::Empty) {
            return;
        }
        state.statuses[level - 1] = LevelStatus::Requested;
        if HAS_THREADS && !state.has_builder {
            shape.abandoned.store(false, Relaxed);
            let shared = Arc::clone(&self.0);
            let shape = Arc::clone(shape);
            match thread::Builder::new().spawn(move || shared.build_requested(&shape, threads)) {
                Ok(_) => state.has_builder = true,
                Err(_) => state.statuses[level - 1] = LevelStatus::Failed,
            }
        }
    }

    /// Returns when a level is no longer being built, or `meter` has run out.
    pub fn wait_for(&self, shape: &ShapeTables, level: usize, meter: &Meter) {
        if !HAS_THREADS && shape.is_building(level) && !meter.exhausted() {
            let status = self.0.build(shape, level, 1, &|| meter.exhausted());
            shape.set_status(&mut shape.state(), level, status);
        }
        let mut state = shape.state();
        while matches!(state.statuses[level - 1], LevelStatus::Requested) && !meter.exhausted() {
            state = shape.built.wait_timeout(state, POLL).expect("no thread panics").0;
        }
    }

    /// Requests every level of a small board, and the cheap levels of a larger one.
    pub fn warm(&self, shape: Shape, threads: usize) {
        let tables = self.shape(shape);
        // Building an evicted level again could evict the better one that took its place.
        let best = tables.best_level_to_come();
        for (level, plan) in (1..).zip(&tables.plans).skip(best) {
            if shape.size.cells() <= SMALL_CELLS || plan.cost() <= MAX_WARM_COST {
                self.request(&tables, level, threads);
            }
        }
    }

    /// Reserves memory for another use, by evicting tables and stopping builds. `None` if the
    /// budget runs out first.
    pub fn lease(&self, bytes: usize, meter: &Meter) -> Option<Lease> {
        self.0.lease(bytes, || {
            self.0.abandon_builds();
            meter.exhausted()
        })
    }
}

impl Drop for PdbCache {
    fn drop(&mut self) {
        self.0.abandon_builds();
    }
}

impl SharedCache {
    fn shapes(&self) -> MutexGuard<'_, HashMap<Shape, Arc<ShapeTables>>> {
        self.shapes.lock().expect("no thread panics")
    }

    fn abandon_builds(&self) {
        for shape in self.shapes().values() {
            shape.abandoned.store(true, Relaxed);
        }
    }

    /// Evicts tables until `bytes` are free. Tables in use are freed only when their searches end,
    /// so it may have to wait. `None` if the system refuses that much.
    fn lease(&self, bytes: usize, give_up: impl Fn() -> bool) -> Option<Lease> {
        if bytes > self.pool.capacity {
            return None;
        }
        loop {
            if let Some(lease) = self.pool.lease(bytes) {
                return has_memory_for(bytes).then_some(lease);
            }
            if !self.evict() {
                // Only another thread could free more.
                if give_up() || !HAS_THREADS {
                    return None;
                }
                thread::sleep(POLL);
            }
        }
    }

    /// Drops the largest tables of the shape that was used longest ago, if any has tables.
    fn evict(&self) -> bool {
        let shapes = self.shapes();
        let with_tables = shapes.values().filter(|shape| shape.best_level() > 0);
        let Some(shape) = with_tables.min_by_key(|shape| shape.state().last_used) else {
            return false;
        };
        let mut state = shape.state();
        let level = shape.best_level();
        shape.set_status(&mut state, level, LevelStatus::Empty);
        true
    }

    fn build_requested(&self, shape: &ShapeTables, threads: usize) {
        let stop = || shape.abandoned.load(Relaxed);
        let mut state = shape.state();
        while let Some(index) =
            state.statuses.iter().position(|status| matches!(status, LevelStatus::Requested))
        {
            drop(state);
            let status = self.build(shape, index + 1, threads, &stop);
            state = shape.state();
            shape.set_status(&mut state, index + 1, status);
        }
        state.has_builder = false;
    }

    fn build(
        &self,
        shape: &ShapeTables,
        level: usize,
        threads: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> LevelStatus {
        // Tables that the build holds cannot be evicted, so waiting would not make more room.
        let lease = |peak: usize, held: usize| {
            (peak <= self.pool.capacity).then(|| self.lease(peak - held, stop))?
        };
        let limits = BuildLimits { lease: &lease, threads, stop };
        match shape.plans[level - 1].build(shape.tables(level - 1), limits) {
            Some(tables) => LevelStatus::Ready(Arc::new(tables)),
            None if stop() => LevelStatus::Empty,
            None => LevelStatus::Failed,
        }
    }
}

impl ShapeTables {
    fn new(shape: Shape) -> Self {
        let plans = shape.plans();
        let state = BuildState {
            statuses: vec![LevelStatus::Empty; plans.len()],
            has_builder: false,
            last_used: Instant::now(),
            past_search: PastSearch::default(),
        };
        Self {
            plans,
            best_level: AtomicUsize::new(0),
            abandoned: AtomicBool::new(false),
            state: Mutex::new(state),
            built: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, BuildState> {
        self.state.lock().expect("no thread panics")
    }

    fn set_status(&self, state: &mut BuildState, level: usize, status: LevelStatus) {
        state.statuses[level - 1] = status;
        let ready =
            state.statuses.iter().rposition(|status| matches!(status, LevelStatus::Ready(_)));
        let best_level = ready.map_or(0, |index| index + 1);
        if self.best_level.swap(best_level, Relaxed) != best_level {
            state.past_search.nodes /= LEVEL_GAIN;
        }
        self.built.notify_all();
    }

    /// The highest level that is ready.
    pub fn best_level(&self) -> usize {
        self.best_level.load(Relaxed)
    }

    /// The highest level that is ready or requested.
    fn best_level_to_come(&self) -> usize {
        let is_to_come =
            |status: &_| matches!(status, LevelStatus::Requested | LevelStatus::Ready(_));
        self.state().statuses.iter().rposition(is_to_come).map_or(0, |index| index + 1)
    }

    /// Whether the level exists, and no build of it has failed.
    pub fn is_possible(&self, level: usize) -> bool {
        self.state()
            .statuses
            .get(level - 1)
            .is_some_and(|status| !matches!(status, LevelStatus::Failed))
    }

    pub fn is_building(&self, level: usize) -> bool {
        matches!(self.state().statuses.get(level - 1), Some(LevelStatus::Requested))
    }

    /// A level's tables, if they are ready.
    pub fn tables(&self, level: usize) -> Option<Arc<Tables>> {
        let mut state = self.state();
        state.last_used = Instant::now();
        match &state.statuses[level.checked_sub(1)?] {
            LevelStatus::Ready(tables) => Some(Arc::clone(tables)),
            _ => None,
        }
    }

    /// The work that all searches have done at the best level.
    pub fn with_past_search<T>(&self, change: impl FnOnce(&mut PastSearch) -> T) -> T {
        change(&mut self.state().past_search)
    }
}
