use std::collections::HashMap;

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
fn an_entry_is_the_least_distance_of_the_positions_that_share_it() {
    for (width, height, gap_home) in [(2, 4, 7), (4, 2, 6), (3, 2, 4)] {
        let size = Size::new(width, height);
        let cell_colours: Vec<usize> = (0..size.cells() - 1).map(|cell| cell * 3 % 4).collect();
        let colouring = Colouring::new(size, gap_home, &cell_colours);
        let numbering = SequenceNumbering::new(colouring.counts());
        let table = build::distances(&colouring, &numbering, 1, &|| false).unwrap();

        // A plain search, in which a sideways move may slide no tile but still counts.
        let entry = |board: &Board| numbering.entry(colouring.sequence(board), board.gap() / width);
        let goal = goal_with_gap_at(size, gap_home);
        let mut expected = HashMap::from([(entry(&goal), 0)]);
        let mut layers = vec![Vec::new(); 100];
        layers[2] = neighbours(&goal, Axis::Vertical);
        layers[3] = neighbours(&goal, Axis::Horizontal)
            .iter()
            .flat_map(|b| neighbours(b, Axis::Vertical))
            .collect();
        for distance in 2..90 {
            for board in std::mem::take(&mut layers[distance]) {
                if *expected.entry(entry(&board)).or_insert(u8::MAX) == u8::MAX {
                    expected.insert(entry(&board), distance as u8);
                    for aside in neighbours(&board, Axis::Horizontal).into_iter().chain([board]) {
                        layers[distance + 2].extend(neighbours(&aside, Axis::Vertical));
                    }
                }
            }
        }
        assert_eq!(expected.len(), colouring.entries(), "{size}");
        assert!(expected.iter().all(|(&entry, &distance)| table[entry] == distance), "{size}");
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
