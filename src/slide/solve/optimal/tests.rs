use std::collections::HashMap;

use super::iteration::{Outcome, iterate};
use super::memory::Pool;
use super::plan::{self, Plan};
use super::prover::tree;
use super::tier::Tier;
use super::*;
use crate::slide::{Board, Move, scramble};
use crate::{Budget, Size};

/// Every solvable board with its distance from the goal, by breadth-first search.
pub fn distances(size: Size) -> HashMap<Board, u32> {
    crate::testing::distances_from(&Board::goal(size).unwrap(), u32::MAX)
}

fn build(plan: &Plan) -> Tier {
    Tier::build(plan, |bytes| Pool::new(bytes).lease(bytes), 2, &|| false).unwrap()
}

/// IDA* at one level, with every iteration cut into branches if there are several threads.
fn search(tier: Option<&Tier>, board: &Board, threads: usize) -> Vec<Move> {
    let (tree, crew) = (tree(tier, board), Crew::new(threads - 1));
    let budget = Budget::unlimited().with_threads(threads);
    let solution = (tree.estimate()..).step_by(2).find_map(|bound| {
        match iterate(&*tree, bound, 200_000, &budget.start(), &crew, &|| false) {
            Outcome::Solved(moves) => Some(moves),
            _ => None,
        }
    });
    solution.unwrap()
}

#[test]
fn every_level_finds_the_first_shortest_solution() {
    for size in [(2, 2), (2, 3), (2, 4), (3, 3)].map(|(width, height)| Size::new(width, height)) {
        let distances = distances(size);
        let tiers: Vec<Tier> = plan::ladder(size).iter().map(build).collect();
        for seed in 0..60 {
            let board = scramble(size, seed).unwrap();
            let mut position = board.clone();
            let downhill = std::iter::from_fn(|| {
                let here = distances[&position];
                let nearer =
                    |&step: &Move| position.after(&[step]).is_ok_and(|b| distances[&b] < here);
                Move::ALL.into_iter().find(nearer).inspect(|&step| _ = position.slide(step))
            });
            let first: Vec<Move> = downhill.collect();
            for tier in tiers.iter().map(Some).chain([None]) {
                assert_eq!(search(tier, &board, 1 + seed as usize % 3), first, "{board}");
            }
        }
    }
}

#[test]
fn tables_agree_with_the_plain_search_on_larger_shapes() {
    let sizes = [(2, 7), (3, 5), (4, 4), (2, 12), (4, 5), (4, 6), (5, 5)];
    for size in sizes.map(|(width, height)| Size::new(width, height)) {
        let mut plan = plan::ladder(size).remove(0);
        // Deep pruning, which only dear plans get.
        plan.cost = 20_000_000;
        let tier = build(&plan);
        for seed in 0..8 {
            let board = crate::slide::scramble::wander(
                &Board::goal(size).unwrap(),
                44,
                &mut crate::rng::Rng::new(seed),
            );
            let moves = search(Some(&tier), &board, 3);
            assert!(board.after(&moves).unwrap().is_solved());
            assert_eq!(moves, search(None, &board, 1), "{board}");
        }
    }
}

#[test]
fn every_plan_has_each_tile_once() {
    for size in (2..=5).flat_map(|width| (width..=13).map(move |height| Size::new(width, height))) {
        let plans = plan::ladder(size);
        assert_eq!(plans.is_empty(), size.cells() > 25 || size.cells() == 4, "{size}");
        assert!(plans.is_sorted_by_key(|plan| plan.cost), "{size}");
        for plan in plans {
            let tiles: u32 = plan.patterns.iter().map(|cells| cells.count_ones()).sum();
            assert_eq!((plan.size, tiles as usize), (size, size.cells() - 1));
            assert_eq!(plan.patterns.iter().fold(0, |all, cells| all | cells), (1 << tiles) - 1);
        }
    }
}

#[test]
fn a_small_shelf_swaps_shapes_and_does_without_what_cannot_fit() {
    let company = Company { crew: &Crew::new(0), waiting: 1_000_000 };
    let (small, roomy) = (Shelf::new(1 << 20), Shelf::new(8 << 20));
    let sizes = [Size::new(3, 4), Size::new(2, 6), Size::new(2, 5)];
    for (seed, size) in (0..24).zip(sizes.into_iter().cycle()) {
        let board = scramble(size, seed).unwrap();
        let [cramped, free] = [&small, &roomy].map(|shelf| {
            let budget = Budget::unlimited();
            Prover::new(shelf, size, company).prove(&board, 0, u32::MAX, &budget.start())
        });
        assert!(matches!(cramped, Proof::Shortest(_)));
        assert_eq!(cramped, free);
    }
    let everything = small.lease(1 << 20, &Budget::unlimited().start());
    assert!(everything.is_some());
    assert!(sizes.iter().all(|&size| small.shape(size).best() == 0));
}
