//! Random boards at an exact distance from the goal.
//!
//! A seed's board must outlive any tuning of the solver. So every choice here rests on the seed,
//! on true distances, and on the first shortest solution, which are facts of the puzzle. The node
//! budget can only make a request fail; it never steers one.

use super::optimal::{Company, Crew, Proof, Prover};
use super::{Board, BoardError, Move, Solution, Solver};
use crate::rng::Rng;
use crate::{Budget, Size};

/// The longest shortest solutions, by the short side and the long (OEIS A151944).
const MAXIMA: [((usize, usize), u32); 11] = [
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

/// The work after which a request fails: nodes of search, boards searched, and steps of a walk.
const NODES: u64 = 100_000_000;
const TRIALS: u32 = 200_000;
const STEPS: u32 = 30_000_000;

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
        "no {size} board of exactly {moves} moves could be found and proven; this seed reaches {reached}, so ask for about that or fewer"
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
        let sides = (size.width.min(size.height), size.width.max(size.height));
        let maximum = MAXIMA.iter().find(|known| known.0 == sides).map(|known| known.1);
        if moves == 0 {
            return Err(ExactError::Zero);
        }
        if let Some(maximum) = maximum.filter(|&maximum| moves > maximum) {
            return Err(ExactError::PastMaximum { size, moves, maximum });
        }

        let rng = &mut Rng::new(seed);
        let found = if maximum.is_some() || moves <= SEARCHED_MOVES {
            self.climb(&goal, moves, rng)
        } else {
            walk_outwards(&goal, moves, rng)
        };
        let solution = found.map_err(|reached| ExactError::TooDeep { size, moves, reached })?;
        let scramble: Vec<Move> = reversed(&solution.moves);
        Ok((goal.after(&scramble).expect("a solution can be undone"), solution))
    }

    /// Changes a board at random, keeping the changes that do not bring it much nearer, until it
    /// is far enough. Gives the last `moves` moves of its solution, or the greatest distance seen.
    fn climb(&self, goal: &Board, moves: u32, rng: &mut Rng) -> Result<Solution, u32> {
        let budget = Budget::nodes(NODES).with_threads(crate::search::cores());
        let meter = budget.start();
        let company = Company { crew: &Crew::new(0), waiting: 0 };
        let mut prover = Prover::new(&self.shelf, goal.size(), company);
        let (mut board, mut distance) = (goal.clone(), 0);
        let (mut reached, mut stalls) = (0, 0);
        for _ in 0..TRIALS {
            // Sliding keeps the board near, where proofs are cheap, but soon stops gaining.
            let trial = if stalls < 12 && distance == reached {
                wander(&board, (moves - distance).min(16), rng)
            } else {
                exchange(&board, rng)
            };
            let Proof::Shortest(solution) = prover.prove(&trial, 0, u32::MAX, &meter) else {
                break;
            };
            if let Some(extra) = solution.len().checked_sub(moves as usize) {
                return Ok(Solution::shortest(solution[extra..].to_vec(), meter.spent()));
            }
            let found = solution.len() as u32;
            stalls += 1;
            // A step down now and then gets the climb off a lesser peak.
            if (found..distance).all(|_| rng.below(3) == 0) {
                (board, distance) = (trial, found);
            }
            reached = reached.max(found);
        }
        Err(reached)
    }
}

/// The board after random moves, none of which undoes the last.
pub(super) fn wander(board: &Board, steps: u32, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    let mut back = None;
    for _ in 0..steps {
        let step = choose(rng, |step| Some(step) != back && board.source(step).is_some());
        back = step.map(Move::opposite);
        step.and_then(|step| board.slide(step));
    }
    board
}

/// A solvable board that differs by a swap or two, and whose tiles are hardly nearer home.
fn exchange(board: &Board, rng: &mut Rng) -> Board {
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

/// Scrambles by moves that each take a tile further from home. Undoing them meets the Manhattan
/// distance, which proves it shortest with no search. Fails with the greatest distance seen.
fn walk_outwards(goal: &Board, moves: u32, rng: &mut Rng) -> Result<Solution, u32> {
    let size = goal.size();
    let mut board = goal.clone();
    let mut walk = Vec::new();
    let (mut reached, mut dead_ends) = (0, 0_u32);
    for steps in 0..STEPS {
        if walk.len() == moves as usize {
            return Ok(Solution::shortest(reversed(&walk), steps.into()));
        }
        let leads_away = |step| {
            board.source(step).is_some_and(|from| {
                let home = board.home(board.tiles()[from]);
                size.distance(board.gap(), home) > size.distance(from, home)
            })
        };
        if let Some(step) = choose(rng, leads_away) {
            board.slide(step);
            walk.push(step);
            if walk.len() > reached {
                (reached, dead_ends) = (walk.len(), 0);
            }
        } else {
            // The longer it is stuck, the further it now and then backs out.
            dead_ends += 1;
            let back = 1 + rng.below(2 << (dead_ends.trailing_zeros() * 2 / 3));
            for step in walk.drain(walk.len().saturating_sub(back)..).rev() {
                board.slide(step.opposite());
            }
        }
    }
    Err(reached as u32)
}

fn choose(rng: &mut Rng, allowed: impl Fn(Move) -> bool) -> Option<Move> {
    let allowed = Move::ALL.map(|step| allowed(step).then_some(step));
    let count = allowed.iter().flatten().count();
    allowed.into_iter().flatten().nth(rng.below(count.max(1)))
}

fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}
