//! What every solver takes: a budget, and a way to watch and cancel it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use crate::platform::HAS_THREADS;

/// How much work a solver may do.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
    threads: Option<usize>,
    monitor: Monitor,
}

impl Budget {
    /// No limit, on every core.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A limit in time, counted from the start of each call that is given this budget.
    pub fn time(limit: Duration) -> Self {
        Self { time: Some(limit), ..Self::default() }
    }

    /// A limit in positions looked at, on one thread, so that a run repeats exactly.
    pub fn nodes(limit: u64) -> Self {
        Self { nodes: Some(limit), threads: Some(1), ..Self::default() }
    }

    /// Uses this many threads, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Reports to `monitor`, and stops when it is cancelled.
    #[must_use]
    pub fn with_monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.filter(|_| HAS_THREADS).unwrap_or_else(cores)
    }

    pub(crate) fn cancel(&self) {
        self.monitor.cancel();
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Meter<'_> {
        Meter {
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            node_limit: self.nodes,
            threads: self.threads(),
            spent: AtomicU64::new(0),
            monitor: &self.monitor,
            parent: None,
        }
    }
}

/// The number of threads that can run at once. Asking the system reads files, so ask once.
pub(crate) fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Another thread's view of a running solver. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<MonitorState>);

#[derive(Debug, Default)]
struct MonitorState {
    cancelled: Arc<AtomicBool>,
    /// For a browser's Worker, which has no other thread to set `cancelled`.
    ask_if_cancelled: Option<fn() -> bool>,
    nodes: AtomicU64,
    depth: AtomicU32,
    /// The length of the best solution so far, or 0 if there is none.
    best_length: AtomicU32,
}

impl Monitor {
    /// A monitor that is cancelled whenever `ask` says so.
    #[cfg(feature = "browser")]
    pub(crate) fn asking(ask: fn() -> bool) -> Self {
        Self(Arc::new(MonitorState { ask_if_cancelled: Some(ask), ..MonitorState::default() }))
    }

    /// Asks the solver to stop and return what it has.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The positions looked at so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// How far the search has got. For Slide, no solution is shorter than this.
    pub fn depth(&self) -> u32 {
        self.0.depth.load(Relaxed)
    }

    /// The length of the best Slide solution so far.
    pub(crate) fn best_length(&self) -> Option<u32> {
        Some(self.0.best_length.load(Relaxed)).filter(|&length| length > 0)
    }

    /// Setting this flag cancels, which is all that a signal handler may do.
    pub(crate) fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0.cancelled)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed) || self.0.ask_if_cancelled.is_some_and(|ask| ask())
    }
}

/// Counts the work done against a [`Budget`]. Threads share it by reference.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    deadline: Option<Instant>,
    node_limit: Option<u64>,
    threads: usize,
    spent: AtomicU64,
    monitor: &'a Monitor,
    parent: Option<&'a Meter<'a>>,
}

impl Meter<'_> {
    /// Counts work done, and returns whether more is allowed. It reads the clock, so call it only
    /// every few thousand nodes.
    pub fn spend(&self, nodes: u64) -> bool {
        self.monitor.0.nodes.fetch_add(nodes, Relaxed);
        for meter in self.self_and_parents() {
            meter.spent.fetch_add(nodes, Relaxed);
        }
        !self.exhausted()
    }

    /// Whether the time or the nodes have run out, or the search was cancelled.
    pub fn exhausted(&self) -> bool {
        self.monitor.is_cancelled()
            || self.nodes_left() == Some(0)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn nodes_left(&self) -> Option<u64> {
        self.self_and_parents()
            .filter_map(|meter| Some(meter.node_limit?.saturating_sub(meter.spent())))
            .min()
    }

    /// A meter for one phase, with this share of what is left, and at most `nodes`. What it spends
    /// is also counted by this meter.
    pub fn phase(&self, share: f64, nodes: Option<u64>) -> Meter<'_> {
        let node_share = self.nodes_left().map(|left| (left as f64 * share) as u64);
        Meter {
            deadline: self
                .time_left()
                .and_then(|left| Instant::now().checked_add(left.mul_f64(share))),
            node_limit: node_share.into_iter().chain(nodes).min(),
            threads: self.threads,
            spent: AtomicU64::new(0),
            monitor: self.monitor,
            parent: Some(self),
        }
    }

    /// Sets [`Monitor::depth`].
    pub fn report_depth(&self, depth: u32) {
        self.monitor.0.depth.store(depth, Relaxed);
    }

    /// Sets [`Monitor::best_length`].
    pub fn report_best_length(&self, length: Option<u32>) {
        self.monitor.0.best_length.store(length.unwrap_or(0), Relaxed);
    }

    /// This meter, and each one that it is a phase of.
    fn self_and_parents(&self) -> impl Iterator<Item = &Meter<'_>> {
        std::iter::successors(Some(self), |meter| meter.parent)
    }
}
