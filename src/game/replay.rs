//! Stepping through a list of moves, by hand or by the clock.

use std::time::Duration;

/// The speeds to choose from, in moves a second.
const SPEEDS: [u32; 10] = [1, 2, 4, 8, 15, 30, 60, 150, 500, 2000];
/// A steady replay starts fast enough to end in this many seconds.
const LONGEST_SECONDS: usize = 30;
/// A replay at the player's own pace keeps each move within these limits.
const QUICKEST_MOVE: Duration = Duration::from_millis(60);
const SLOWEST_MOVE: Duration = Duration::from_millis(700);

/// A place in a list of moves. The owner keeps the moves, and shows the position at that place.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    length: usize,
    played: usize,
    pace: Pace,
    /// The time since the last move, or `None` while paused.
    waited: Option<Duration>,
}

#[derive(Clone, Debug)]
enum Pace {
    /// An index into [`SPEEDS`].
    Steady(usize),
    /// The time that each move takes.
    Recorded(Vec<Duration>),
}

impl Replay {
    /// A paused replay that will play at least `slowest` moves a second.
    pub fn steady(length: usize, slowest: u32) -> Self {
        let is_fast_enough =
            |&speed: &u32| speed >= slowest && length <= LONGEST_SECONDS * speed as usize;
        let speed = SPEEDS.iter().position(is_fast_enough).unwrap_or(SPEEDS.len() - 1);
        Self { length, played: 0, pace: Pace::Steady(speed), waited: None }
    }

    /// A paused replay of moves that were made at these times on the clock.
    pub fn recorded(times: impl IntoIterator<Item = Duration>) -> Self {
        let mut previous = Duration::ZERO;
        let interval = |time: Duration| {
            let taken = time.saturating_sub(std::mem::replace(&mut previous, time));
            taken.clamp(QUICKEST_MOVE, SLOWEST_MOVE)
        };
        let intervals: Vec<Duration> = times.into_iter().map(interval).collect();
        Self { length: intervals.len(), played: 0, pace: Pace::Recorded(intervals), waited: None }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn is_at_end(&self) -> bool {
        self.played == self.length
    }

    pub fn is_paused(&self) -> bool {
        self.waited.is_none()
    }

    /// Goes to the position after this many moves, and pauses.
    pub fn seek(&mut self, played: usize) {
        self.played = played.min(self.length);
        self.waited = None;
    }

    pub fn step(&mut self, by: isize) {
        self.seek(self.played.saturating_add_signed(by));
    }

    /// Plays on from here, or from the start if this is the end.
    pub fn play(&mut self) {
        if self.is_at_end() {
            self.played = 0;
        }
        if self.is_paused() && self.length > 0 {
            self.waited = Some(Duration::ZERO);
        }
    }

    pub fn play_or_pause(&mut self) {
        if self.is_paused() {
            self.play();
        } else {
            self.waited = None;
        }
    }

    /// Moves a second, unless it keeps the player's own pace.
    pub fn speed(&self) -> Option<u32> {
        match self.pace {
            Pace::Steady(speed) => Some(SPEEDS[speed]),
            Pace::Recorded(_) => None,
        }
    }

    pub fn change_speed(&mut self, by: isize) {
        if let Pace::Steady(speed) = &mut self.pace {
            *speed = speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
            self.waited = self.waited.and(Some(Duration::ZERO));
        }
    }

    /// The time until the next move, unless it is paused.
    pub fn next_move_in(&self) -> Option<Duration> {
        let waited = self.waited?;
        Some(self.interval().saturating_sub(waited))
    }

    /// Plays the moves that fall due in this much more time.
    pub fn pass_time(&mut self, elapsed: Duration) {
        let Some(mut waited) = self.waited.map(|waited| waited + elapsed) else { return };
        while !self.is_at_end() && waited >= self.interval() {
            waited -= self.interval();
            self.played += 1;
        }
        self.waited = (!self.is_at_end()).then_some(waited);
    }

    fn interval(&self) -> Duration {
        match &self.pace {
            Pace::Steady(speed) => Duration::from_secs(1) / SPEEDS[*speed],
            Pace::Recorded(intervals) => intervals[self.played],
        }
    }
}
