//! The sliding-tile puzzle.

mod anytime;
mod batch;
mod board;
mod exact;
mod moves;
mod scramble;
mod solver;

#[cfg(feature = "train")]
#[doc(hidden)]
pub use anytime::train;
pub(crate) use batch::{Answer, Effort};
pub use board::{Board, BoardError, IllegalMove, Unsolvable};
pub(crate) use exact::ExactError;
pub use moves::{Move, Moves, ParseMovesError};
pub use scramble::scramble;
pub(crate) use solver::Within;
pub use solver::{Solution, Solver};
