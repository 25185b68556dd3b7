//! Past games, and what speed-solvers make of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::{
    Bests, BoardSeen, Caveats, Ending, Entry, GameInfo, GameKey, GameRecord, PuzzleKind, Recipe,
    RecipeStats, Source,
};

/// After this long with no game, the next one starts a new session.
const SESSION_GAP: SignedDuration = SignedDuration::from_hours(4);
/// Time zones differ by up to 26 hours.
const MAX_DAYS_AHEAD: i32 = 2;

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
    /// By fingerprint.
    boards_seen: HashMap<u64, Vec<BoardSeen>>,
    /// The ids of the deleted games. They count for no time or average, but keep their stars.
    deleted: HashSet<u64>,
    /// A game has been deleted or restored since `stats` were worked out.
    is_stale: bool,
    /// The place in `games` where each session but the first starts.
    session_starts: Vec<usize>,
}

impl Records {
    /// The entries may be in any order, as they are after two histories have been joined.
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by_key(Entry::order);
        entries.dedup_by(|a, b| a.game().is_none() && a.order() == b.order());
        let mut records = Self::default();
        for entry in entries {
            records.apply(entry);
        }
        records.refresh();
        records
    }

    /// Adds the latest entry. Call [`Self::refresh`] after the last one.
    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Game(game) => self.add(game),
            Entry::Deleted { id, .. } => self.is_stale |= self.deleted.insert(id),
            Entry::Restored { id, .. } => self.is_stale |= self.deleted.remove(&id),
            Entry::Session { .. } => self.session_starts.push(self.games.len()),
            Entry::Seen(seen) => self.boards_seen.entry(seen.fingerprint).or_default().push(seen),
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
        let session = self.session_starts.partition_point(|&start| start <= place);
        let beaten = self.stats.entry(game.origin.recipe).or_default().add(place, game, session);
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

    /// The bests of a recipe in the session that is going on.
    pub fn session(&self, recipe: Recipe, now: Timestamp) -> Bests {
        match self.stats.get(&recipe).map(|stats| stats.session) {
            Some((number, bests))
                if number == self.session_starts.len() && !self.is_after_break(now) =>
            {
                bests
            }
            _ => Bests::default(),
        }
    }

    fn is_after_break(&self, time: Timestamp) -> bool {
        self.games.last().is_some_and(|last| time.duration_since(last.at) > SESSION_GAP)
    }

    /// A game counts as it first ended, however often an old save or a joined history repeats it.
    fn add(&mut self, mut game: GameRecord) {
        let place = self.games.len();
        if *self.places.entry(game.key()).or_insert(place) != place {
            return;
        }
        self.count_earlier_games(&mut game);
        if self.is_after_break(game.at) {
            self.session_starts.push(place);
        }
        if !matches!(game.origin.source, Source::Random { .. }) {
            self.asked_for.extend(game.origin.source.seed().map(|seed| (game.fingerprint, seed)));
            let stars = self.stars.entry(game.fingerprint).or_default();
            *stars = game.stars().max(*stars);
        }
        if let (Source::Daily { date, late, .. }, Ending::Solved) =
            (&game.origin.source, game.ending)
            && !game.by_solver
        {
            *self.days.entry((game.origin.recipe.kind(), *date)).or_default() |= !late;
        }
        self.games.push(game);
        self.count(place);
    }

    /// Marks a game as assisted, or as a retry, if other games had shown the player its board.
    fn count_earlier_games(&self, game: &mut GameRecord) {
        let is_daily = game.origin.source.is_daily();
        let Some(seed) = game.origin.source.seed() else { return };
        if game.origin.unranked().is_some() && !is_daily {
            return;
        }
        game.origin.retry |= self.asked_for.contains(&(game.fingerprint, seed));
        let boards_seen = self.boards_seen.get(&game.fingerprint).into_iter().flatten();
        for seen in boards_seen.filter(|seen| seen.id != game.id) {
            // A small board comes up again by chance, and help of long ago says nothing of that.
            let is_meanwhile = game.origin.dealt.is_some_and(|dealt| seen.at >= dealt);
            if !seen.helped {
                game.origin.retry |= is_daily;
            } else if !game.assisted && (is_meanwhile || is_daily) {
                game.assisted = true;
                game.late_help = is_meanwhile;
            }
        }
    }

    /// Whether any game has had this board, which is not a random one.
    pub fn knows(&self, fingerprint: u64) -> bool {
        self.stars.contains_key(&fingerprint) || self.boards_seen.contains_key(&fingerprint)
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

    /// How a game's result was got. Help that the player had with its board in another game counts.
    pub fn caveats(&self, game: &GameInfo) -> Caveats {
        let record = self.places.get(&GameKey::of(game)).map(|&place| &self.games[place]);
        let retry = game.origin.retry || record.is_some_and(|record| record.origin.retry);
        let mut boards_seen = self.boards_seen.get(&game.board.fingerprint()).into_iter().flatten();
        let was_helped = boards_seen.any(|seen| {
            // A small board comes up again by chance, and help of long ago says nothing of that.
            let is_meanwhile = game.origin.dealt.is_some_and(|dealt| seen.at >= dealt);
            seen.helped
                && (retry || is_meanwhile)
                && record.is_none_or(|record| seen.at <= record.at)
        });
        Caveats {
            assisted: game.assisted || was_helped || record.is_some_and(|record| record.assisted),
            retry,
        }
    }

    pub fn board_best(&self, fingerprint: u64) -> Option<BoardBest> {
        self.board_bests.get(&fingerprint).copied()
    }

    pub fn has_solved_daily(&self, kind: PuzzleKind, date: Date) -> bool {
        self.days.contains_key(&(kind, date))
    }

    /// The streak as it stood on a day. It is 0 if that day adds to none.
    pub fn streak_on(&self, kind: PuzzleKind, date: Date) -> usize {
        date.series(-1.days()).take_while(|day| self.days.get(&(kind, *day)) == Some(&true)).count()
    }

    /// The run of days solved. Today's may still be to come, and a player who has travelled west
    /// may have solved later ones.
    pub fn streak(&self, kind: PuzzleKind, today: Date) -> usize {
        let counts = |day: &Date| self.days.get(&(kind, *day)) == Some(&true);
        let days = today.saturating_add(MAX_DAYS_AHEAD.days()).series(-1.days());
        days.skip_while(|day| *day >= today && !counts(day)).take_while(counts).count()
    }
}
