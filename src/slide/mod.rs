//! The sliding-tile puzzle.

mod board;
mod moves;
mod scramble;

pub use board::{Board, BoardError, IllegalMove, Unsolvable};
pub use moves::{Move, Moves, ParseMovesError};
pub use scramble::scramble;
