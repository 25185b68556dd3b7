//! The ways to ask for another game.

use jiff::civil::Date;

use crate::game::{AnyBoard, NewPuzzle, PackFile, Recipe, SavedGame, Source};

#[derive(Debug)]
pub(crate) enum Start {
    Puzzle(NewPuzzle),
    /// From a random seed, unless `source` has its own.
    Deal {
        recipe: Recipe,
        source: Option<Source>,
    },
    Daily(Date),
    /// A new board for the idea of the lesson with this index.
    Practice(usize),
    /// The next level, the next lesson, or a random board like the one on screen.
    Next,
    Restart,
    /// The game that the one on screen took the place of.
    Previous,
    /// The game with this id, which was set aside.
    Resume(u64),
    /// Goes on with a reviewed game, from after `played` of its moves.
    TakeOver {
        game: SavedGame,
        played: usize,
    },
    /// A past game's board, with that game as the ghost.
    Race(SavedGame),
    /// A board from the editor.
    Try(AnyBoard),
    /// Shows a pack's list of levels.
    Pack(PackFile),
    /// A board, or anything that the game shares.
    Pasted(String),
    /// The same, or a file's name.
    Typed(String),
    /// What follows the `#` in the page's address.
    Link(String),
}
