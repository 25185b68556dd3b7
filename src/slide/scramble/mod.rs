//! Random boards.

mod exact;
mod walk;

#[cfg(test)]
pub(super) use walk::random_walk;

use super::{Board, BoardError};
use crate::Size;
use crate::rng::Rng;

/// A board drawn uniformly from the solvable, unsolved ones. A seed gives the same board on every
/// platform and in every release.
pub fn scramble(size: Size, seed: u64) -> Result<Board, BoardError> {
    let mut tiles = Board::goal(size)?.tiles().to_vec();
    let mut rng = Rng::new(seed);
    loop {
        rng.shuffle(&mut tiles);
        let board = Board::from_permutation(size, tiles.clone());
        if board.check_solvable().is_ok() && !board.is_solved() {
            return Ok(board);
        }
    }
}

/// How many different scrambles there are, if a `u32` holds it. Half of all arrangements can be
/// solved, and one of those is the goal.
pub(crate) fn scramble_count(size: Size) -> Option<u32> {
    let solvable = (3..=size.cells() as u32).try_fold(1, u32::checked_mul)?;
    Some(solvable - 1)
}
