//! How wide a beam can be, if it is to reach the goal just as the budget runs out.

use std::time::Duration;

use web_time::Instant;

use super::heuristic::Heuristic;
use super::run::WidthPolicy;
use crate::Size;
use crate::search::Meter;
use crate::slide::{Board, Metric};

/// The positions scored for each one in a layer of single-tile moves.
const BRANCHING: f64 = 2.6;

/// A cautious guess at the speed, until there is a measurement.
const INITIAL_NODES_PER_SECOND: f64 = 5e6;

/// The speed is measured over intervals of at least this length.
const INTERVAL: Duration = Duration::from_millis(2);

/// A narrower beam is hardly faster, and stalls often.
pub const MIN_WIDTH: usize = 2;

/// A first run is expected to take `MANHATTAN_FACTOR × m + LATE_FACTOR × √(m × cells)` moves from
/// a Manhattan distance of `m`. The second term is for the moves made late, as tiles reach home.
const MANHATTAN_FACTOR: f64 = 1.1;
const LATE_FACTOR: f64 = 2.5;

/// A solution in the multi-tile metric has about this many moves for each one of that estimate.
const RUNS_PER_TILE: f64 = 0.4;

/// A later run is expected to be as long as the one before, but to have at least this share of
/// that estimate left, in case it has fallen behind.
const MIN_SHARE_OF_ESTIMATE: f64 = 0.6;

/// Extra layers, for a run that turns out longer than expected.
const SPARE_LAYERS: f64 = 10.0;

/// The speed is averaged over this share of the time left, to even out noise but react in time.
const AVERAGING_SHARE: f64 = 0.25;

/// Plans the widths of all the runs on one board.
pub struct BudgetedWidth<'a> {
    meter: &'a Meter<'a>,
    metric: Metric,
    cells: f64,
    /// The positions scored for each one in a layer.
    branching: f64,
    /// The length of the run before, which is the best guess at this one's.
    pub expected: Option<usize>,
    /// The widest that this run may be.
    pub max_width: usize,
    width: usize,
    /// The nodes spent when `width` was planned.
    planned_at: Option<u64>,
    /// When the current interval began, and the nodes spent by then.
    interval_start: Instant,
    interval_start_nodes: u64,
    /// The nodes and seconds of past intervals, with older ones weighted less.
    recent_nodes: f64,
    recent_seconds: f64,
}

impl<'a> BudgetedWidth<'a> {
    pub fn new(size: Size, metric: Metric, meter: &'a Meter<'a>) -> Self {
        let seconds = INTERVAL.as_secs_f64();
        let branching = match metric {
            Metric::Single => BRANCHING,
            Metric::Multi => (size.width + size.height - 2) as f64 / 2.0,
        };
        Self {
            meter,
            metric,
            branching,
            cells: size.cells() as f64,
            expected: None,
            max_width: 1,
            width: 1,
            planned_at: None,
            interval_start: Instant::now(),
            interval_start_nodes: meter.spent(),
            recent_nodes: INITIAL_NODES_PER_SECOND * seconds,
            recent_seconds: seconds,
        }
    }

    /// The width that a whole run could have with what is left of the budget.
    pub fn plan_run(&mut self, board: &Board) -> usize {
        self.planned_at = None;
        self.affordable_width(0, board.manhattan())
    }

    fn affordable_width(&mut self, done: usize, manhattan: u32) -> usize {
        let in_time = self.meter.time_left().map(|left| self.nodes_in(left));
        let in_nodes = self.meter.nodes_left().map(|left| left as f64);
        let nodes = in_time.into_iter().chain(in_nodes).fold(f64::INFINITY, f64::min);
        (nodes / (self.branching * self.layers_left(done, manhattan))) as usize
    }

    fn layers_left(&self, done: usize, manhattan: u32) -> f64 {
        let manhattan = f64::from(manhattan);
        let estimate = MANHATTAN_FACTOR * manhattan + LATE_FACTOR * (manhattan * self.cells).sqrt();
        let layers_per_tile = if self.metric == Metric::Multi { RUNS_PER_TILE } else { 1.0 };
        let layers = match self.expected {
            Some(length) => {
                // Near the goal the estimate is too high, so it is capped at twice the distance.
                let at_least =
                    estimate.min(2.0 * manhattan) * MIN_SHARE_OF_ESTIMATE * layers_per_tile;
                (length.saturating_sub(done) as f64).max(at_least)
            }
            None => estimate * layers_per_tile,
        };
        SPARE_LAYERS + layers
    }

    /// Updates the measured speed, and returns the nodes that fit in the time `left`.
    fn nodes_in(&mut self, left: Duration) -> f64 {
        let elapsed = self.interval_start.elapsed();
        if elapsed >= INTERVAL {
            let span = left.as_secs_f64() * AVERAGING_SHARE;
            let decay = span / (span + elapsed.as_secs_f64());
            let nodes = (self.meter.spent() - self.interval_start_nodes) as f64;
            self.recent_nodes = self.recent_nodes * decay + nodes;
            self.recent_seconds = self.recent_seconds * decay + elapsed.as_secs_f64();
            self.interval_start += elapsed;
            self.interval_start_nodes = self.meter.spent();
        }
        self.recent_nodes / self.recent_seconds * left.as_secs_f64()
    }
}

impl WidthPolicy for BudgetedWidth<'_> {
    fn heuristic(&self, size: Size) -> &Heuristic {
        Heuristic::for_board(size, self.metric)
    }

    fn width(&mut self, done: usize, manhattan: u32) -> usize {
        // The meter counts nodes in batches. Planning only after a batch saves reading the clock.
        let spent = Some(self.meter.spent());
        if self.planned_at != spent {
            self.planned_at = spent;
            self.width = self.affordable_width(done, manhattan).clamp(MIN_WIDTH, self.max_width);
        }
        self.width
    }
}
