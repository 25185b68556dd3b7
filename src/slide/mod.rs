//! The sliding-tile puzzle.

mod anytime;
mod board;
mod moves;
mod scramble;
mod solver;

#[cfg(feature = "train")]
#[doc(hidden)]
pub use anytime::train;
pub use board::{Board, BoardError, IllegalMove, Unsolvable};
pub use moves::{Move, Moves, ParseMovesError};
pub use scramble::scramble;
pub use solver::{Solution, Solver};
