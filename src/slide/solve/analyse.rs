//! Fills in a [`Review`] with the distance to the goal of each position in a game.
//!
//! Neighbouring positions are one move apart, so after one proof each distance is a yes-or-no search.

use std::time::Duration;

use super::solver::{Solver, Within};
use crate::Budget;
use crate::slide::{Board, Move, Moves, Review, Solution};

/// On a large board, the time for one search, and for all those from one end of the game.
const SEARCH_TIME: Duration = Duration::from_secs(1);
const WALK_TIME: Duration = Duration::from_secs(4);

impl Review {
    /// Proves as many distances as it can, and calls `on_progress` after each. `budget` turns a
    /// time limit into a budget, so that tests can use nodes. Small boards get no limit.
    pub fn analyse(
        &mut self,
        solver: &Solver,
        budget: &dyn Fn(Duration) -> Budget,
        on_progress: &mut dyn FnMut(&Self),
    ) {
        let is_small = self.start.is_small();
        let limited_to = |time| budget(if is_small { Duration::MAX } else { time });
        let search_budget = limited_to(SEARCH_TIME);
        let solve = |board: &Board| {
            if is_small {
                solver.solve_optimal(board, &search_budget).ok()
            } else {
                solver.solve(board, &search_budget).ok()
            }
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
        let backward =
            (0..self.moves.len()).rev().map(|index| (index, self.moves[index].opposite()));
        let forward = (1..).zip(self.moves.clone());
        let walks = [
            (self.moves.len(), end, last, backward.collect::<Vec<_>>()),
            (0, self.start.clone(), Some(par), forward.collect()),
        ];
        for (from, mut board, solution, steps) in walks {
            let Some(solution) = solution.filter(Solution::is_optimal) else { continue };
            let mut shortest = solution.moves;
            self.record(from, &shortest);
            let walk_budget = limited_to(WALK_TIME);
            let meter = walk_budget.start();
            for (index, step) in steps {
                if self.distances[index].is_some() || meter.exhausted() {
                    break;
                }
                board.slide(step);
                let Some(next) =
                    shortest_from_neighbour(solver, &board, step, &shortest, &search_budget)
                else {
                    break;
                };
                shortest = next;
                self.record(index, &shortest);
                on_progress(self);
            }
        }
    }

    fn record(&mut self, position: usize, shortest: &Moves) {
        self.distances[position] = Some(shortest.len() as u32);
        self.best[position] = shortest.first().copied();
        if position == 0
            && let Some(par) = &mut self.par
        {
            par.moves = shortest.clone();
            par.lower_bound = shortest.len() as u32;
        }
    }
}

/// A shortest solution of `board`, given that `step` led to it from a position whose shortest
/// solution is `shortest`. `None` if the budget runs out.
fn shortest_from_neighbour(
    solver: &Solver,
    board: &Board,
    step: Move,
    shortest: &Moves,
    budget: &Budget,
) -> Option<Moves> {
    let longer = || std::iter::once(step.opposite()).chain(shortest.iter().copied()).collect();
    match shortest.split_first() {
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
                assert_eq!(review.lower_bounds[played], board.manhattan());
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
}
