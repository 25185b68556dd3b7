use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::slide::scramble;
use crate::{Budget, Size};

/// Solves, and checks by replay every answer given on the way.
fn checked(board: &Board, budget: &Budget) -> Found {
    let mut last = usize::MAX;
    let found = solve(board, &budget.start(), 25 << 20, &mut |found| {
        assert!(board.after(&found.moves).unwrap().is_solved(), "{board}");
        assert!(found.moves.len() < last);
        last = found.moves.len();
    });
    assert!(board.after(&found.moves).unwrap().is_solved(), "{board}");
    assert_eq!(found.moves.len(), last);
    assert!(found.lower_bound as usize <= last);
    assert_eq!(found.lower_bound as usize % 2, last % 2);
    found
}

/// The boards nearest to the goal, with their distances.
fn nearest(size: Size, count: usize) -> Vec<(Board, u32)> {
    let goal = Board::goal(size).unwrap();
    let mut seen = HashSet::from([goal.clone()]);
    let mut queue = VecDeque::from([(goal, 0)]);
    let boards = std::iter::from_fn(|| {
        let (board, distance) = queue.pop_front()?;
        let next = Move::ALL.into_iter().filter_map(|direction| board.after(&[direction]).ok());
        queue.extend(next.filter(|next| seen.insert(next.clone())).map(|b| (b, distance + 1)));
        Some((board, distance))
    });
    boards.take(count).collect()
}

#[test]
fn small_boards_lie_between_the_bound_and_reduction() {
    for (width, height) in [(2, 2), (2, 3), (3, 2), (4, 2), (2, 4), (3, 3), (5, 4)] {
        for (board, distance) in nearest(Size::new(width, height), 21_000) {
            let found = checked(&board, &Budget::nodes(0));
            assert!((board.manhattan()..=distance).contains(&found.lower_bound), "{board}");
        }
    }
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

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reduction_solves_every_shape(width in 2..16usize, height in 2..16usize, seed: u64) {
        checked(&scramble(Size::new(width, height), seed).unwrap(), &Budget::nodes(0));
    }
}
