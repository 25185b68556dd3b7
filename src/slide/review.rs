//! A played game, compared at each move with a shortest solution.
//!
//! This is the data. [`Review::analyse`], which needs a solver, is in `solve/analyse.rs`.

use std::ops::Range;

use super::{Board, IllegalMove, Move, Solution};

/// What is known of a game so far. Position `n` is the one after `n` moves.
#[derive(Clone, Debug)]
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
    pub splits: Vec<Split>,
}

/// The moves played until a row was first finished. The last two rows are finished together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub rows: Range<usize>,
    pub moves: Range<usize>,
}

impl Split {
    pub fn name(&self) -> String {
        match self.rows.len() {
            1 => format!("Row {}", self.rows.end),
            _ => format!("Rows {}-{}", self.rows.start + 1, self.rows.end),
        }
    }
}

impl Review {
    /// Everything that needs no solver. The board must be solvable.
    pub fn new(start: &Board, moves: &[Move]) -> Result<Self, IllegalMove> {
        let solved = start.after(moves)?.is_solved();
        let size = start.size();
        let mut board = start.clone();
        let mut lower_bounds = vec![board.manhattan()];
        let mut splits: Vec<Split> = Vec::new();
        // The number of cells, from the first on, that hold their own tiles.
        let mut finished = 0;
        for played in 0..=moves.len() {
            if played > 0 {
                let direction = moves[played - 1];
                let to = board.gap();
                let home = board.slide(direction).map_or(to, |tile| board.home(tile));
                let floor = lower_bounds[played - 1] + size.distance(to, home) as u32;
                lower_bounds.push(floor - size.distance(board.gap(), home) as u32);
                finished = finished.min(to).min(board.gap());
            }
            finished += (finished..size.cells()).take_while(|&cell| board.is_home(cell)).count();
            loop {
                let (row, from) =
                    splits.last().map_or((0, 0), |last| (last.rows.end, last.moves.end));
                let end = if row + 2 == size.height { size.height } else { row + 1 };
                if finished < end * size.width {
                    break;
                }
                splits.push(Split { rows: row..end, moves: from..played });
            }
        }
        Ok(Self {
            start: start.clone(),
            moves: moves.to_vec(),
            solved,
            par: None,
            distances: vec![None; lower_bounds.len()],
            best: vec![None; lower_bounds.len()],
            lower_bounds,
            splits,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::Moves;

    #[test]
    fn splits_end_where_each_row_is_first_finished() {
        let start = "1 2 0/4 5 3/7 8 6".parse().unwrap();
        let review = Review::new(&start, &"URLU".parse::<Moves>().unwrap()).unwrap();
        assert_eq!(
            review.splits,
            [Split { rows: 0..1, moves: 0..1 }, Split { rows: 1..3, moves: 1..4 }]
        );
    }
}
