use std::collections::HashSet;

use super::entry::is_within;
use super::*;
use crate::Size;
use crate::slide::solve::optimal::Shape;
use crate::slide::solve::optimal::tests::{build, search};
use crate::slide::solve::tests::{distances_to, goal_with_gap_at, sample};
use crate::slide::{Axis, Board, Metric, scramble};

/// The position after each multi-tile move along one axis.
fn neighbours(board: &Board, axis: Axis) -> Vec<Board> {
    let runs = axis.moves().map(|direction| {
        std::iter::successors(board.after(&[direction]).ok(), move |last| {
            last.after(&[direction]).ok()
        })
    });
    runs.into_iter().flatten().collect()
}

#[test]
fn an_entry_has_the_least_distances_of_the_positions_that_share_it() {
    for (width, height, gap_home) in [(2, 4, 7), (4, 2, 6), (3, 2, 4)] {
        let size = Size::new(width, height);
        let cell_colours: Vec<usize> = (0..size.cells() - 1).map(|cell| cell * 3 % 4).collect();
        let colouring = Colouring::new(size, gap_home, &cell_colours);
        let numbering = SequenceNumbering::new(colouring.counts());
        let table = build::distances(&colouring, &numbering, 1, &|| false).unwrap();

        // A plain search for each ending, in which a sideways move may slide no tile but still counts.
        let index = |board: &Board| numbering.entry(colouring.sequence(board), board.gap() / width);
        let goal = goal_with_gap_at(size, gap_home);
        let endings = [(2, vec![goal.clone()]), (3, neighbours(&goal, Axis::Horizontal))];
        for (mut moves, ends) in endings {
            let mut seen = HashSet::new();
            let mut layer: Vec<_> =
                ends.iter().flat_map(|end| neighbours(end, Axis::Vertical)).collect();
            while !layer.is_empty() {
                for board in std::mem::take(&mut layer) {
                    if !seen.insert(index(&board)) {
                        continue;
                    }
                    let entry = table[index(&board)];
                    assert!(is_within(moves)(entry), "{board}");
                    assert_eq!(
                        is_within(moves - 2)(entry),
                        index(&board) == index(&goal),
                        "{board}"
                    );
                    for aside in neighbours(&board, Axis::Horizontal).into_iter().chain([board]) {
                        layer.extend(neighbours(&aside, Axis::Vertical));
                    }
                }
                moves += 2;
            }
            assert_eq!(seen.len(), colouring.entries(), "{size}");
        }
    }
}

#[test]
fn both_trees_find_the_same_shortest_solution_on_any_threads() {
    for size in [Size::new(2, 3), Size::new(2, 4)] {
        let shape = Shape::new(size, size.cells() - 1, Metric::Multi);
        let tables = build(&shape.plans()[0]);
        for (board, distance) in
            sample(distances_to(&Board::goal(size).unwrap(), Metric::Multi), 12)
        {
            let moves = search(None, &board, Metric::Multi, 1);
            assert!(board.is_solved_by(&moves) && Metric::Multi.length(&moves) == distance);
            for (tables, threads) in [(None, 2), (Some(&tables), 1), (Some(&tables), 3)] {
                assert_eq!(search(tables, &board, Metric::Multi, threads), moves, "{board}");
            }
        }
    }
}

#[test]
fn every_small_shape_has_tables_for_every_goal() {
    for size in
        (2..=4).flat_map(|width| (width..=16 / width).map(move |height| Size::new(width, height)))
    {
        for gap_home in 0..size.cells() {
            let plans = Shape::new(size, gap_home, Metric::Multi).plans();
            assert!(!plans.is_empty() && plans.is_sorted_by_key(|plan| plan.cost()), "{size}");
        }
    }
}

#[test]
#[ignore = "builds the largest tables: half a minute without optimisation"]
fn every_level_of_the_largest_shapes_agrees() {
    for size in [Size::new(4, 4), Size::new(3, 5), Size::new(2, 7), Size::new(2, 8)] {
        let goal = Board::goal(size).unwrap();
        let plans = Shape::new(size, goal.gap(), Metric::Multi).plans();
        let levels: Vec<_> = plans.iter().map(build).collect();
        for seed in 0..4 {
            let board = scramble(size, seed).unwrap();
            let moves = search(levels.last(), &board, Metric::Multi, 2);
            assert_eq!(search(levels.first(), &board, Metric::Multi, 1), moves, "{board}");
            // The end of a shortest solution is short enough to check without tables.
            let runs: Vec<_> = moves.chunk_by(|a, b| a == b).collect();
            let (start, end) = runs.split_at(runs.len() - 16);
            let near = board.after(&start.concat()).unwrap();
            assert_eq!(search(None, &near, Metric::Multi, 1), end.concat(), "{near}");
        }
    }
}
