//! The bests and averages of one recipe.

use std::fmt;
use std::time::Duration;

use super::GameRecord;

/// The numbers of games that averages are taken over.
pub(crate) const AVERAGE_SIZES: [usize; 4] = [5, 12, 50, 100];
const AVERAGE_NAMES: [&str; 4] =
    ["average of 5", "average of 12", "average of 50", "average of 100"];
/// One game in this many is dropped at each end of an average, rounded up.
const DROP_ONE_IN: usize = 20;

/// The mean of some games without their best and their worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Average {
    Ms(u64),
    /// More of them were given up than are dropped.
    Void,
}

impl Average {
    /// `None` is a game given up, which counts as the worst.
    pub fn of(times: &[Option<u64>]) -> Self {
        let dropped = times.len().div_ceil(DROP_ONE_IN);
        let kept = times.len() - 2 * dropped;
        let mut solved: Vec<u64> = times.iter().flatten().copied().collect();
        if solved.len() < dropped + kept {
            return Self::Void;
        }
        let (_, _, slower) = solved.select_nth_unstable(dropped - 1);
        slower.select_nth_unstable(kept - 1);
        let sum: u128 = slower[..kept].iter().copied().map(u128::from).sum();
        Self::Ms(((sum + kept as u128 / 2) / kept as u128) as u64)
    }

    pub fn ms(self) -> Option<u64> {
        if let Self::Ms(ms) = self { Some(ms) } else { None }
    }
}

impl fmt::Display for Average {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.ms().map_or("void".into(), |ms| clock_text(Duration::from_millis(ms), true)))
    }
}

/// The best of some ranked games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bests {
    /// How many games they are.
    pub count: usize,
    pub single: Option<u64>,
    /// For each of [`AVERAGE_SIZES`].
    pub averages: [Option<u64>; 4],
}

impl Bests {
    /// Counts one more game, and names the bests that it beat. `averages` end with it.
    fn add(&mut self, time: Option<u64>, averages: [Option<u64>; 4]) -> Vec<&'static str> {
        self.count += 1;
        let mut beaten = Vec::new();
        if update_best(&mut self.single, time) {
            beaten.push("time");
        }
        for (index, size) in AVERAGE_SIZES.into_iter().enumerate() {
            if size <= self.count && update_best(&mut self.averages[index], averages[index]) {
                beaten.push(AVERAGE_NAMES[index]);
            }
        }
        beaten
    }
}

/// Says whether `new` beat the record.
fn update_best<T: Ord + Copy>(record: &mut Option<T>, new: Option<T>) -> bool {
    let old = *record;
    *record = old.into_iter().chain(new).min();
    *record != old
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RecipeStats {
    /// Every game, as its place among the records.
    pub games: Vec<usize>,
    pub solved: usize,
    /// The times that averages go by, with `None` for a game that was given up or helped.
    pub times: Vec<Option<u64>>,
    pub bests: Bests,
    pub over_par: Option<u32>,
    /// The number of the latest session with a ranked game, and the bests of that session.
    pub(super) session: (usize, Bests),
}

impl RecipeStats {
    /// The average of the last `count` ranked games.
    pub fn average(&self, count: usize) -> Option<Average> {
        Some(Average::of(&self.times[self.times.len().checked_sub(count)?..]))
    }

    /// Counts a game, and names the records that it beat.
    pub(super) fn add(
        &mut self,
        place: usize,
        game: &GameRecord,
        session: usize,
    ) -> Vec<&'static str> {
        self.games.push(place);
        self.solved += usize::from(game.time().is_some());
        if !game.is_in_averages() {
            return Vec::new();
        }
        let time = game.ranked_time();
        self.times.push(time);
        let averages = AVERAGE_SIZES.map(|count| self.average(count)?.ms());
        if self.session.0 != session {
            self.session = (session, Bests::default());
        }
        self.session.1.add(time, averages);
        let mut beaten = self.bests.add(time, averages);
        if update_best(&mut self.over_par, time.and(game.over_par())) {
            beaten.push("move count");
        }
        beaten
    }
}

/// `0:14`, or with `is_exact` `0:14.250`. Hours come first once there are any.
pub(crate) fn clock_text(time: Duration, is_exact: bool) -> String {
    let (hours, minutes, seconds) =
        (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    let whole = match hours {
        0 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    if is_exact { format!("{whole}.{:03}", time.subsec_millis()) } else { whole }
}
