//! The sliding-tile puzzle.

// Imports go one way: `train`, then `scramble`, then `solve`, then the rest, which are the rules.
mod board;
mod goal;
mod lesson;
mod metric;
mod moves;
mod outlook;
mod read;
mod review;
mod scramble;
mod solution;
mod solve;
mod stages;
mod symmetry;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

pub(crate) use board::SIDES;
#[cfg(feature = "browser")]
pub(crate) use board::SMALL_CELLS;
pub use board::{Board, BoardError, IllegalMove, Unsolvable};
pub use goal::{Goal, SolveError};
pub(crate) use lesson::{Advice, LESSONS, advise, method_length, method_moves};
pub use metric::Metric;
pub(crate) use moves::Axis;
pub use moves::{Move, Moves, ParseMovesError};
pub(crate) use outlook::Outlook;
pub(crate) use read::{Doubt, Entries, Entry, ReadOptions, read_board, read_level, read_played};
pub(crate) use review::Review;
pub use scramble::scramble;
pub(crate) use scramble::scramble_count;
pub use solution::Solution;
pub(crate) use solve::{BatchAnswer, depths, lower_bound};
pub use solve::{SolveOptions, Solver};
pub(crate) use stages::{Area, Detour, Line, Part, Stage, StagePar, StageSolver};
