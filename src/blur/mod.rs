//! Blur: given the ink on a cloth and the number of drops, say where they fell.

mod board;
mod ink;
mod read;

pub use board::{Board, BoardError};
pub use ink::{DropSize, InkDrop};
pub(crate) use read::{Boards, read_answer};
