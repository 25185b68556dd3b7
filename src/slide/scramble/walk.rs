//! Scrambles made by playing random moves.
//!
//! Seeded boards depend on every draw made here, and on the order of the draws.

use crate::Size;
use crate::rng::Rng;
use crate::slide::{Board, Move, Solution};

/// The steps after which an outward walk gives up.
const STEPS: u32 = 2_000_000;

/// The board after random moves, none of which undoes the last.
pub fn wander(board: &Board, steps: usize, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    let mut back = None;
    for _ in 0..steps {
        let step = choose(rng, |step| Some(step) != back && board.source(step).is_some());
        back = step.map(Move::opposite);
        step.and_then(|step| board.slide(step));
    }
    board
}

/// Scrambles by moves that each take a tile further from home. Undoing them meets the Manhattan
/// distance, which proves it shortest with no search. Fails with the greatest distance seen.
pub fn walk_outwards(goal: &Board, moves: u32, rng: &mut Rng) -> Result<Solution, u32> {
    // A free walk gives the most varied boards, and one that keeps circling gets furthest.
    let mut reached = 0;
    for discipline in [1, 8, 200, 100_000] {
        match walk(goal, moves as usize, discipline, rng) {
            Ok(walk) => return Ok(Solution::shortest(reversed(&walk), 0)),
            Err(length) => reached = reached.max(length as u32),
        }
    }
    Err(reached)
}

/// One try at [`walk_outwards`], in which all but one move in `discipline` circle if they can.
fn walk(goal: &Board, moves: usize, discipline: usize, rng: &mut Rng) -> Result<Vec<Move>, usize> {
    let (size, clockwise) = (goal.size(), rng.below(2) == 0);
    let mut board = goal.clone();
    let mut walk = Vec::new();
    let (mut reached, mut dead_ends) = (0, 0_u32);
    for _ in 0..STEPS {
        let leads_away = |step| {
            board.source(step).is_some_and(|from| {
                let home = board.home(board.tiles()[from]);
                size.distance(board.gap(), home) > size.distance(from, home)
            })
        };
        let onward = (rng.below(discipline) != 0).then(|| circling(size, board.gap(), clockwise));
        if let Some(step) =
            onward.filter(|&step| leads_away(step)).or_else(|| choose(rng, leads_away))
        {
            board.slide(step);
            walk.push(step);
            if walk.len() == moves {
                return Ok(walk);
            } else if walk.len() > reached {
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
    Err(reached)
}

/// The move that takes the gap on round its ring of cells.
fn circling(size: Size, gap: usize, clockwise: bool) -> Move {
    let (x, y) = size.xy(gap);
    if !clockwise {
        return circling(size.transposed(), size.transposed().cell(y, x), true).transposed();
    }
    let (right, below) = (size.width - 1 - x, size.height - 1 - y);
    match x.min(y).min(right).min(below) {
        ring if y == ring && right > ring => Move::Left,
        ring if right == ring && below > ring => Move::Up,
        ring if below == ring && x > ring => Move::Right,
        _ => Move::Down,
    }
}

fn choose(rng: &mut Rng, allowed: impl Fn(Move) -> bool) -> Option<Move> {
    let allowed = Move::ALL.map(|step| allowed(step).then_some(step));
    let count = allowed.iter().flatten().count();
    allowed.into_iter().flatten().nth(rng.below(count.max(1)))
}

/// The moves that undo `moves`.
pub fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}
