//! Past games, and what speed-solvers make of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

use super::{Bests, Ending, Entry, GameKey, GameRecord, PuzzleKind, Recipe, RecipeStats, Source};

/// After this long with no game, the next one starts a new sitting.
const SITTING_GAP: SignedDuration = SignedDuration::from_hours(4);

/// The fewest moves and the shortest time among one board's wins with no help.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardBest {
    pub moves: u32,
    pub ms: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Records {
    /// Oldest first, with those that the player has deleted.
    pub games: Vec<GameRecord>,
    pub stats: BTreeMap<Recipe, RecipeStats>,
    /// The most stars won on each board of a pack, lesson or day, by fingerprint.
    stars: HashMap<u64, u8>,
    /// For the same boards.
    board_bests: HashMap<u64, BoardBest>,
    /// The days whose puzzle was solved, not by the solver, and whether each counts for a streak.
    days: HashMap<(PuzzleKind, Date), bool>,
    /// Each game's place in `games`.
    places: foldhash::HashMap<GameKey, usize>,
    /// The records that a game beat, by its place. Few games beat any.
    beaten: HashMap<usize, Vec<&'static str>>,
    /// The fingerprint and seed of each board that was asked for by its seed or its day.
    asked_for: HashSet<(u64, u64)>,
    /// The ids of the deleted games. They count for no time or average, but keep their stars.
    deleted: HashSet<u64>,
    /// A game has been deleted or restored since `stats` were worked out.
    is_stale: bool,
    /// The place in `games` where each sitting but the first starts.
    sitting_starts: Vec<usize>,
}

impl Records {
    /// Call [`Self::refresh`] after the last entry.
    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Game(game) => self.add(game),
            Entry::Deleted { id, .. } => self.is_stale |= self.deleted.insert(id),
            Entry::Restored { id, .. } => self.is_stale |= self.deleted.remove(&id),
            Entry::Sitting { .. } => self.sitting_starts.push(self.games.len()),
        }
    }

    /// Counts the games again if any has been deleted or restored.
    pub fn refresh(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.stats.clear();
            self.beaten.clear();
            self.board_bests.clear();
            for place in 0..self.games.len() {
                self.count(place);
            }
        }
    }

    fn count(&mut self, place: usize) {
        let game = &self.games[place];
        if self.is_deleted(game) {
            return;
        }
        let is_random = matches!(game.origin.source, Source::Random { .. });
        if let Some(ms) = game.time().filter(|_| !is_random && !game.assisted) {
            let moves = game.moves_made();
            let best = self.board_bests.entry(game.fingerprint).or_insert(BoardBest { moves, ms });
            *best = BoardBest { moves: best.moves.min(moves), ms: best.ms.min(ms) };
        }
        let sitting = self.sitting_starts.partition_point(|&start| start <= place);
        let beaten = self.stats.entry(game.origin.recipe).or_default().add(place, game, sitting);
        if !beaten.is_empty() {
            self.beaten.insert(place, beaten);
        }
    }

    pub fn is_deleted(&self, game: &GameRecord) -> bool {
        self.deleted.contains(&game.id)
    }

    /// The games of a recipe that are not deleted, oldest first.
    pub fn games_of(
        &self,
        recipe: Recipe,
    ) -> impl DoubleEndedIterator<Item = &GameRecord> + ExactSizeIterator {
        let places = self.stats.get(&recipe).map_or(&[][..], |stats| &stats.games);
        places.iter().map(|&place| &self.games[place])
    }

    /// The bests of a recipe in the sitting that is going on.
    pub fn sitting(&self, recipe: Recipe, now: Timestamp) -> Bests {
        match self.stats.get(&recipe).map(|stats| stats.sitting) {
            Some((number, bests))
                if number == self.sitting_starts.len() && !self.is_after_break(now) =>
            {
                bests
            }
            _ => Bests::default(),
        }
    }

    fn is_after_break(&self, time: Timestamp) -> bool {
        self.games.last().is_some_and(|last| time.duration_since(last.at) > SITTING_GAP)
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
        if self.is_after_break(game.at) {
            self.sitting_starts.push(place);
        }
        if !matches!(game.origin.source, Source::Random { .. }) {
            self.asked_for.extend(board);
            let stars = self.stars.entry(game.fingerprint).or_default();
            *stars = game.stars().max(*stars);
        }
        if let (Source::Daily { date, late, .. }, Ending::Solved) =
            (&game.origin.source, game.ending)
            && !game.by_solver
        {
            *self.days.entry((game.origin.recipe.puzzle, *date)).or_default() |= !late;
        }
        self.games.push(game);
        self.count(place);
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

    pub fn board_best(&self, fingerprint: u64) -> Option<BoardBest> {
        self.board_bests.get(&fingerprint).copied()
    }

    pub fn has_solved_daily(&self, kind: PuzzleKind, date: Date) -> bool {
        self.days.contains_key(&(kind, date))
    }

    /// The run of days solved. Today's may still be to come.
    pub fn streak(&self, kind: PuzzleKind, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let counts = |day| self.days.get(&(kind, day)) == Some(&true);
        days.skip(usize::from(!counts(today))).take_while(|&day| counts(day)).count()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::game::{Origin, Par};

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
            by_solver: false,
            method_moves: None,
        }
    }

    /// Adds a game under a new id, and names the records that it beat.
    fn add(records: &mut Records, game: GameRecord) -> Vec<&'static str> {
        let game = GameRecord { id: records.games.len() as u64, ..game };
        records.add(game.clone());
        records.find(game.key()).unwrap().1.to_vec()
    }

    #[test]
    fn only_fair_games_set_records() {
        let (mut records, random) = (Records::default(), Source::Random { seed: 1 });
        assert_eq!(add(&mut records, game(Some(900), random.clone())), ["time", "move count"]);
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
