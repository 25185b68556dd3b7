//! What the unit tests share.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use proptest::test_runner::{Config, RngSeed};

use crate::slide::{Board, Move};

/// Property tests that draw the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Every position within `max_moves` moves of `start`, with its distance, by breadth-first search.
pub(crate) fn distances_from(start: &Board, max_moves: u32) -> HashMap<Board, u32> {
    let mut distances = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    while let Some((board, distance)) =
        queue.pop_front().filter(|&(_, distance)| distance < max_moves)
    {
        for next in Move::ALL.into_iter().filter_map(|direction| board.after(&[direction]).ok()) {
            if let Entry::Vacant(entry) = distances.entry(next.clone()) {
                entry.insert(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
