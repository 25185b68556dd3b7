//! The time, as the host last gave it.

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

#[derive(Debug)]
pub(crate) struct Clock {
    /// The time since the program started, less any that it was asleep.
    pub now: Duration,
    pub wall: Timestamp,
    pub zone: TimeZone,
    /// The time of the last line that was added to the history.
    last_stamp: Timestamp,
}

impl Clock {
    pub fn new(zone: TimeZone) -> Self {
        Self {
            now: Duration::ZERO,
            wall: Timestamp::UNIX_EPOCH,
            zone,
            last_stamp: Timestamp::UNIX_EPOCH,
        }
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.wall).date()
    }

    /// The time for a new line of the history. Lines are read in order of time, so no two get the same.
    pub fn stamp(&mut self) -> Timestamp {
        self.last_stamp = self.wall.max(self.last_stamp + SignedDuration::from_nanos(1));
        self.last_stamp
    }

    /// `None` once that time has come.
    pub fn time_until(&self, time: Duration) -> Option<Duration> {
        time.checked_sub(self.now).filter(|left| !left.is_zero())
    }
}
