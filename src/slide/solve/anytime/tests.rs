use proptest::prelude::*;

use super::*;
use crate::rng::Rng;
use crate::slide::Solver;
use crate::slide::scramble::{random_walk, scramble};
use crate::slide::solve::bound::lower_bound;
use crate::testing::{distances_from, seeded};
use crate::{Budget, Monitor, Size};

/// Solves, and checks by replay every answer given on the way.
fn checked(board: &Board, budget: &Budget) -> BestSoFar {
    let mut last = usize::MAX;
    let best = solve(board, Metric::Single, &budget.start(), 25 << 20, &mut |best| {
        assert!(board.after(&best.moves).unwrap().is_solved(), "{board}");
        assert!(best.moves.len() < last);
        last = best.moves.len();
    });
    assert!(board.after(&best.moves).unwrap().is_solved(), "{board}");
    assert_eq!(best.moves.len(), last);
    assert!(best.lower_bound as usize <= last);
    assert_eq!(best.lower_bound as usize % 2, last % 2);
    best
}

#[test]
fn small_boards_lie_between_the_bound_and_reduction() {
    for (width, height, most) in
        [(2, 2, 6), (2, 3, 21), (3, 2, 21), (4, 2, 36), (3, 3, 18), (4, 5, 11)]
    {
        let goal = Board::goal(Size::new(width, height)).unwrap();
        for (board, distance) in distances_from(&goal, most) {
            let best = checked(&board, &Budget::nodes(0));
            assert!((board.manhattan()..=distance).contains(&best.lower_bound), "{board}");
        }
    }
}

#[test]
fn beams_find_a_shortest_solution_of_a_small_board() {
    for (width, height) in [(2, 2), (3, 2), (2, 4), (3, 3)] {
        let goal = Board::goal(Size::new(width, height)).unwrap();
        let mut boards = Vec::from_iter(distances_from(&goal, 21));
        boards.sort_by(|(a, _), (b, _)| a.tiles().cmp(b.tiles()));
        for (board, distance) in boards.iter().step_by(1 + boards.len() / 100) {
            let best = checked(board, &Budget::nodes(100_000));
            assert_eq!(best.moves.len() as u32, *distance, "{board}");
        }
    }
}

#[test]
fn beams_come_close_to_the_manhattan_distance() {
    for (side, nodes, ratio) in
        [(6, 300_000, 1.5), (10, 500_000, 1.6), (16, 1_000_000, 1.7), (40, 500_000, 1.8)]
    {
        let (mut length, mut manhattan) = (0.0, 0.0);
        for seed in 0..4 {
            let board = scramble(Size::new(side, side), seed).unwrap();
            length += checked(&board, &Budget::nodes(nodes)).moves.len() as f64;
            manhattan += f64::from(board.manhattan());
        }
        assert!(length < ratio * manhattan, "{side}: {}", length / manhattan);
    }
}

#[test]
fn beams_of_runs_take_far_fewer_moves_than_the_manhattan_distance() {
    for (width, height, ratio) in [(6, 6, 0.75), (10, 10, 0.65), (30, 24, 0.9)] {
        let board = scramble(Size::new(width, height), 1).unwrap();
        let budget = Budget::nodes(1_000_000);
        let moves = solve(&board, Metric::Multi, &budget.start(), 25 << 20, &mut |_| {}).moves;
        assert!(board.after(&moves).unwrap().is_solved());
        assert!(f64::from(Metric::Multi.length(&moves)) < ratio * f64::from(board.manhattan()));
    }
}

#[test]
fn with_no_limit_the_memory_ends_the_search_alike_on_any_threads() {
    let board = scramble(Size::new(7, 6), 1).unwrap();
    let [one, two] = [1, 2].map(|threads| {
        solve(
            &board,
            Metric::Single,
            &Budget::unlimited().with_threads(threads).start(),
            2 << 20,
            &mut |_| {},
        )
        .moves
    });
    assert!(board.after(&one).unwrap().is_solved());
    assert!(one.len() < reduce::reduce(&board).len() / 2);
    assert_eq!(one, two);
}

#[test]
fn a_cancel_ends_the_search() {
    let (board, monitor) = (scramble(Size::new(9, 9), 1).unwrap(), Monitor::default());
    let budget = Budget::unlimited().with_monitor(&monitor);
    let mut answers = 0;
    solve(&board, Metric::Single, &budget.start(), 300 << 20, &mut |_| {
        answers += 1;
        if answers == 2 {
            monitor.cancel();
        }
    });
    assert_eq!(answers, 2);
}

#[test]
fn a_reversed_row_costs_two_moves_for_all_but_one_tile() {
    let board = Board::new(Size::new(3, 3), vec![3, 2, 1, 4, 5, 6, 8, 7, 0]).unwrap();
    assert_eq!(lower_bound(&board), board.manhattan() + 4 + 2);
}

#[test]
fn the_largest_shapes_are_reduced() {
    for (width, height) in [(100, 100), (2, 100), (100, 2), (3, 100)] {
        checked(&scramble(Size::new(width, height), 1).unwrap(), &Budget::nodes(0));
    }
}

/// Any shape up to 15×15, and thin ones up to the limit.
fn shapes() -> impl Strategy<Value = Size> {
    prop_oneof![(2..16usize, 2..16usize), (2..4usize, 2..=100usize), (2..=100usize, 2..4usize)]
        .prop_map(|(width, height)| Size::new(width, height))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_budget_is_kept_and_does_no_worse_than_reduction(size in shapes(), seed: u64, nodes in 0..60_000u64) {
        let board = scramble(size, seed).unwrap();
        let monitor = Monitor::default();
        let best = checked(&board, &Budget::nodes(nodes).with_monitor(&monitor));
        prop_assert!(best.moves.len() <= checked(&board, &Budget::nodes(0)).moves.len());
        prop_assert!(monitor.nodes() <= nodes + 2048);
    }

    #[test]
    fn twenty_moves_are_undone_in_the_fewest(
        size in prop_oneof![shapes(), Just(Size::new(100, 100))],
        seed: u64,
    ) {
        let board = random_walk(&Board::goal(size).unwrap(), 20, &mut Rng::new(seed));
        let solution = Solver::new().solve(&board, &Budget::nodes(1_000_000)).unwrap();
        prop_assert!(solution.moves.len() <= 20);
        prop_assert_eq!(solution.moves.len() as u32, solution.lower_bound);
    }
}
