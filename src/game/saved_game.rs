//! A stored game of either puzzle.

use std::time::Duration;

pub(crate) use super::game::SavedGame;
use super::game::milliseconds;
use super::{BlurGame, Game, GameInfo, Position, PuzzleKind, SlideGame};

/// What playing a stored game through the rules shows.
#[derive(Clone, Debug)]
pub(crate) struct GameSummary {
    pub info: GameInfo,
    /// All of its log obeys the rules.
    pub is_whole: bool,
}

impl SavedGame {
    /// The id of every game that was played elsewhere.
    pub const IMPORTED: u64 = 0;

    /// `None` if its board is damaged.
    pub fn replay(&self) -> Option<GameSummary> {
        let (info, is_whole) = match self.origin.recipe.kind() {
            PuzzleKind::Slide => {
                SlideGame::load(self).map(|(game, is_whole)| (game.info, is_whole))?
            }
            PuzzleKind::Blur => {
                BlurGame::load(self).map(|(game, is_whole)| (game.info, is_whole))?
            }
        };
        Some(GameSummary { info, is_whole })
    }

    /// Whether this is a copy of the same game that has got further.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        self.id == other.id && (self.log.len(), self.ms) > (other.log.len(), other.ms)
    }

    /// The game as it stood when it ended, whatever was undone afterwards.
    pub fn until_end(&self) -> Option<Self> {
        match self.origin.recipe.kind() {
            PuzzleKind::Slide => Some(SlideGame::load_until_end(self)?.save()),
            PuzzleKind::Blur => Some(BlurGame::load_until_end(self)?.save()),
        }
    }

    /// The milliseconds from the first move to each move that counts.
    pub fn move_times(&self) -> Option<Vec<u64>> {
        let times = match self.origin.recipe.kind() {
            PuzzleKind::Slide => counted_times(&SlideGame::load(self)?.0),
            PuzzleKind::Blur => counted_times(&BlurGame::load(self)?.0),
        };
        Some(times.iter().map(|&time| milliseconds(time) - milliseconds(times[0])).collect())
    }
}

fn counted_times<P: Position>(game: &Game<P>) -> Vec<Duration> {
    let counted = game.moves().iter().filter(|&&(played, _)| P::is_counted(played));
    counted.map(|&(_, time)| time).collect()
}
