//! The game on show, and the ones that `u` can bring back.

use super::{AnyBoard, Puzzle, SavedGame, Session};

/// Untouched games beyond this many are forgotten.
const SHELF: usize = 10;

#[derive(Debug)]
pub(crate) struct Table<P: Puzzle> {
    pub game: Session<P>,
    /// Oldest first. They stay until the first move of the game on show.
    shelf: Vec<Session<P>>,
}

impl<P: Puzzle> Table<P> {
    pub fn new(game: Session<P>) -> Self {
        Self { game, shelf: Vec::new() }
    }

    /// Puts `game` on show, and says whether the one that it replaces was in progress.
    pub fn replace(&mut self, game: Session<P>) -> bool {
        let mut old = std::mem::replace(&mut self.game, game);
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

    /// Whether a game on this board has begun here.
    pub fn has_begun(&self, board: &AnyBoard) -> bool {
        self.shelf
            .iter()
            .chain([&self.game])
            .any(|game| game.tally.begun && game.tally.board == *board)
    }

    /// Drops a game that has not begun for the one before it.
    pub fn bring_back(&mut self) -> bool {
        let old = self.shelf.pop_if(|_| !self.game.tally.begun);
        old.map(|old| self.game = old).is_some()
    }

    /// Once the game on show has begun, the unfinished ones before it are given up.
    pub fn take_abandoned(&mut self) -> Vec<Session<P>> {
        if !self.game.tally.begun {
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
        Some(Self { game: shelf.pop()?, shelf })
    }
}
