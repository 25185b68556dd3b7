//! A played game, held against the shortest way at each move.

use std::ops::Range;
use std::time::Duration;

use super::{Board, IllegalMove, Move, Moves, Solution, Solver, Within};
use crate::Budget;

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
    /// The first move of a shortest way from each position, where the distance is proven.
    pub best: Vec<Option<Move>>,
    /// Each position's Manhattan distance, which needs no search.
    pub floors: Vec<u32>,
    pub splits: Vec<Split>,
}

/// The moves spent until a row first stood finished. The last two rows are finished together.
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
        let mut floors = vec![board.manhattan()];
        let mut splits: Vec<Split> = Vec::new();
        let mut finished = 0;
        for played in 0..=moves.len() {
            if let Some(&direction) = played.checked_sub(1).map(|last| &moves[last]) {
                let to = board.gap();
                let home = board.slide(direction).map_or(to, |tile| board.home(tile));
                let floor = floors[played - 1] + size.distance(to, home) as u32;
                floors.push(floor - size.distance(board.gap(), home) as u32);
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
            distances: vec![None; floors.len()],
            best: vec![None; floors.len()],
            floors,
            splits,
        })
    }

    /// Proves what it can, and calls `on_progress` with each new fact. `budget` makes the budget
    /// of one search from its time; up to 16 cells every distance is worth waiting for.
    pub fn analyse(
        &mut self,
        solver: &Solver,
        budget: &dyn Fn(Duration) -> Budget,
        on_progress: &mut dyn FnMut(&Self),
    ) {
        let is_small = self.start.is_small();
        let each = budget(if is_small { Duration::MAX } else { Duration::from_secs(1) });
        let solve = |board: &Board| match is_small {
            true => solver.solve_optimal(board, &each).ok(),
            false => solver.solve(board, &each).ok(),
        };
        let Some(mut par) = solve(&self.start) else { return };
        if self.solved && self.moves.len() < par.moves.len() {
            par.moves = self.moves.clone().into();
        }
        self.par = Some(par.clone());
        on_progress(self);

        // Neighbouring positions are exactly one apart, so each proof makes the next a yes-or-no
        // question. Work inward from both ends, as either may be the easy one.
        let end = self.position(self.moves.len());
        let last = if self.moves.is_empty() { None } else { solve(&end) };
        let back = (0..self.moves.len()).rev().map(|index| (index, self.moves[index].opposite()));
        let forth = (1..).zip(self.moves.clone());
        let walks = [
            (self.moves.len(), end, last, back.collect::<Vec<_>>()),
            (0, self.start.clone(), Some(par), forth.collect()),
        ];
        for (from, mut board, way, steps) in walks {
            let Some(mut way) = way.filter(Solution::is_optimal).map(|way| way.moves) else {
                continue;
            };
            self.record(from, &way);
            let patience = budget(if is_small { Duration::MAX } else { Duration::from_secs(4) });
            let patience = patience.start();
            for (index, step) in steps {
                if self.distances[index].is_some() || patience.exhausted() {
                    break;
                }
                board.slide(step);
                let Some(next) = way_from_neighbour(solver, &board, step, &way, &each) else {
                    break;
                };
                way = next;
                self.record(index, &way);
                on_progress(self);
            }
        }
    }

    fn record(&mut self, position: usize, way: &Moves) {
        self.distances[position] = Some(way.len() as u32);
        self.best[position] = way.first().copied();
        if let (0, Some(par)) = (position, &mut self.par) {
            (par.moves, par.lower_bound) = (way.clone(), way.len() as u32);
        }
    }

    pub fn position(&self, played: usize) -> Board {
        self.start.after(&self.moves[..played]).expect("the moves were checked")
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

/// A shortest way from `board`, which `step` led to from a position whose shortest way is `way`.
fn way_from_neighbour(
    solver: &Solver,
    board: &Board,
    step: Move,
    way: &Moves,
    budget: &Budget,
) -> Option<Moves> {
    let longer = || std::iter::once(step.opposite()).chain(way.iter().copied()).collect();
    match way.split_first() {
        None => Some(longer()),
        Some((&first, rest)) if first == step => Some(rest.to_vec().into()),
        Some((_, rest)) => match solver.shortest_within(board, rest.len() as u32, budget) {
            Within::Yes(solution) => Some(solution.moves),
            Within::No => Some(longer()),
            Within::Unknown => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::rng::Rng;
    use crate::slide::scramble;
    use crate::testing::distances_from;

    #[test]
    fn distances_and_better_moves_match_breadth_first_search() {
        let size = Size::new(3, 3);
        let truth = distances_from(&Board::goal(size).unwrap(), 99);
        let (solver, mut rng) = (Solver::new(), Rng::new(5));
        for seed in 0..8 {
            let start = scramble(size, seed).unwrap();
            let mut board = start.clone();
            let mut moves: Vec<Move> = (0..10 * seed).map(|_| Move::ALL[rng.below(4)]).collect();
            moves.retain(|&direction| board.slide(direction).is_some());
            if seed % 2 == 1 {
                moves.extend(solver.solve(&board, &Budget::nodes(0)).unwrap().moves.iter());
            }
            let mut review = Review::new(&start, &moves).unwrap();
            review.analyse(&solver, &|_| Budget::nodes(10_000_000), &mut |_| {});
            assert_eq!(review.solved, seed % 2 == 1);
            assert_eq!(review.par.as_ref().unwrap().moves.len() as u32, truth[&start]);
            for played in 0..=moves.len() {
                let board = review.position(played);
                assert_eq!(review.distances[played], Some(truth[&board]));
                assert_eq!(review.floors[played], board.manhattan());
                if let Some(best) = review.best[played] {
                    assert_eq!(truth[&board.after(&[best]).unwrap()] + 1, truth[&board]);
                }
            }
        }
    }

    #[test]
    fn nothing_unproven_is_a_mistake() {
        let start = scramble(Size::new(8, 8), 1).unwrap();
        let solver = Solver::new();
        let moves = solver.solve(&start, &Budget::nodes(0)).unwrap().moves;
        let mut review = Review::new(&start, &moves).unwrap();
        review.analyse(&solver, &|_| Budget::nodes(20_000), &mut |_| {});
        assert_eq!((review.distances[0], review.distances[moves.len()]), (None, Some(0)));
        assert!(review.mistakes().all(|position| review.distances[position].is_some()));
        assert_eq!((review.is_exact(), review.accuracy()), (false, None));
    }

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
