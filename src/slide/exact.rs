//! Random boards at an exact distance from the goal.

use super::{Board, BoardError, Move, Solution, Solver, Within};
use crate::rng::Rng;
use crate::{Budget, Size};

/// Why there is no board at the distance asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExactError {
    #[error(transparent)]
    Size(#[from] BoardError),
    #[error("no {size} board of exactly {moves} moves was found; ask for at most {reached}")]
    TooDeep { size: Size, moves: u32, reached: u32 },
}

impl Solver {
    /// A random board whose shortest solution is exactly `moves` long, and that solution.
    pub(crate) fn scramble_exact(
        &self,
        size: Size,
        moves: u32,
        seed: u64,
    ) -> Result<(Board, Solution), ExactError> {
        let mut rng = Rng::new(seed);
        let mut board = Board::goal(size)?;
        let mut reached = 0;
        for _ in 0..1000 {
            board.slide(Move::ALL[rng.below(4)]);
            if let Within::Yes(found) = self.shortest_within(&board, moves, &Budget::nodes(100_000))
            {
                if found.lower_bound == moves {
                    return Ok((board, found));
                }
                reached = reached.max(found.lower_bound);
            }
        }
        Err(ExactError::TooDeep { size, moves, reached })
    }
}
