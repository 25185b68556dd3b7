//! The anytime search needs a goal with its gap in the last cell. For any other, slide the goal's
//! gap to that corner, solve to the result, and slide the gap back.

use super::anytime::{BestSoFar, push_move};
use crate::slide::symmetry::Symmetry;
use crate::slide::{Board, Move};

/// A board whose gap belongs in the last cell, made from one whose gap may belong anywhere.
pub struct CornerGoal {
    pub board: Board,
    symmetry: Symmetry,
    /// The moves from the goal of `board` to the true goal.
    tail: Vec<Move>,
}

impl CornerGoal {
    pub fn new(original: &Board) -> Self {
        let size = original.size();
        let symmetry = Symmetry::towards_corner(size, original.home(0));
        let board = symmetry.apply(original);
        let mut goal = board.solved();
        let mut tail = Vec::new();
        for direction in [Move::Up, Move::Left] {
            while goal.slide(direction).is_some() {
                tail.push(direction.opposite());
            }
        }
        tail.reverse();
        Self { board: board.aimed_at(goal.tiles()), symmetry, tail }
    }

    /// The solution and bound for the original board.
    pub fn restore(&self, found: &BestSoFar) -> BestSoFar {
        let mut moves = found.moves.clone();
        for &direction in &self.tail {
            push_move(&mut moves, direction);
        }
        BestSoFar {
            moves: self.symmetry.restore(&moves),
            metric: found.metric,
            lower_bound: found.lower_bound.saturating_sub(found.metric.length(&self.tail)),
        }
    }
}
