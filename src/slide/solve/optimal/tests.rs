use std::collections::HashMap;

use super::iteration::{IterationResult, iterate};
use super::memory::MemoryPool;
use super::partition::{self, Partition};
use super::pdb_set::PdbSet;
use super::prover::search_tree;
use super::*;
use crate::rng::Rng;
use crate::slide::scramble::{random_walk, scramble};
use crate::slide::{Board, Move};
use crate::{Budget, Size};

/// Every solvable board with its distance from the goal, by breadth-first search.
pub fn distances(size: Size) -> HashMap<Board, u32> {
    crate::testing::distances_from(&Board::goal(size).unwrap(), u32::MAX)
}

fn build(partition: &Partition) -> PdbSet {
    PdbSet::build(partition, |bytes| MemoryPool::new(bytes).lease(bytes), 2, &|| false).unwrap()
}

/// IDA* at one level, with every iteration cut into branches if there are several threads.
fn search(pdb_set: Option<&PdbSet>, board: &Board, threads: usize) -> Vec<Move> {
    let (tree, idle_threads) = (search_tree(pdb_set, board), IdleThreads::new(threads - 1));
    let budget = Budget::unlimited().with_threads(threads);
    let solution = (tree.estimate()..).step_by(2).find_map(|bound| {
        match iterate(&*tree, bound, 200_000, &budget.start(), &idle_threads, &|| false) {
            IterationResult::Solved(moves) => Some(moves),
            _ => None,
        }
    });
    solution.unwrap()
}

#[test]
fn every_level_finds_the_first_shortest_solution() {
    for size in [(2, 2), (2, 3), (2, 4), (3, 3)].map(|(width, height)| Size::new(width, height)) {
        let distances = distances(size);
        let pdb_sets: Vec<PdbSet> = partition::levels(size).iter().map(build).collect();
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
                assert_eq!(search(pdb_set, &board, 1 + seed as usize % 3), first, "{board}");
            }
        }
    }
}

#[test]
fn tables_agree_with_the_manhattan_search_on_larger_shapes() {
    let sizes = [(2, 7), (3, 5), (4, 4), (2, 12), (4, 5), (4, 6), (5, 5)];
    for size in sizes.map(|(width, height)| Size::new(width, height)) {
        let mut partition = partition::levels(size).remove(0);
        // Deep pruning, which only costly partitions get.
        partition.cost = 20_000_000;
        let pdb_set = build(&partition);
        for seed in 0..8 {
            let board = random_walk(&Board::goal(size).unwrap(), 44, &mut Rng::new(seed));
            let moves = search(Some(&pdb_set), &board, 3);
            assert!(board.after(&moves).unwrap().is_solved());
            assert_eq!(moves, search(None, &board, 1), "{board}");
        }
    }
}

#[test]
fn every_partition_has_each_tile_once() {
    for size in (2..=5).flat_map(|width| (width..=13).map(move |height| Size::new(width, height))) {
        let partitions = partition::levels(size);
        assert_eq!(partitions.is_empty(), size.cells() > 25 || size.cells() == 4, "{size}");
        assert!(partitions.is_sorted_by_key(|partition| partition.cost), "{size}");
        for partition in partitions {
            let tiles: u32 = partition.patterns.iter().map(|cells| cells.count_ones()).sum();
            assert_eq!((partition.size, tiles as usize), (size, size.cells() - 1));
            assert_eq!(
                partition.patterns.iter().fold(0, |all, cells| all | cells),
                (1 << tiles) - 1
            );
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
            Prover::new(cache, size, batch).prove(&board, 0, u32::MAX, &budget.start())
        });
        assert!(matches!(cramped, Proof::Shortest(_)));
        assert_eq!(cramped, free);
    }
    let everything = small.lease(1 << 20, &Budget::unlimited().start());
    assert!(everything.is_some());
    assert!(sizes.iter().all(|&size| small.shape(size).best_level() == 0));
}
