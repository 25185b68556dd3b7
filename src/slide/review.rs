//! A played game, compared at each move with a shortest solution.
//!
//! This is the data. [`Review::analyse`], which needs a solver, is in `solve/analyse.rs`.

use serde::{Deserialize, Serialize};

use super::{Board, IllegalMove, Move, Solution};

/// What is known of a game so far. Position `n` is the one after `n` moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Review {
    pub start: Board,
    pub moves: Vec<Move>,
    pub solved: bool,
    /// The shortest solution known from the start.
    pub par: Option<Solution>,
    /// Each position's proven distance to the goal.
    pub distances: Vec<Option<u32>>,
    /// The first move of a shortest solution from each position, where the distance is proven.
    pub best: Vec<Option<Move>>,
    /// Each position's Manhattan distance, which needs no search.
    pub lower_bounds: Vec<u32>,
}

impl Review {
    /// Everything that needs no solver. The board must be solvable.
    pub fn new(start: &Board, moves: &[Move]) -> Result<Self, IllegalMove> {
        let solved = start.after(moves)?.is_solved();
        let size = start.size();
        let mut board = start.clone();
        let mut lower_bounds = vec![board.manhattan()];
        for &direction in moves {
            let to = board.gap();
            let home = board.slide(direction).map_or(to, |tile| board.home(tile));
            let floor = lower_bounds[lower_bounds.len() - 1] + size.distance(to, home) as u32;
            lower_bounds.push(floor - size.distance(board.gap(), home) as u32);
        }
        Ok(Self {
            start: start.clone(),
            moves: moves.to_vec(),
            solved,
            par: None,
            distances: vec![None; lower_bounds.len()],
            best: vec![None; lower_bounds.len()],
            lower_bounds,
        })
    }

    pub fn position(&self, played: usize) -> Board {
        self.start.after(&self.moves[..played]).expect("the moves were checked")
    }

    /// Each position's distance, or else its best lower bound. A move changes the distance by one,
    /// so what is known of one position bounds its neighbours.
    pub fn known_distances(&self) -> Vec<u32> {
        let known = self.distances.iter().zip(&self.lower_bounds);
        let mut bounds: Vec<u32> =
            known.map(|(distance, &bound)| distance.unwrap_or(bound)).collect();
        bounds[0] = bounds[0].max(self.par.as_ref().map_or(0, |par| par.lower_bound));
        for position in 1..bounds.len() {
            bounds[position] = bounds[position].max(bounds[position - 1].saturating_sub(1));
        }
        for position in (1..bounds.len()).rev() {
            bounds[position - 1] = bounds[position - 1].max(bounds[position].saturating_sub(1));
        }
        bounds
    }

    pub fn is_exact(&self) -> bool {
        self.distances.iter().all(Option::is_some)
    }

    /// Whether the move from this position is proven to lead away from the goal.
    pub fn is_mistake(&self, position: usize) -> bool {
        matches!(self.distances[position..], [Some(before), Some(after), ..] if after > before)
    }

    /// The positions from which a mistake was made.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves.len()).filter(|&position| self.is_mistake(position))
    }

    /// The percentage of moves that led toward the goal, once all are judged.
    pub fn accuracy(&self) -> Option<usize> {
        let good = self.moves.len() - self.mistakes().count();
        (100 * good).checked_div(self.moves.len()).filter(|_| self.is_exact())
    }
}
