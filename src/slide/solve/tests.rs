//! Every metric and goal, against breadth-first search.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow;
use std::time::Duration;

use super::{SolveOptions, Solver};
use crate::rng::Rng;
use crate::slide::scramble::random_walk;
use crate::slide::{Board, Goal, Metric, Move, Solution, scramble};
use crate::{Budget, Size};

/// The tiles in reading order, around a gap on this cell.
pub fn goal_with_gap_at(size: Size, gap: usize) -> Board {
    let mut tiles: Vec<u16> = (1..size.cells() as u16).collect();
    tiles.insert(gap, 0);
    Board::new(size, tiles).unwrap()
}

/// The distance of every position that can reach `goal`.
pub fn distances_to(goal: &Board, metric: Metric) -> HashMap<Board, u32> {
    let longest_run = if metric == Metric::Single { 1 } else { usize::MAX };
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for direction in Move::ALL {
            let run =
                std::iter::successors(Some(board.clone()), |last| last.after(&[direction]).ok());
            for next in run.skip(1).take(longest_run) {
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
    }
    distances
}

/// About `count` positions, evenly spread from the furthest on.
pub fn sample(distances: HashMap<Board, u32>, count: usize) -> Vec<(Board, u32)> {
    let mut all = Vec::from_iter(distances);
    all.sort_unstable_by(|a, b| (b.1, b.0.tiles()).cmp(&(a.1, a.0.tiles())));
    let step = all.len().div_ceil(count);
    all.into_iter().step_by(step).collect()
}

fn solve(
    solver: &Solver,
    board: &Board,
    goal: &Board,
    metric: Metric,
    budget: &Budget,
) -> Solution {
    let options = SolveOptions::default().with_metric(metric).with_goal(Goal::Board(goal.clone()));
    let solution = solver.solve_with(board, &options, budget).unwrap();
    assert_eq!(&board.after(&solution.moves).unwrap(), goal, "{board}");
    solution
}

/// Checks proofs, and the bounds that small budgets give, for a shuffled goal with its gap on `home`.
fn check_against_search(size: Size, home: usize, boards: usize) {
    let goals = (0..).map(|seed| scramble(size, seed).unwrap());
    let goal = { goals }.find(|goal| goal.gap() == home).unwrap();
    for metric in [Metric::Single, Metric::Multi] {
        let solver = Solver::new();
        for (board, distance) in sample(distances_to(&goal, metric), boards) {
            let proven = solve(&solver, &board, &goal, metric, &Budget::unlimited());
            assert_eq!(
                (proven.length(), proven.lower_bound),
                (distance, distance),
                "{board} to {goal}"
            );
            let rushed = solve(&solver, &board, &goal, metric, &Budget::nodes(50));
            assert!(rushed.lower_bound <= distance, "{board} to {goal}");
        }
    }
}

#[test]
fn lengths_match_for_each_metric_and_home_of_the_gap() {
    for size in [Size::new(2, 2), Size::new(3, 2), Size::new(2, 3), Size::new(4, 2)] {
        for home in 0..size.cells() {
            check_against_search(size, home, 25);
        }
    }
}

#[test]
#[ignore = "searches 3×3 and 2×5 in full, for each home of the gap: about two minutes"]
fn lengths_match_on_larger_shapes() {
    for (size, homes) in [(Size::new(3, 3), 0..9), (Size::new(2, 5), 2..5)] {
        for home in homes {
            check_against_search(size, home, 3000);
        }
    }
}

#[test]
fn a_solve_and_its_reverse_are_equally_long() {
    // The two searches have different homes for the gap, and so different tables.
    let solver = Solver::new();
    for (size, metric) in [
        (Size::new(3, 3), Metric::Multi),
        (Size::new(4, 3), Metric::Multi),
        (Size::new(3, 3), Metric::Single),
        (Size::new(4, 3), Metric::Single),
    ] {
        for seed in 0..10 {
            let [a, b] = [seed, seed + 100].map(|seed| scramble(size, seed).unwrap());
            let there = solve(&solver, &a, &b, metric, &Budget::unlimited());
            let back = solve(&solver, &b, &a, metric, &Budget::unlimited());
            assert!(there.is_optimal() && back.is_optimal() && there.length() == back.length());
        }
    }
}

#[test]
fn large_boards_reach_any_goal_and_easy_ones_are_proven() {
    let solver = Solver::new();
    for size in [Size::new(5, 5), Size::new(20, 2), Size::new(7, 12)] {
        for (seed, metric) in [(1, Metric::Single), (2, Metric::Multi)] {
            let [far, goal] = [seed, seed + 100].map(|seed| scramble(size, seed).unwrap());
            let found = solve(&solver, &far, &goal, metric, &Budget::nodes(30_000));
            assert!(0 < found.lower_bound && found.lower_bound < found.length());
            let near = random_walk(&goal, 7, &mut Rng::new(seed));
            assert!(solve(&solver, &near, &goal, metric, &Budget::nodes(5_000_000)).is_optimal());
        }
    }
}

#[test]
fn every_shortest_solution_is_listed_once() {
    for size in [Size::new(2, 2), Size::new(4, 2)] {
        let distances = distances_to(&Board::goal(size).unwrap(), Metric::Single);
        let mut paths: HashMap<Board, usize> = HashMap::new();
        for (board, distance) in sample(distances.clone(), usize::MAX).into_iter().rev() {
            let nearer = Move::ALL.iter().filter_map(|&step| board.after(&[step]).ok());
            let count =
                nearer.filter(|next| distances[next] < distance).map(|next| paths[&next]).sum();
            paths.insert(board, usize::max(count, 1));
        }
        // One solver has no tables, and the other has built them.
        let (cold, warm) = (Solver::new(), Solver::new());
        for (board, distance) in sample(distances, 40) {
            warm.solve(&board, &Budget::unlimited()).unwrap();
            for solver in [&cold, &warm] {
                let mut listed = HashSet::new();
                let search =
                    solver.for_each_shortest(&board, distance, &Budget::unlimited(), |moves| {
                        assert!(moves.len() == distance as usize && listed.insert(moves));
                        ControlFlow::Continue(())
                    });
                assert_eq!(
                    (search, listed.len()),
                    (ControlFlow::Continue(()), paths[&board]),
                    "{board}"
                );
            }
        }
    }
}

#[test]
fn a_timed_solve_ends_only_with_a_proof_or_its_time() {
    // With no memory to speak of, the widest beam is over at once.
    let mut solver = Solver::new();
    solver.resources.large_beam_bytes = 0;
    let board = scramble(Size::new(6, 6), 1).unwrap();
    let (time, start) = (Duration::from_millis(150), std::time::Instant::now());
    assert!(!solver.solve(&board, &Budget::time(time)).unwrap().is_optimal());
    assert!(start.elapsed() >= time);
}
