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
    /// The ranked games' times, with `None` for one given up.
    pub times: Vec<Option<u64>>,
    pub bests: Bests,
    pub over_par: Option<u32>,
    /// The number of the latest sitting with a ranked game, and the bests of that sitting.
    pub(super) sitting: (usize, Bests),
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
        sitting: usize,
    ) -> Vec<&'static str> {
        self.games.push(place);
        self.solved += usize::from(game.time().is_some());
        if game.unranked().is_some() {
            return Vec::new();
        }
        self.times.push(game.time());
        let averages = AVERAGE_SIZES.map(|count| self.average(count)?.ms());
        if self.sitting.0 != sitting {
            self.sitting = (sitting, Bests::default());
        }
        self.sitting.1.add(game.time(), averages);
        let mut beaten = self.bests.add(game.time(), averages);
        if update_best(&mut self.over_par, game.over_par()) {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// 0 stands for a game given up.
    fn average(seconds: impl IntoIterator<Item = u64>) -> Average {
        Average::of(&Vec::from_iter(seconds.into_iter().map(|s| (s > 0).then_some(1000 * s))))
    }

    #[test]
    fn short_averages_drop_the_best_and_the_worst() {
        assert_eq!(average([10, 12, 50, 11, 16]), Average::Ms(13_000));
        assert_eq!(
            average([10, 12, 0, 11, 19]),
            Average::Ms(14_000),
            "a game given up is the worst"
        );
        assert_eq!(average([10, 0, 0, 11, 19]), Average::Void);
        assert_eq!(average([7; 5]), Average::Ms(7_000));
        assert_eq!(average([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 99]), Average::Ms(6_500));
    }

    #[test]
    fn long_averages_drop_a_twentieth_at_each_end_rounded_up() {
        let squares = |count: u64| (1..=count).rev().map(|root| root * root);
        // 4² + … + 47² is 35,706, over 44 games; 6² + … + 95² is 290,265, over 90.
        assert_eq!(average(squares(50)), Average::Ms(811_500));
        assert_eq!(average(squares(100)), Average::Ms(3_225_167));
        assert_eq!(average(squares(47).chain([0; 3])), Average::Ms(811_500));
        assert_eq!(average(squares(46).chain([0; 4])), Average::Void);
        assert_eq!(average(squares(95).chain([0; 5])), Average::Ms(3_225_167));
        assert_eq!(average(squares(94).chain([0; 6])), Average::Void);
    }
}
