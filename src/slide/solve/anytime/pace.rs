//! How wide a beam can be, if it is to reach the goal just as the budget runs out.

use std::time::{Duration, Instant};

use super::descent::Pilot;
use super::guide::Guide;
use crate::Size;
use crate::search::Meter;
use crate::slide::Board;

/// The positions scored for each one in a layer.
const BRANCHING: f64 = 2.6;

/// A cautious guess at the speed, until there is a measurement.
const NODES_PER_SECOND: f64 = 5e6;

/// The speed is measured over stretches of at least this long.
const STRETCH: Duration = Duration::from_millis(2);

/// Plans the widths of all the runs on one board.
pub struct Pace<'a> {
    meter: &'a Meter<'a>,
    cells: f64,
    /// The length of the run before, which is the best guess at this one's.
    pub expected: Option<usize>,
    /// The widest that this run may be.
    pub widest: usize,
    width: usize,
    /// The nodes spent when `width` was planned.
    planned_at: Option<u64>,
    /// When the current stretch began, and the nodes spent by then.
    stretch: (Instant, u64),
    /// Nodes and seconds, with older stretches counting for less.
    speed: (f64, f64),
}

impl<'a> Pace<'a> {
    pub fn new(size: Size, meter: &'a Meter<'a>) -> Self {
        let seconds = STRETCH.as_secs_f64();
        Self {
            meter,
            cells: size.cells() as f64,
            expected: None,
            widest: 1,
            width: 1,
            planned_at: None,
            stretch: (Instant::now(), meter.spent()),
            speed: (NODES_PER_SECOND * seconds, seconds),
        }
    }

    /// The width that a whole run could have with what is left of the budget.
    pub fn plan_run(&mut self, board: &Board) -> usize {
        self.planned_at = None;
        self.affordable(0, board.manhattan())
    }

    fn affordable(&mut self, done: usize, manhattan: u32) -> usize {
        let in_time = self.meter.time_left().map(|left| self.nodes_in(left));
        let in_nodes = self.meter.nodes_left().map(|left| left as f64);
        let nodes = in_time.into_iter().chain(in_nodes).fold(f64::INFINITY, f64::min);
        (nodes / (BRANCHING * self.layers_left(done, manhattan))) as usize
    }

    fn layers_left(&self, done: usize, manhattan: u32) -> f64 {
        // The moves beyond the Manhattan distance are mostly made late, as tiles settle.
        let manhattan = f64::from(manhattan);
        let guess = 1.1 * manhattan + 2.5 * (manhattan * self.cells).sqrt();
        // The margin covers a run that turns out longer than expected.
        10.0 + match self.expected {
            Some(length) => {
                (length.saturating_sub(done) as f64).max(guess.min(2.0 * manhattan) * 0.6)
            }
            None => guess,
        }
    }

    fn nodes_in(&mut self, left: Duration) -> f64 {
        let (began, spent) = self.stretch;
        let elapsed = began.elapsed();
        if elapsed >= STRETCH {
            // Remembering for about as long as is left evens out noise, yet reacts in time.
            let memory = left.as_secs_f64() / 4.0;
            let fade = memory / (memory + elapsed.as_secs_f64());
            let nodes = (self.meter.spent() - spent) as f64;
            self.speed = (self.speed.0 * fade + nodes, self.speed.1 * fade + elapsed.as_secs_f64());
            self.stretch = (began + elapsed, self.meter.spent());
        }
        self.speed.0 / self.speed.1 * left.as_secs_f64()
    }
}

impl Pilot for Pace<'_> {
    fn guide(&self, size: Size) -> &Guide {
        Guide::for_size(size)
    }

    fn width(&mut self, done: usize, manhattan: u32) -> usize {
        // The meter is told of nodes in batches, which spares a narrow beam most looks at the clock.
        let spent = Some(self.meter.spent());
        if std::mem::replace(&mut self.planned_at, spent) != spent {
            self.width = self.affordable(done, manhattan).clamp(NARROWEST, self.widest);
        }
        self.width
    }
}

/// A narrower beam is hardly faster, and sticks.
pub const NARROWEST: usize = 2;
