//! The game on show, and the ones that `u` can bring back.

use super::{Puzzle, SavedGame, Session, Source, Tally};

/// Untouched games beyond this many are forgotten.
const SHELF: usize = 10;

#[derive(Debug)]
pub(crate) struct Table<P: Puzzle> {
    pub game: Session<P>,
    /// Oldest first. They stay until the first move of the game on show.
    shelf: Vec<Session<P>>,
    /// How long the log of the game on show was when it came on show.
    shown_at: usize,
    /// It came on show with moves already played, as a game that is taken over does.
    came_begun: bool,
}

impl<P: Puzzle> Table<P> {
    pub fn new(game: Session<P>) -> Self {
        Self { shown_at: game.log_length(), came_begun: false, game, shelf: Vec::new() }
    }

    /// Puts `game` on show, and says whether the one that it replaces was in progress.
    pub fn replace(&mut self, game: Session<P>) -> bool {
        let mut old = std::mem::replace(&mut self.game, game);
        (self.shown_at, self.came_begun) = (self.game.log_length(), self.game.tally.begun);
        old.playback = None;
        let was_in_progress = old.tally.is_in_progress();
        if self.shelf.len() >= SHELF
            && let Some(idle) = self.shelf.iter().position(|game| !game.tally.is_in_progress())
        {
            self.shelf.remove(idle);
        }
        self.shelf.push(old);
        was_in_progress
    }

    /// Goes on with the latest unfinished game that is wanted, and says whether there is one.
    pub fn resume(&mut self, is_wanted: impl Fn(&Tally) -> bool) -> bool {
        let is_open = |game: &Session<P>| !game.tally.finished && is_wanted(&game.tally);
        if !is_open(&self.game) {
            let Some(place) = self.shelf.iter().rposition(is_open) else { return false };
            let game = self.shelf.remove(place);
            self.replace(game);
        }
        true
    }

    fn is_untouched(&self) -> bool {
        self.game.log_length() == self.shown_at
    }

    /// Leaves a game in which the player has not moved for the one before it.
    pub fn bring_back(&mut self) -> bool {
        let may_leave = !self.game.tally.begun || (self.came_begun && self.is_untouched());
        let Some(old) = self.shelf.pop_if(|_| may_leave) else { return false };
        let left = std::mem::replace(&mut self.game, old);
        (self.shown_at, self.came_begun) = (self.game.log_length(), false);
        if left.tally.is_in_progress() {
            self.shelf.insert(0, left);
        }
        true
    }

    /// Once a move has been made in the game on show, the unfinished ones before it are given up.
    /// A lesson is only a detour.
    pub fn take_abandoned(&mut self) -> Vec<Session<P>> {
        if !self.game.tally.begun
            || self.is_untouched()
            || matches!(self.game.tally.origin.source, Source::Lesson { .. })
        {
            return Vec::new();
        }
        self.shelf.drain(..).filter(|game| game.tally.is_in_progress()).collect()
    }

    /// Oldest first, so the game on show is last.
    pub fn save(&self) -> impl Iterator<Item = SavedGame> {
        let kept = self.shelf.iter().filter(|game| game.tally.is_in_progress());
        kept.chain([&self.game]).map(Session::save)
    }

    /// The table that holds this puzzle's games among `saved`, if there are any.
    pub fn load(saved: &[SavedGame]) -> Option<Self> {
        let games = saved.iter().filter_map(Session::load);
        let mut shelf: Vec<_> = games.map(|(game, _)| game).collect();
        let table = Self::new(shelf.pop()?);
        Some(Self { shelf, ..table })
    }
}
