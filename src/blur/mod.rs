//! Blur: given the ink on a cloth and the number of drops, say where they fell.

mod board;
mod ink;

pub use board::{Board, BoardError};
pub use ink::{DropSize, InkDrop};
