//! Past games, and what speed-solvers make of them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::hash::BuildHasher;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::entry::{is_default, read_fingerprint, write_fingerprint};
use super::session::milliseconds;
use super::{Entry, GameInfo, Origin, Par, PuzzleKind, Recipe, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Ending {
    Solved,
    Abandoned,
}

/// A past game without its board and log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub id: u64,
    pub at: Timestamp,
    pub origin: Origin,
    #[serde(serialize_with = "write_fingerprint", deserialize_with = "read_fingerprint")]
    pub fingerprint: u64,
    pub ending: Ending,
    pub ms: u64,
    pub moves: u32,
    pub par: Option<Par>,
    pub hints: u32,
    pub lifts: u32,
    pub assisted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undone: u32,
    /// See [`GameInfo::late_help`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub late_help: bool,
}

/// The same for every ending of one game, and for no other game. It is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameKey(u64);

impl GameRecord {
    pub fn new(info: &GameInfo, at: Timestamp) -> Self {
        Self {
            id: info.id,
            at,
            origin: info.origin.clone(),
            fingerprint: info.board.fingerprint(),
            ending: if info.finished { Ending::Solved } else { Ending::Abandoned },
            ms: milliseconds(info.clock),
            moves: info.moves,
            par: info.par,
            hints: info.hints,
            lifts: info.lifts,
            assisted: info.assisted,
            undone: info.undone,
            late_help: info.late_help,
        }
    }

    /// The id alone would do, but for files that were written by hand.
    pub fn key(&self) -> GameKey {
        let parts = (self.id, self.fingerprint, std::mem::discriminant(&self.origin.source));
        GameKey(foldhash::quality::FixedState::default().hash_one(parts))
    }

    /// The moves that records and stars go by.
    pub fn moves_made(&self) -> u32 {
        self.moves.saturating_add(self.undone)
    }

    /// Why this game sets no record, if it sets none.
    pub fn unranked(&self) -> Option<&'static str> {
        // Help cannot take a game that is going badly out of the averages.
        let is_given_up = self.ending == Ending::Abandoned && self.late_help;
        if self.assisted && !is_given_up { Some("assisted") } else { self.origin.unranked() }
    }

    /// The time of a solved game.
    pub fn time(&self) -> Option<u64> {
        (self.ending == Ending::Solved).then_some(self.ms)
    }

    pub fn over_par(&self) -> Option<u32> {
        let par = self.par.filter(|par| par.proven && self.ending == Ending::Solved)?;
        self.moves_made().checked_sub(par.length)
    }

    /// One for finishing. Unassisted, Slide gets two within 1.5 × par and three at par;
    /// Blur gets two, and three if no drop was lifted.
    pub fn stars(&self) -> u8 {
        let par = self.par.map_or(0, |par| u64::from(par.length));
        match (self.origin.recipe.puzzle, u64::from(self.moves_made())) {
            _ if self.ending == Ending::Abandoned => 0,
            _ if self.assisted => 1,
            (PuzzleKind::Blur, _) => 2 + u8::from(self.lifts == 0),
            (PuzzleKind::Slide, moves) => {
                1 + u8::from(2 * moves <= 3 * par) + u8::from(moves <= par)
            }
        }
    }
}

/// The mean of some games without their best and their worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Average {
    Ms(u64),
    /// Two or more of them were abandoned.
    Void,
}

impl Average {
    /// `None` is an abandoned game, which counts as the worst.
    fn of(times: &[Option<u64>]) -> Self {
        let solved = || times.iter().flatten().map(|&ms| u128::from(ms));
        let worst = match times.len() - solved().count() {
            0 => solved().max().unwrap_or(0),
            1 => 0,
            _ => return Self::Void,
        };
        let (sum, kept) =
            (solved().sum::<u128>() - worst - solved().min().unwrap_or(0), times.len() as u128 - 2);
        Self::Ms(((sum + kept / 2) / kept) as u64)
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

/// The records of one recipe.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecipeStats {
    /// Every game, as its place in [`Records::games`].
    pub games: Vec<usize>,
    pub solved: usize,
    /// The ranked games' times, with `None` for an abandoned one.
    pub times: Vec<Option<u64>>,
    pub best: Option<u64>,
    pub over_par: Option<u32>,
    pub best_of_5: Option<Average>,
    pub best_of_12: Option<Average>,
}

impl RecipeStats {
    /// The average of the last `count` ranked games.
    pub fn average(&self, count: usize) -> Option<Average> {
        Some(Average::of(&self.times[self.times.len().checked_sub(count)?..]))
    }

    /// Counts a game, and names the records that it beat.
    fn add(&mut self, place: usize, game: &GameRecord) -> Vec<&'static str> {
        fn lower<T: Ord + Copy>(record: &mut Option<T>, new: Option<T>) -> bool {
            let old = *record;
            *record = old.into_iter().chain(new).min();
            *record != old
        }
        self.games.push(place);
        self.solved += usize::from(game.time().is_some());
        if game.unranked().is_some() {
            return Vec::new();
        }
        self.times.push(game.time());
        let [of_5, of_12] =
            [5, 12].map(|count| self.average(count).filter(|&mean| mean != Average::Void));
        let beaten = [
            lower(&mut self.best, game.time()).then_some("time"),
            lower(&mut self.over_par, game.over_par()).then_some("moves over par"),
            lower(&mut self.best_of_5, of_5).then_some("average of 5"),
            lower(&mut self.best_of_12, of_12).then_some("average of 12"),
        ];
        beaten.into_iter().flatten().collect()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Records {
    /// Oldest first.
    pub games: Vec<GameRecord>,
    pub stats: BTreeMap<Recipe, RecipeStats>,
    /// The most stars won on each board of a pack, lesson or day, by fingerprint.
    stars: HashMap<u64, u8>,
    /// The days whose puzzle was solved on the day or later.
    days: HashSet<(PuzzleKind, Date)>,
    /// Each game's place in `games`.
    places: foldhash::HashMap<GameKey, usize>,
    /// The records that a game beat, by its place. Few games beat any.
    beaten: HashMap<usize, Vec<&'static str>>,
    /// The fingerprint and seed of each board that was asked for by its seed or its day.
    asked_for: HashSet<(u64, u64)>,
}

impl Records {
    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Game(game) => self.add(game),
        }
    }

    /// A game counts as it first ended, however often an old save or a joined history repeats it.
    fn add(&mut self, mut game: GameRecord) {
        let place = self.games.len();
        if *self.places.entry(game.key()).or_insert(place) != place {
            return;
        }
        // The game itself cannot know that another window has played its board meanwhile.
        let board = game.origin.source.seed().map(|seed| (game.fingerprint, seed));
        if game.origin.unranked().is_none() {
            game.origin.retry = board.is_some_and(|board| self.asked_for.contains(&board));
        }
        let beaten = self.stats.entry(game.origin.recipe).or_default().add(place, &game);
        if !beaten.is_empty() {
            self.beaten.insert(place, beaten);
        }
        if !matches!(game.origin.source, Source::Random { .. }) {
            self.asked_for.extend(board);
            let stars = self.stars.entry(game.fingerprint).or_default();
            *stars = game.stars().max(*stars);
        }
        if let (Source::Daily { date, .. }, Ending::Solved) = (&game.origin.source, game.ending) {
            self.days.insert((game.origin.recipe.puzzle, *date));
        }
        self.games.push(game);
    }

    /// A game as it counts, and the names of the records that it beat.
    pub fn find(&self, key: GameKey) -> Option<(&GameRecord, &[&'static str])> {
        let place = self.places.get(&key)?;
        Some((&self.games[*place], self.beaten.get(place).map_or(&[], Vec::as_slice)))
    }

    /// The most stars won on a board that is not a random one, if it was ever played.
    pub fn stars(&self, fingerprint: u64) -> Option<u8> {
        self.stars.get(&fingerprint).copied()
    }

    pub fn has_solved_daily(&self, kind: PuzzleKind, date: Date) -> bool {
        self.days.contains(&(kind, date))
    }

    /// The run of days solved. Today's may still be to come.
    pub fn streak(&self, kind: PuzzleKind, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let days = days.skip(usize::from(!self.has_solved_daily(kind, today)));
        days.take_while(|&day| self.has_solved_daily(kind, day)).count()
    }
}

/// `0:14`, `0:14.2` or `1:02:03`.
pub(crate) fn clock_text(time: Duration, tenths: bool) -> String {
    let (hours, minutes, seconds) =
        (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    match (hours, tenths) {
        (0, true) => format!("{minutes}:{seconds:02}.{}", time.subsec_millis() / 100),
        (0, false) => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn game(time: Option<u64>, source: Source) -> GameRecord {
        GameRecord {
            id: 0,
            at: Timestamp::UNIX_EPOCH,
            origin: Origin { recipe: Recipe::first(PuzzleKind::Slide), source, retry: false },
            fingerprint: 0,
            ending: if time.is_some() { Ending::Solved } else { Ending::Abandoned },
            ms: time.unwrap_or(1),
            moves: 60,
            par: Some(Par { length: 50, proven: true }),
            hints: 0,
            lifts: 0,
            assisted: false,
            undone: 0,
            late_help: false,
        }
    }

    /// Adds a game under a new id, and names the records that it beat.
    fn add(records: &mut Records, game: GameRecord) -> Vec<&'static str> {
        let game = GameRecord { id: records.games.len() as u64, ..game };
        records.add(game.clone());
        records.find(game.key()).unwrap().1.to_vec()
    }

    #[test]
    fn averages_drop_the_best_and_the_worst() {
        let of = |seconds: &[u64]| {
            Average::of(&seconds.iter().map(|&s| (s > 0).then_some(1000 * s)).collect::<Vec<_>>())
        };
        assert_eq!(of(&[10, 12, 50, 11, 16]), Average::Ms(13_000));
        assert_eq!(of(&[10, 12, 0, 11, 19]), Average::Ms(14_000), "an abandoned game is the worst");
        assert_eq!(of(&[10, 0, 0, 11, 19]), Average::Void);
        assert_eq!(of(&[7, 7, 7, 7, 7]), Average::Ms(7_000));
        assert_eq!(of(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 99]), Average::Ms(6_500));
    }

    #[test]
    fn only_fair_games_set_records() {
        let (mut records, random) = (Records::default(), Source::Random { seed: 1 });
        assert_eq!(add(&mut records, game(Some(900), random.clone())), ["time", "moves over par"]);
        let fast = game(Some(5), random.clone());
        for unfair in [
            GameRecord { assisted: true, ..fast.clone() },
            GameRecord { origin: Origin { retry: true, ..fast.origin.clone() }, ..fast.clone() },
            game(Some(5), Source::Chosen { seed: 2 }),
            game(Some(5), Source::Supplied),
            game(None, random),
        ] {
            assert!(add(&mut records, unfair).is_empty());
        }
        let stats = &records.stats[&Recipe::first(PuzzleKind::Slide)];
        assert_eq!((stats.games.len(), &stats.times[..]), (6, &[Some(900), None][..]));
        assert_eq!(add(&mut records, fast), ["time"]);
    }

    #[test]
    fn a_board_that_was_played_by_its_seed_sets_no_record() {
        let mut records = Records::default();
        add(&mut records, game(Some(900), Source::Chosen { seed: 1 }));
        assert!(add(&mut records, game(Some(5), Source::Random { seed: 1 })).is_empty());
        assert_eq!(records.games[1].unranked(), Some("retry"));
    }

    #[test]
    fn a_streak_survives_until_a_day_is_missed() {
        let mut records = Records::default();
        for day in [date(2026, 2, 26), date(2026, 2, 28), date(2026, 3, 1)] {
            add(&mut records, game(Some(1), Source::daily(day)));
        }
        let streaks = [1, 2, 3].map(|day| records.streak(PuzzleKind::Slide, date(2026, 3, day)));
        assert_eq!(streaks, [2, 2, 0]);
        assert_eq!(records.streak(PuzzleKind::Blur, date(2026, 3, 1)), 0);
    }
}
