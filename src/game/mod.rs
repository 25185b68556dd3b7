//! Games in progress and past, for both puzzles. Nothing here reads a clock, starts a thread or
//! touches a file.
//!
//! Imports go one way: [`analysis`] → [`sharing`] → the files here → [`rules`] → [`puzzles`].

pub(crate) mod analysis;
mod change;
pub(crate) mod editor;
mod fields;
#[expect(clippy::module_inception, reason = "it holds `Game`")]
mod game;
mod game_info;
mod game_record;
mod games;
mod history_entry;
mod lessons;
mod origin;
pub(crate) mod puzzles;
mod records;
mod replay;
mod rules;
mod saved_game;
pub(crate) mod sharing;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use change::{Change, Event, PastMove};
pub(crate) use game::{BlurGame, Game, Revision, SlideGame};
pub(crate) use game_info::{Assist, Caveats, GameInfo};
pub(crate) use game_record::{Ending, GameKey, GameRecord};
pub(crate) use games::{Games, Leaving, Started};
pub(crate) use history_entry::{BoardSeen, Entry};
pub(crate) use lessons::{Course, Exercise};
pub(crate) use origin::{NewPuzzle, Origin, PackFile, Source};
pub(crate) use puzzles::{
    AnyBoard, ClockStart, Draft, Marks, Par, PuzzleKind, Recipe, Solvers, Unplayable, Verdict,
};
pub(crate) use records::Records;
pub(crate) use replay::Replay;
pub(crate) use rules::{BlurMove, BlurPosition, Milestone, Position, SlideMove, SlidePosition};
pub(crate) use saved_game::{GameSummary, SavedGame};
pub(crate) use stats::{AVERAGE_SIZES, Average, Bests, RecipeStats, clock_text};
