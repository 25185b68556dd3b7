//! Every game that the player has open: which is on screen, which are set aside, and when one is
//! given up.

use jiff::Timestamp;
use jiff::civil::Date;

use super::{
    BlurGame, Game, GameInfo, GameKey, NewPuzzle, Position, PuzzleKind, Recipe, Records, Replay,
    Revision, SavedGame, SlideGame, Solvers, Source,
};
use crate::rng::Rng;

/// Undo can bring back this many earlier games that are not in progress.
const MAX_IDLE_GAMES: usize = 10;

#[derive(Debug)]
pub(crate) struct Games {
    shown: PuzzleKind,
    /// Each puzzle's current game.
    pub slide: SlideGame,
    pub blur: BlurGame,
    /// Oldest first.
    earlier: Vec<EarlierGame>,
    /// The games in progress in the saves of closed windows. Each stays there until it is resumed.
    elsewhere: Vec<EarlierGame>,
    /// The id of a game that was taken over from a review, until the player moves. It came with moves
    /// already played, but undo leaves it as it would a new game.
    taken_over: Option<u64>,
    rng: Rng,
}

#[derive(Debug)]
pub(crate) struct EarlierGame {
    pub info: GameInfo,
    pub saved: SavedGame,
    leaving: Leaving,
}

/// What becomes of a game in progress when another takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    /// It waits in the menu for as long as it takes.
    SetAside,
    /// It is given up at the first move of the new game. Until then undo brings it back.
    GiveUp,
}

/// What became of a request to start a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Started {
    /// `left` is `None` if the game before was not in progress.
    New { left: Option<Leaving> },
    /// The game was under way already, and goes on.
    Resumed,
    /// The same, for a game that another window had left.
    Adopted,
    /// The position asked for is the goal.
    NothingToPlay,
}

impl Games {
    /// The saved games, or a new player's first ones. `replaced` has the ids of those that the next
    /// move gives up.
    pub fn load(
        saved: &[SavedGame],
        replaced: &[u64],
        shown: PuzzleKind,
        seed: u64,
        solvers: &Solvers,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let slide = load_or_deal(PuzzleKind::Slide, saved, &mut rng, solvers);
        let blur = load_or_deal(PuzzleKind::Blur, saved, &mut rng, solvers);
        Self {
            shown,
            earlier: EarlierGame::all(saved, [slide.info.id, blur.info.id], replaced),
            elsewhere: Vec::new(),
            slide,
            blur,
            taken_over: None,
            rng,
        }
    }

    /// The puzzle on screen.
    pub fn shown(&self) -> PuzzleKind {
        self.shown
    }

    pub fn show(&mut self, kind: PuzzleKind) {
        self.shown = kind;
    }

    /// The game on screen.
    pub fn info(&self) -> &GameInfo {
        self.info_of(self.shown)
    }

    pub fn info_of(&self, kind: PuzzleKind) -> &GameInfo {
        match kind {
            PuzzleKind::Slide => &self.slide.info,
            PuzzleKind::Blur => &self.blur.info,
        }
    }

    pub fn info_mut(&mut self) -> &mut GameInfo {
        match self.shown {
            PuzzleKind::Slide => &mut self.slide.info,
            PuzzleKind::Blur => &mut self.blur.info,
        }
    }

    pub fn saved(&self) -> SavedGame {
        self.saved_of(self.shown)
    }

    pub fn saved_of(&self, kind: PuzzleKind) -> SavedGame {
        match kind {
            PuzzleKind::Slide => self.slide.save(),
            PuzzleKind::Blur => self.blur.save(),
        }
    }

    pub fn playback(&self) -> Option<&Replay> {
        match self.shown {
            PuzzleKind::Slide => self.slide.playback(),
            PuzzleKind::Blur => self.blur.playback(),
        }
    }

    pub fn revisions(&self) -> [Revision; 2] {
        [self.slide.revision(), self.blur.revision()]
    }

    /// Differs for each board that comes on screen, even within a run.
    pub fn board_id(&self) -> (u64, usize) {
        match self.shown {
            PuzzleKind::Slide => (self.slide.info.id, self.slide.position().board_index()),
            PuzzleKind::Blur => (self.blur.info.id, 0),
        }
    }

    pub fn random_source(&mut self) -> Source {
        Source::random(self.rng.next_u64())
    }

    /// The games in progress that are not current, latest first.
    pub fn set_aside(&self) -> impl Iterator<Item = &GameInfo> {
        let games = self.earlier.iter().rev().chain(&self.elsewhere);
        games.map(|game| &game.info).filter(|game| game.is_in_progress())
    }

    pub fn in_progress(&self) -> impl Iterator<Item = &GameInfo> {
        let current = [&self.slide.info, &self.blur.info].into_iter();
        current.filter(|game| game.is_in_progress()).chain(self.set_aside())
    }

    /// Takes the list of games that closed windows have left. A copy of one that this window has, or
    /// that has ended, is left out.
    pub fn set_left_elsewhere(&mut self, games: Vec<SavedGame>, records: &Records) {
        self.elsewhere.clear();
        for game in games.into_iter().filter_map(|saved| EarlierGame::new(saved, Leaving::SetAside))
        {
            let is_known = self.in_progress().any(|other| other.id == game.info.id)
                || records.find(GameKey::of(&game.info)).is_some();
            self.elsewhere.extend((!is_known).then_some(game));
        }
    }

    /// Takes in a save that another tab has written. Of two copies of a game, the one that has got
    /// further is kept. `removed` has the ids that the other tab took out of the save. Returns the
    /// puzzles whose current game has changed.
    pub fn merge(
        &mut self,
        saved: &[SavedGame],
        replaced: &[u64],
        removed: &[u64],
    ) -> Vec<PuzzleKind> {
        let (shown, mut changed) = (self.shown, Vec::new());
        for &kind in PuzzleKind::ALL {
            let (ours, info) = (self.saved_of(kind), self.info_of(kind));
            let newer = if !removed.contains(&ours.id) || info.finished {
                saved.iter().find(|theirs| theirs.is_ahead_of(&ours)).cloned()
            } else if info.is_in_progress() {
                saved.iter().rfind(|theirs| theirs.origin.recipe.kind() == kind).cloned()
            } else {
                // The other tab may have played this board and recorded it under this id.
                Some(SavedGame { id: new_id(&mut self.rng), ..ours })
            };
            if newer.and_then(|game| self.replace_current(&game, Leaving::SetAside)).is_some() {
                changed.push(kind);
            }
        }
        self.shown = shown;

        let current = [self.slide.info.id, self.blur.info.id];
        self.earlier.retain(|ours| {
            let id = ours.info.id;
            !removed.contains(&id)
                && !current.contains(&id)
                && !saved.iter().any(|theirs| theirs.is_ahead_of(&ours.saved))
        });
        // A game that the other tab means to keep is not given up.
        for ours in self.earlier.iter_mut().filter(|ours| !replaced.contains(&ours.info.id)) {
            ours.leaving = Leaving::SetAside;
        }
        for theirs in EarlierGame::all(saved, current, &[]) {
            let is_new = self.earlier.iter().all(|ours| ours.info.id != theirs.info.id);
            self.earlier.extend((is_new && theirs.info.is_in_progress()).then_some(theirs));
        }
        changed
    }

    /// Puts a puzzle on screen. If it is under way already, that game goes on.
    pub fn begin(&mut self, mut puzzle: NewPuzzle, leaving: Leaving, records: &Records) -> Started {
        self.shown = puzzle.board.kind();
        let open = std::iter::once(self.info()).filter(|game| !game.finished);
        let same = open.chain(self.set_aside()).find(|game| game.is_game_of(&puzzle));
        if let Some(id) = same.map(|game| game.id) {
            let started = self.resume(id);
            let origin = &mut self.info_mut().origin;
            // The pack may have been renamed, moved or put in a new order since.
            if origin.source.is_level() {
                origin.source = puzzle.origin.source;
            }
            origin.rival = puzzle.origin.rival.or(origin.rival.take());
            return started;
        }
        puzzle.origin.retry |= puzzle.may_be_known() && records.knows(puzzle.board.fingerprint());
        let is_same_kind = puzzle.origin.is_same_kind(&self.info().origin);
        let leaving = if is_same_kind { Leaving::GiveUp } else { leaving };
        let id = new_id(&mut self.rng);
        let saved = match self.shown {
            PuzzleKind::Slide => SlideGame::new(id, puzzle).map(|game| game.save()),
            PuzzleKind::Blur => BlurGame::new(id, puzzle).map(|game| game.save()),
        };
        saved.map_or(Started::NothingToPlay, |saved| self.push(&saved, leaving))
    }

    /// Puts a game that was set aside back on screen.
    pub fn resume(&mut self, id: u64) -> Started {
        let take = |games: &mut Vec<EarlierGame>| {
            Some(games.remove(games.iter().rposition(|game| game.info.id == id)?))
        };
        let (game, started) = match take(&mut self.earlier) {
            Some(game) => (Some(game), Started::Resumed),
            None => (take(&mut self.elsewhere), Started::Adopted),
        };
        let Some(game) = game else { return Started::Resumed };
        self.push(&game.saved, Leaving::SetAside);
        started
    }

    pub fn restart(&mut self) -> Started {
        if !self.info().begun {
            return Started::Resumed;
        }
        let (id, marks) = (new_id(&mut self.rng), self.info().marks);
        let retry = match self.shown {
            PuzzleKind::Slide => self.slide.retry(id).save(),
            PuzzleKind::Blur => self.blur.retry(id).save(),
        };
        let started = self.push(&retry, Leaving::GiveUp);
        self.info_mut().marks = marks;
        started
    }

    /// Starts a game from after `played` of a reviewed game's moves.
    pub fn take_over(&mut self, game: &SavedGame, played: usize) -> Started {
        let id = new_id(&mut self.rng);
        let branch = match game.origin.recipe.kind() {
            PuzzleKind::Slide => {
                SlideGame::load(game).and_then(|(game, _)| branch(&game, id, played))
            }
            PuzzleKind::Blur => {
                BlurGame::load(game).and_then(|(game, _)| branch(&game, id, played))
            }
        };
        let Some(branch) = branch else { return Started::NothingToPlay };
        let started = self.push(&branch, Leaving::SetAside);
        self.taken_over = Some(id);
        started
    }

    /// Whether undo would bring back the game before, as the player has not moved in this one.
    pub fn can_go_back(&self) -> bool {
        let is_untouched = !self.info().begun || self.taken_over == Some(self.info().id);
        is_untouched && self.previous().is_some()
    }

    /// Leaves the game on screen for the one before it.
    pub fn go_back(&mut self) {
        let Some(previous) = self.previous().map(|index| self.earlier.remove(index)) else {
            return;
        };
        let Some(left) = self.replace_current(&previous.saved, Leaving::GiveUp) else { return };
        let (game, looked_at) = (self.info_mut(), &left.info);
        game.marks = previous.info.marks;
        // Time spent looking at an unplayed restart is added to the original game.
        if looked_at.origin.retry && looked_at.board == game.board && !looked_at.begun {
            if game.is_timed() {
                game.clock += looked_at.clock;
            }
        } else if looked_at.is_in_progress() && !looked_at.begun {
            self.earlier.insert(0, EarlierGame { leaving: Leaving::SetAside, ..left });
        }
    }

    /// The place in `earlier` of the latest game of the puzzle on screen.
    fn previous(&self) -> Option<usize> {
        self.earlier.iter().rposition(|game| game.info.board.kind() == self.shown)
    }

    /// Forgets the earlier games that are not in progress, so that undo cannot bring them back.
    pub fn keep_only_in_progress(&mut self) {
        self.earlier.retain(|game| game.info.is_in_progress());
    }

    /// Ends the games that a puzzle's current one replaced, and returns those that were in progress.
    /// Call it when a move is made.
    pub fn give_up_replaced(&mut self, kind: PuzzleKind) -> Vec<EarlierGame> {
        self.taken_over = None;
        let is_replaced = |game: &mut EarlierGame| {
            game.info.board.kind() == kind
                && (game.leaving == Leaving::GiveUp || !game.info.is_in_progress())
        };
        self.earlier.extract_if(.., is_replaced).filter(|game| game.info.is_in_progress()).collect()
    }

    fn push(&mut self, game: &SavedGame, leaving: Leaving) -> Started {
        let Some(left) = self.replace_current(game, leaving) else { return Started::NothingToPlay };
        let is_idle = |game: &EarlierGame| !game.info.is_in_progress();
        if self.earlier.iter().filter(|game| is_idle(game)).count() + 1 >= MAX_IDLE_GAMES
            && let Some(oldest) = self.earlier.iter().position(is_idle)
        {
            self.earlier.remove(oldest);
        }
        let started = Started::New { left: left.info.is_in_progress().then_some(leaving) };
        self.earlier.push(left);
        started
    }

    /// Puts a game on screen, and returns the one whose place it takes. `None` if it is damaged.
    fn replace_current(&mut self, game: &SavedGame, leaving: Leaving) -> Option<EarlierGame> {
        fn swap<P: Position>(
            current: &mut Game<P>,
            game: &SavedGame,
        ) -> Option<(SavedGame, GameInfo)> {
            let old = std::mem::replace(current, Game::load(game)?.0);
            Some((old.save(), old.info))
        }
        self.shown = game.origin.recipe.kind();
        let (saved, info) = match self.shown {
            PuzzleKind::Slide => swap(&mut self.slide, game)?,
            PuzzleKind::Blur => swap(&mut self.blur, game)?,
        };
        Some(EarlierGame { info, saved, leaving })
    }

    /// Notes when the game on screen was dealt, and on which day its first move will fall.
    pub fn note_date(&mut self, now: Timestamp, today: Date) {
        let game = self.info_mut();
        game.origin.dealt.get_or_insert(now);
        if let (false, Source::Daily { date, late, .. }) = (game.begun, &mut game.origin.source) {
            *late = *date < today;
        }
    }

    /// Of each puzzle's games, the current one is last.
    pub fn save(&self) -> Vec<SavedGame> {
        let kept = self.earlier.iter().filter(|game| game.info.is_in_progress());
        kept.map(|game| game.saved.clone()).chain([self.slide.save(), self.blur.save()]).collect()
    }

    /// The ids of the games that the next move gives up.
    pub fn replaced(&self) -> Vec<u64> {
        let replaced = self.earlier.iter().filter(|game| game.leaving == Leaving::GiveUp);
        replaced.filter(|game| game.info.is_in_progress()).map(|game| game.info.id).collect()
    }
}

impl EarlierGame {
    /// A save's games, but for those with the `current` ids.
    fn all(saved: &[SavedGame], current: [u64; 2], replaced: &[u64]) -> Vec<Self> {
        let earlier = |game: &SavedGame| {
            let leaving =
                if replaced.contains(&game.id) { Leaving::GiveUp } else { Leaving::SetAside };
            Self::new(game.clone(), leaving)
        };
        saved.iter().filter(|game| !current.contains(&game.id)).filter_map(earlier).collect()
    }

    fn new(saved: SavedGame, leaving: Leaving) -> Option<Self> {
        Some(Self { info: saved.replay()?.info, saved, leaving })
    }
}

/// `None` if nothing would be left to play.
fn branch<P: Position>(game: &Game<P>, id: u64, played: usize) -> Option<SavedGame> {
    let has_later_moves = game.moves().iter().skip(played).any(|&(made, _)| P::is_counted(made));
    (has_later_moves || !game.position().is_solved()).then(|| game.branch(id, played).save())
}

fn load_or_deal<P: Position>(
    kind: PuzzleKind,
    saved: &[SavedGame],
    rng: &mut Rng,
    solvers: &Solvers,
) -> Game<P> {
    saved.iter().rev().find_map(Game::load).map(|(game, _)| game).unwrap_or_else(|| {
        let source = Source::random(rng.next_u64());
        let puzzle = NewPuzzle::deal(Recipe::first(kind), source, solvers);
        let game = puzzle.ok().and_then(|puzzle| Game::new(new_id(rng), puzzle));
        game.expect("the first recipe can always be dealt")
    })
}

/// An id of 53 bits, which any program can read from JSON exactly.
fn new_id(rng: &mut Rng) -> u64 {
    rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS)
}
