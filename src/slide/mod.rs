//! The sliding-tile puzzle.

mod anytime;
mod attempt;
mod batch;
mod board;
mod depths;
mod exact;
mod goal;
mod method;
mod moves;
mod optimal;
mod read;
mod review;
mod scramble;
mod solver;

pub(crate) use anytime::lower_bound;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use anytime::train;
pub(crate) use attempt::Effort;
pub(crate) use batch::Answer;
pub(crate) use board::SIDES;
pub use board::{Board, BoardError, IllegalMove, Unsolvable};
pub(crate) use depths::depths;
pub(crate) use goal::Goal;
pub(crate) use method::{Advice, advise};
pub use moves::{Move, Moves, ParseMovesError};
pub(crate) use read::Boards;
pub(crate) use review::Review;
pub use scramble::scramble;
pub(crate) use solver::Within;
pub use solver::{Solution, Solver};
