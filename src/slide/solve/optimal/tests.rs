use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Barrier;

use super::iteration::{IterationResult, SearchTree, Visit, iterate};
use super::level::{TablePlan, Tables, search_tree};
use super::memory::{BuildLimits, MemoryPool};
use super::partition::{self, Partition};

use super::*;
use crate::rng::Rng;
use crate::slide::scramble::{random_walk, scramble};
use crate::slide::solve::tests::goal_with_gap_at;
use crate::slide::{Board, Metric, Move};
use crate::{Budget, Size};

/// Every solvable board with its distance from the goal, by breadth-first search.
pub fn distances(size: Size) -> HashMap<Board, u32> {
    crate::testing::distances_from(&Board::goal(size).unwrap(), u32::MAX)
}

fn usual_shape(size: Size) -> Shape {
    Shape::new(size, size.cells() - 1, Metric::Single)
}

pub(super) fn build(plan: &TablePlan) -> Tables {
    let lease = |peak, _| MemoryPool::new(peak).lease(peak);
    plan.build(None, BuildLimits { lease: &lease, threads: 2, stop: &|| false }).unwrap()
}

/// IDA* at one level, with every iteration cut into branches if there are several threads.
pub(super) fn search(
    tables: Option<&Tables>,
    board: &Board,
    metric: Metric,
    threads: usize,
) -> Vec<Move> {
    let (tree, idle_threads) = (search_tree(tables, board, metric), IdleThreads::new(threads - 1));
    let budget = Budget::unlimited().with_threads(threads);
    let solution =
        (tree.estimate()..).step_by(metric.length_step() as usize).find_map(|bound| match iterate(
            &*tree,
            bound,
            20 * tree.branch_nodes(),
            &budget.start(),
            &idle_threads,
            &|| false,
        ) {
            IterationResult::Solved(moves) => Some(moves),
            _ => None,
        });
    solution.unwrap()
}

#[test]
fn every_level_finds_the_first_shortest_solution() {
    for size in [(2, 2), (2, 3), (2, 4), (3, 3)].map(|(width, height)| Size::new(width, height)) {
        let distances = distances(size);
        let pdb_sets: Vec<Tables> = usual_shape(size).plans().iter().map(build).collect();
        for seed in 0..60 {
            let board = scramble(size, seed).unwrap();
            let mut position = board.clone();
            let mut first = Vec::new();
            while !position.is_solved() {
                let here = distances[&position];
                let nearer =
                    |&step: &Move| position.after(&[step]).is_ok_and(|b| distances[&b] < here);
                let step = Move::ALL.into_iter().find(nearer).unwrap();
                position.slide(step);
                first.push(step);
            }
            for pdb_set in pdb_sets.iter().map(Some).chain([None]) {
                assert_eq!(
                    search(pdb_set, &board, Metric::Single, 1 + seed as usize % 3),
                    first,
                    "{board}"
                );
            }
        }
    }
}

#[test]
fn tables_agree_with_the_manhattan_search_on_larger_shapes() {
    let sizes = [(2, 7), (3, 5), (4, 4), (2, 12), (4, 5), (4, 6), (5, 5)];
    for size in sizes.map(|(width, height)| Size::new(width, height)) {
        let mut partition = partition::levels(size, size.cells() - 1).remove(0);
        // Deep pruning, which only costly partitions get.
        partition.cost = 20_000_000;
        let pdb_set = build(&TablePlan::Patterns(partition));
        for seed in 0..8 {
            let board = random_walk(&Board::goal(size).unwrap(), 44, &mut Rng::new(seed));
            let moves = search(Some(&pdb_set), &board, Metric::Single, 3);
            assert!(board.after(&moves).unwrap().is_solved());
            assert_eq!(moves, search(None, &board, Metric::Single, 1), "{board}");
        }
    }
}

#[test]
fn a_choice_among_many_views_finds_the_same_solution() {
    let layouts = [
        "aaaa/abbb/ccbb/ccdd/cdd",
        "aabb/aabb/acbd/ccdd/ccd",
        "aaaa/bbba/bbcc/dccc/ddd",
        "abbb/aabb/aacc/dccc/ddd",
        "aaab/aabb/ccbb/ccdd/cdd",
    ];
    let size = Size::new(4, 5);
    let partition = Partition::new(size, 19, &layouts.map(partition::parse_layout));
    let tables = build(&TablePlan::Patterns(partition));
    for seed in 0..8 {
        let board = random_walk(&Board::goal(size).unwrap(), 44, &mut Rng::new(seed));
        let plain = search(None, &board, Metric::Single, 1);
        assert_eq!(search(Some(&tables), &board, Metric::Single, 1 + seed as usize % 2), plain);
    }
}

#[test]
fn every_partition_has_each_tile_once() {
    for size in (2..=5).flat_map(|width| (width..=13).map(move |height| Size::new(width, height))) {
        for home in 0..size.cells() {
            let gap_home = Shape::new(size, home, Metric::Single).gap_home;
            let partitions = partition::levels(size, gap_home);
            assert_eq!(partitions.is_empty(), size.cells() > 25 || size.cells() == 4, "{size}");
            assert!(partitions.is_sorted_by_key(|partition| partition.cost), "{size}");
            for partition in &partitions {
                for view in &partition.views {
                    let patterns =
                        || view.tables.iter().map(|&table| partition.goals[table].covered);
                    let (x, y) = size.xy(gap_home);
                    let gap = if view.mirrored { size.cell(y, x) } else { gap_home };
                    assert_eq!(
                        patterns().map(u32::count_ones).sum::<u32>() as usize,
                        size.cells() - 1
                    );
                    assert_eq!(
                        patterns().fold(1 << gap, |all, cells| all | cells),
                        (1 << size.cells()) - 1
                    );
                }
            }
        }
    }
}

#[test]
fn a_small_cache_evicts_shapes_and_skips_what_cannot_fit() {
    let batch = BatchContext { idle_threads: &IdleThreads::new(0), waiting: 1_000_000 };
    let (small, roomy) = (PdbCache::new(1 << 20), PdbCache::new(8 << 20));
    let sizes = [Size::new(3, 4), Size::new(2, 6), Size::new(2, 5)];
    for (seed, size) in (0..24).zip(sizes.into_iter().cycle()) {
        let board = scramble(size, seed).unwrap();
        let [cramped, free] = [&small, &roomy].map(|cache| {
            let budget = Budget::unlimited();
            Prover::new(cache, usual_shape(size), batch).prove(&board, 0, u32::MAX, &budget.start())
        });
        assert!(matches!(cramped, Proof::Shortest(_)));
        assert_eq!(cramped, free);
    }
    let everything = small.lease(1 << 20, &Budget::unlimited().start());
    assert!(everything.is_some());
    assert!(sizes.iter().all(|&size| small.shape(usual_shape(size)).best_level() == 0));
}

#[test]
fn a_limit_near_the_distance_changes_no_proof() {
    let (size, cache) = (Size::new(3, 3), PdbCache::new(8 << 20));
    let (shape, distances) = (usual_shape(size), distances(size));
    cache.warm(shape, 1);
    cache.wait_for(&cache.shape(shape), 1, &Budget::unlimited().start());
    let batch = BatchContext { idle_threads: &IdleThreads::new(1), waiting: 0 };
    for seed in 0..200 {
        let board = scramble(size, seed).unwrap();
        let budget = Budget::unlimited().with_threads(2);
        let prove =
            |limit| Prover::new(&cache, shape, batch).prove(&board, 0, limit, &budget.start());
        let distance = distances[&board];
        let first = Proof::Shortest(search(None, &board, Metric::Single, 1));
        assert_eq!(prove(distance - 2), Proof::AtLeast(distance), "{board}");
        for spare in [0, 2, 4] {
            assert_eq!(prove(distance + spare), first, "{board}");
        }
    }
}

#[test]
fn warming_again_keeps_the_best_tables() {
    // Here level 2 fits only in the place of level 1.
    let (cache, shape) = (PdbCache::new(68 << 20), Shape::new(Size::new(4, 4), 15, Metric::Multi));
    let tables = cache.shape(shape);
    for _ in 0..2 {
        cache.warm(shape, 2);
        for level in 1..=tables.plans.len() {
            cache.wait_for(&tables, level, &Budget::unlimited().start());
        }
        assert!(tables.tables(1).is_none() && tables.best_level() == 2);
    }
}

/// Two branches, of which the first is stopped after the second has found a solution.
struct Overtaken(Barrier);

impl SearchTree for Overtaken {
    fn estimate(&self) -> u32 {
        2
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        match visit.prefix {
            [] => {
                [Move::Up, Move::Down].into_iter().try_for_each(|step| (visit.leaf)(vec![step; 2]))
            }
            prefix => {
                let flow = if prefix[0] == Move::Up {
                    ControlFlow::Break(())
                } else {
                    (visit.leaf)(prefix.to_vec())
                };
                self.0.wait();
                flow
            }
        }
    }
}

#[test]
fn a_solution_does_not_count_if_an_earlier_branch_was_stopped() {
    let (tree, budget) = (Overtaken(Barrier::new(2)), Budget::unlimited().with_threads(2));
    let result = iterate(&tree, 2, 1_000_000, &budget.start(), &IdleThreads::new(1), &|| false);
    assert_eq!(result, IterationResult::Stopped);
}

#[test]
#[ignore = "builds the largest tables: a few minutes without optimisation"]
fn the_largest_tables_agree_with_the_smallest() {
    let shapes = [
        (2, 8, 15),
        (3, 5, 14),
        (3, 5, 7),
        (4, 4, 15),
        (4, 4, 14),
        (4, 4, 10),
        (4, 5, 19),
        (4, 6, 23),
        (5, 5, 24),
        (5, 5, 12),
        (5, 5, 22),
    ];
    for (width, height, gap_home) in shapes {
        let size = Size::new(width, height);
        let goal = goal_with_gap_at(size, gap_home);
        let plans = Shape::new(size, gap_home, Metric::Single).plans();
        let smallest = build(&plans[0]);
        for tables in plans[1..].iter().map(build) {
            for seed in 0..10 {
                let board = random_walk(&goal, 64, &mut Rng::new(seed)).aimed_at(goal.tiles());
                let moves = search(Some(&tables), &board, Metric::Single, 2);
                assert!(board.is_solved_by(&moves));
                assert_eq!(search(Some(&smallest), &board, Metric::Single, 1), moves, "{board}");
            }
        }
    }
}
