//! The position that a board is to reach.
//!
//! Any goal becomes reading order once the tiles are renumbered. Only the gap's home remains to
//! tell one goal from another, and a [`Board`] carries that.

use super::{Board, Unsolvable};
use crate::Size;

/// The position that a solution must reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Reading order, with the gap last: `1 2 3/4 5 6/7 8 0`.
    #[default]
    GapLast,
    /// Reading order, with the gap first, as in research papers: `0 1 2/3 4 5/6 7 8`.
    GapFirst,
    /// A clockwise spiral from the top left, which the gap ends: `1 2 3/8 0 4/7 6 5`.
    Snail,
    /// This board.
    Board(Board),
}

/// Why no moves take a board to a [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The goal is one of the half of all positions that the board cannot reach.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The goal has another shape.
    #[error("the board is {board}, but the goal is {goal}")]
    #[non_exhaustive]
    GoalSize {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
}

impl Goal {
    /// The goal's tiles in reading order. A named goal takes the size given.
    pub(crate) fn tiles(&self, size: Size) -> Vec<u16> {
        let tiles = 1..size.cells() as u16;
        match self {
            Self::GapLast => tiles.chain([0]).collect(),
            Self::GapFirst => [0].into_iter().chain(tiles).collect(),
            Self::Snail => snail(size),
            Self::Board(board) => board.tiles().to_vec(),
        }
    }

    /// The board with its tiles numbered so that it is solved when it reaches this goal. The same
    /// moves solve both.
    pub(crate) fn renumber(&self, board: &Board) -> Result<Board, SolveError> {
        let size = board.size();
        if let Self::Board(goal) = self
            && goal.size() != size
        {
            return Err(SolveError::GoalSize { board: size, goal: goal.size() });
        }
        if *self == Self::GapLast {
            // A board that is already renumbered keeps its goal.
            board.check_solvable()?;
            return Ok(board.clone());
        }
        let goal = self.tiles(size);
        let renumbered = board.aimed_at(&goal);
        let Err(Unsolvable { swap }) = renumbered.check_solvable() else { return Ok(renumbered) };
        let [a, b] = [swap.0, swap.1].map(|tile| goal[renumbered.home(tile)]);
        Err(Unsolvable { swap: (a.min(b), a.max(b)) }.into())
    }
}

fn snail(size: Size) -> Vec<u16> {
    let mut tiles = vec![0; size.cells()];
    let mut cell = 0;
    let (mut dx, mut dy) = (1, 0);
    for tile in 1..size.cells() as u16 {
        tiles[cell] = tile;
        cell = loop {
            match size.offset(cell, dx, dy) {
                Some(next) if tiles[next] == 0 => break next,
                _ => (dx, dy) = (-dy, dx),
            }
        };
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snail_spirals_clockwise_on_any_shape() {
        for expected in [
            "1 2/0 3",
            "1 2 3/8 0 4/7 6 5",
            "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
            "1 2 3 4/10 11 0 5/9 8 7 6",
            "1 2/0 3/7 4/6 5",
        ] {
            let expected: Board = expected.parse().unwrap();
            assert_eq!(Goal::Snail.tiles(expected.size()), expected.tiles());
        }
    }

    #[test]
    fn the_swap_that_is_named_mends_the_board() {
        let board: Board = "2 8 3/1 6 4/7 0 5".parse().unwrap();
        for goal in
            [Goal::GapLast, Goal::GapFirst, Goal::Board("8 2 3/1 6 4/7 0 5".parse().unwrap())]
        {
            let Err(SolveError::Unsolvable(Unsolvable { swap })) = goal.renumber(&board) else {
                panic!("{goal:?} cannot be reached");
            };
            let mut tiles = board.tiles().to_vec();
            tiles.swap(board.cell_of(swap.0), board.cell_of(swap.1));
            assert!(goal.renumber(&Board::new(board.size(), tiles).unwrap()).is_ok());
        }
    }
}
