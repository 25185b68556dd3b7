//! Games in progress, for any puzzle. Nothing here reads a clock, starts a thread or touches a
//! file.
//!
//! Imports go one way: [`coaches`] → [`sharing`] → the files here → [`puzzles`] → [`puzzle`].

pub(crate) mod coaches;
pub(crate) mod editor;
mod entry;
mod fields;
#[expect(clippy::module_inception, reason = "it holds `Game`")]
mod game;
mod game_info;
mod game_record;
mod games;
mod job;
mod lessons;
mod origin;
pub(crate) mod puzzle;
pub(crate) mod puzzles;
mod records;
mod replay;
pub(crate) mod sharing;
mod stack;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use entry::{Entry, Sighting};
pub(crate) use game::{Change, Game, Revision, SavedGame};
pub(crate) use game_info::{Assist, GameInfo};
pub(crate) use game_record::{Ending, GameKey, GameRecord};
pub(crate) use games::Games;
pub(crate) use job::{Job, JobNews, JobQueue, JobRequest, JobRunner, JobStatus, Reply, Task};
pub(crate) use lessons::{Course, Exercise};
pub(crate) use origin::{NewPuzzle, Origin, PackFile, Source};
pub(crate) use puzzle::{
    ClockStart, Marks, Milestone, Par, Position, Puzzle, PuzzleRecipe, Solvers,
};
pub(crate) use puzzles::{AnyBoard, Draft, PuzzleKind, Recipe, Verdict, with_puzzle};
pub(crate) use records::Records;
pub(crate) use replay::Replay;
pub(crate) use stack::{GameStack, Started, Undone};
pub(crate) use stats::{AVERAGE_SIZES, Average, Bests, RecipeStats, clock_text};
