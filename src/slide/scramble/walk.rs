//! Scrambles made by playing random moves.
//!
//! Seeded boards depend on every draw made here, and on the order of the draws.

use crate::Size;
use crate::rng::Rng;
use crate::slide::{Board, Move, Solution};

/// The steps after which an outward walk gives up.
const MAX_STEPS: u32 = 2_000_000;

/// For each try at an outward walk, one move in this many is random and the others circle the
/// board. A random walk gives the most varied boards, and one that circles gets furthest.
const RANDOM_MOVE_ODDS: [usize; 4] = [1, 8, 200, 100_000];

/// The board after random moves, none of which undoes the last.
pub fn random_walk(board: &Board, steps: usize, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    let mut back = None;
    for _ in 0..steps {
        let step = random_move(rng, |step| Some(step) != back && board.source(step).is_some());
        back = step.map(Move::opposite);
        if let Some(step) = step {
            board.slide(step);
        }
    }
    board
}

/// Scrambles by moves that each take a tile further from home. Undoing them meets the Manhattan
/// distance, which proves it shortest with no search. Fails with the greatest distance seen.
pub fn walk_outwards(goal: &Board, moves: u32, rng: &mut Rng) -> Result<Solution, u32> {
    let mut reached = 0;
    for random_odds in RANDOM_MOVE_ODDS {
        match try_outward_walk(goal, moves as usize, random_odds, rng) {
            Ok(walk) => return Ok(Solution::shortest(reversed(&walk), 0)),
            Err(length) => reached = reached.max(length as u32),
        }
    }
    Err(reached)
}

/// One try at [`walk_outwards`]. One move in `random_odds` is random, and the others circle the
/// board if they can. Fails with the greatest length reached.
fn try_outward_walk(
    goal: &Board,
    moves: usize,
    random_odds: usize,
    rng: &mut Rng,
) -> Result<Vec<Move>, usize> {
    let (size, clockwise) = (goal.size(), rng.below(2) == 0);
    let mut board = goal.clone();
    let mut walk = Vec::new();
    let (mut reached, mut dead_ends) = (0, 0_u32);
    for _ in 0..MAX_STEPS {
        let leads_away = |step| {
            board.source(step).is_some_and(|from| {
                let home = board.home(board.tiles()[from]);
                size.distance(board.gap(), home) > size.distance(from, home)
            })
        };
        let onward =
            (rng.below(random_odds) != 0).then(|| circling_move(size, board.gap(), clockwise));
        if let Some(step) =
            onward.filter(|&step| leads_away(step)).or_else(|| random_move(rng, leads_away))
        {
            board.slide(step);
            walk.push(step);
            if walk.len() == moves {
                return Ok(walk);
            } else if walk.len() > reached {
                reached = walk.len();
                dead_ends = 0;
            }
        } else {
            // Take some moves back. The limit grows with the largest power of two that divides the
            // count of dead ends, so long retreats are rare.
            dead_ends += 1;
            let back = 1 + rng.below(2 << (dead_ends.trailing_zeros() * 2 / 3));
            for step in walk.drain(walk.len().saturating_sub(back)..).rev() {
                board.slide(step.opposite());
            }
        }
    }
    Err(reached)
}

/// The move that takes the gap one step further round its concentric ring of cells.
fn circling_move(size: Size, gap: usize, clockwise: bool) -> Move {
    let (x, y) = size.xy(gap);
    if !clockwise {
        return circling_move(size.transposed(), size.transposed().cell(y, x), true).transposed();
    }
    let (right, below) = (size.width - 1 - x, size.height - 1 - y);
    match x.min(y).min(right).min(below) {
        ring if y == ring && right > ring => Move::Left,
        ring if right == ring && below > ring => Move::Up,
        ring if below == ring && x > ring => Move::Right,
        _ => Move::Down,
    }
}

/// A random one of the allowed moves.
fn random_move(rng: &mut Rng, allowed: impl Fn(Move) -> bool) -> Option<Move> {
    let allowed = Move::ALL.map(|step| allowed(step).then_some(step));
    let count = allowed.iter().flatten().count();
    allowed.into_iter().flatten().nth(rng.below(count.max(1)))
}

/// The moves that undo `moves`.
pub fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}
