//! Random boards at an exact distance from the goal.
//!
//! Up to 16 cells or 40 moves, it climbs to a board at least that far away, and plays its solution
//! until that many moves are left. This reaches about 70 on 4×4. Otherwise every move takes a tile
//! further from home, so the Manhattan distance is the proof.
//!
//! A seed must give the same board however the solver is tuned. So every choice here depends only
//! on the seed, on true distances, and on the first shortest solution. The node budget can make a
//! request fail, but never changes a choice. Nor does the requested distance, so the distance that
//! a failed request reached can always be requested.

use super::walk::{random_walk, reversed, walk_outwards};
use crate::rng::Rng;
use crate::slide::solve::optimal::{BatchContext, IdleThreads, Proof};
use crate::slide::{Board, BoardError, Move, Solution, Solver};
use crate::{Budget, Size};

/// The longest shortest solutions, by the short side and the long (OEIS A151944).
const MAX_DISTANCES: [((usize, usize), u32); 11] = [
    ((2, 2), 6),
    ((2, 3), 21),
    ((2, 4), 36),
    ((2, 5), 55),
    ((2, 6), 80),
    ((2, 7), 108),
    ((2, 8), 140),
    ((3, 3), 31),
    ((3, 4), 53),
    ((3, 5), 84),
    ((4, 4), 80),
];

/// On a board with no known maximum, the greatest distance that is found by search.
const SEARCHED_MOVES: u32 = 40;

/// A request fails after this many nodes of search, or this many boards.
const MAX_NODES: u64 = 80_000_000;
const MAX_TRIALS: u32 = 200_000;

/// The first trials change the board by a random walk, which keeps it near the goal, where proofs
/// are cheap. On a small board walks soon stop gaining distance, so later trials swap tiles.
const WALK_TRIALS: u32 = 32;
const MAX_WALK_STEPS: usize = 12;

/// A trial that is nearer the goal is kept with a chance of one in this many for each move lost,
/// so that the climb can leave a local maximum.
const BACKWARD_ODDS: usize = 3;

/// Why there is no board at the distance asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExactError {
    #[error(transparent)]
    Size(#[from] BoardError),
    #[error("only the goal is 0 moves from the goal; ask for at least 1")]
    Zero,
    #[error("no {size} board needs {moves} moves; the hardest need {maximum}")]
    PastMaximum { size: Size, moves: u32, maximum: u32 },
    #[error(
        "no {size} board of exactly {moves} moves could be found and proven; with this seed, ask for at most {reached}"
    )]
    TooDeep { size: Size, moves: u32, reached: u32 },
}

impl Solver {
    /// A random board whose shortest solution is exactly `moves` long, and that solution. They
    /// depend on the arguments alone.
    pub(crate) fn scramble_exact(
        &self,
        size: Size,
        moves: u32,
        seed: u64,
    ) -> Result<(Board, Solution), ExactError> {
        let goal = Board::goal(size)?;
        let maximum = known_maximum(size);
        if moves == 0 {
            return Err(ExactError::Zero);
        }
        if let Some(maximum) = maximum.filter(|&maximum| moves > maximum) {
            return Err(ExactError::PastMaximum { size, moves, maximum });
        }

        let rng = &mut Rng::new(seed);
        let found = if maximum.is_some() || moves <= SEARCHED_MOVES {
            self.hill_climb(&goal, moves, rng)
        } else {
            walk_outwards(&goal, moves, rng)
        };
        let solution = found.map_err(|reached| ExactError::TooDeep { size, moves, reached })?;
        let scramble: Vec<Move> = reversed(&solution.moves);
        Ok((goal.after(&scramble).expect("a solution can be undone"), solution))
    }

    /// Hill climbing: changes a board at random, and mostly keeps the changes that bring it no
    /// nearer the goal, until it is far enough. Returns the last `moves` moves of its solution, or
    /// fails with the greatest distance seen.
    fn hill_climb(&self, goal: &Board, moves: u32, rng: &mut Rng) -> Result<Solution, u32> {
        let budget = Budget::nodes(MAX_NODES).with_threads(crate::search::cores());
        let meter = budget.start();
        let batch = BatchContext { idle_threads: &IdleThreads::new(0), waiting: 0 };
        let mut prover = self.prover(goal, batch);
        let mut board = goal.clone();
        let mut distance = 0;
        let mut reached = 0;
        for count in 0..MAX_TRIALS {
            let trial = if count < WALK_TRIALS || known_maximum(goal.size()).is_none() {
                random_walk(&board, 1 + rng.below(MAX_WALK_STEPS), rng)
            } else {
                swap_tiles(&board, rng)
            };
            let Proof::Shortest(solution) = prover.prove(&trial, 0, u32::MAX, &meter) else {
                break;
            };
            if let Some(extra) = solution.len().checked_sub(moves as usize) {
                return Ok(Solution::shortest(solution[extra..].to_vec(), meter.spent()));
            }
            let found = solution.len() as u32;
            if (found..distance).all(|_| rng.below(BACKWARD_ODDS) == 0) {
                board = trial;
                distance = found;
            }
            reached = reached.max(found);
        }
        Err(reached)
    }
}

fn known_maximum(size: Size) -> Option<u32> {
    let sides = (size.width.min(size.height), size.width.max(size.height));
    MAX_DISTANCES.iter().find(|known| known.0 == sides).map(|known| known.1)
}

/// A solvable board that differs by one or two swaps. Each step of Manhattan distance that a result
/// loses halves its chance of being accepted.
fn swap_tiles(board: &Board, rng: &mut Rng) -> Board {
    loop {
        let mut tiles = board.tiles().to_vec();
        for _ in 0..=rng.below(2) {
            let cell = rng.below(tiles.len());
            let other = rng.below(tiles.len());
            tiles.swap(cell, other);
        }
        let trial = Board::from_permutation(board.size(), tiles);
        let nearer = trial.manhattan()..board.manhattan();
        if trial != *board
            && trial.check_solvable().is_ok()
            && nearer.into_iter().all(|_| rng.below(2) == 0)
        {
            return trial;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::slide::solve::optimal::tests::distances;

    fn exact(solver: &Solver, size: Size, moves: u32, seed: u64) -> Board {
        let (board, solution) = solver.scramble_exact(size, moves, seed).unwrap();
        assert!(board.after(&solution.moves).unwrap().is_solved());
        assert_eq!((solution.moves.len(), solution.lower_bound), (moves as usize, moves));
        board
    }

    #[test]
    fn small_shapes_reach_every_distance_and_no_more() {
        let solver = Solver::new();
        for size in [Size::new(2, 2), Size::new(2, 3), Size::new(4, 2), Size::new(3, 3)] {
            let distances = distances(size);
            let maximum = *distances.values().max().unwrap();
            for moves in 1..=maximum {
                assert_eq!(distances[&exact(&solver, size, moves, moves.into())], moves);
            }
            let refusal = ExactError::PastMaximum { size, moves: maximum + 1, maximum };
            assert_eq!(solver.scramble_exact(size, maximum + 1, 0), Err(refusal));
            assert_eq!(solver.scramble_exact(size, 0, 0), Err(ExactError::Zero));
        }
    }

    #[test]
    fn deep_large_boards_meet_their_manhattan_distance() {
        for (size, moves) in [("5x5", 75), ("50x2", 600), ("20x20", 4000), ("100x100", 20_000)] {
            assert_eq!(exact(&Solver::new(), size.parse().unwrap(), moves, 1).manhattan(), moves);
        }
    }

    #[test]
    fn a_refusal_names_a_distance_that_works() {
        let (solver, size) = (Solver::new(), Size::new(6, 5));
        let Err(ExactError::TooDeep { reached, .. }) = solver.scramble_exact(size, 1000, 4) else {
            panic!("no 6x5 board is that far from the goal");
        };
        exact(&solver, size, reached, 4);
    }

    #[test]
    fn seeds_give_different_boards() {
        let solver = Solver::new();
        for (side, moves) in [(3, 20), (4, 30), (7, 25), (7, 60)] {
            let board = |seed| exact(&solver, Size::new(side, side), moves, seed);
            assert_eq!((0..20).map(board).collect::<HashSet<_>>().len(), 20);
        }
    }

    /// People share these seeds. If this fails, the change is wrong, not the boards.
    #[test]
    fn a_seed_keeps_its_board() {
        let solver = Solver::new();
        for (size, moves, board) in [
            ("3x3", 28, "8 6 0/7 5 2/4 1 3"),
            ("4x3", 45, "11 4 6 9/7 2 5 10/0 8 3 1"),
            ("4x4", 55, "8 4 10 9/5 13 1 15/3 11 6 0/2 7 12 14"),
            ("5x5", 30, "3 8 4 10 9/2 11 7 5 15/1 17 12 14 13/6 16 18 0 20/21 22 23 19 24"),
            ("5x5", 60, "17 6 2 3 5/1 0 12 4 9/19 23 16 7 18/22 11 21 10 13/24 20 15 8 14"),
        ] {
            assert_eq!(exact(&solver, size.parse().unwrap(), moves, 1).to_string(), board);
        }
    }
}
