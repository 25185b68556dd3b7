use std::collections::{HashMap, VecDeque};

use super::*;
use crate::Size;
use crate::slide::Move;
use crate::slide::solve::optimal::pruner::gap_after;

/// The distance of every arrangement of some tiles' cells and then the gap's, by a plain search in
/// which moves of the other tiles are not counted.
fn plain_distances(size: Size, homes: &[usize]) -> HashMap<Vec<usize>, u32> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([([homes, &[size.cells() - 1]].concat(), 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        if distances.contains_key(&cells) {
            continue;
        }
        let gap = homes.len();
        for from in Move::ALL.into_iter().filter_map(|step| gap_after(size, cells[gap], step)) {
            let mut next = cells.clone();
            if let Some(tile) = cells.iter().position(|&cell| cell == from) {
                next.swap(tile, gap);
                queue.push_back((next, distance + 1));
            } else {
                next[gap] = from;
                queue.push_front((next, distance));
            }
        }
        distances.insert(cells, distance);
    }
    distances
}

fn build(size: Size, homes: &[usize], threads: usize) -> Pdb {
    let numbering = Arc::new(Numbering::new(size, homes.len()));
    let graph = PlacementGraph::new(&numbering, &|| false).unwrap();
    let covered = homes.iter().map(|cell| 1 << cell).sum();
    let goal = numbering.geometry.placement(covered, size.cells() - 1);
    Pdb::build(&numbering, &graph, goal, threads, &|| false).unwrap()
}

#[test]
fn every_entry_matches_a_plain_search() {
    let patterns: [(_, _, &[usize]); 8] = [
        (2, 2, &[0, 1, 2]),
        (2, 4, &[0, 1, 2, 3, 4, 5, 6]),
        (2, 5, &[1, 2, 5, 8]),
        (3, 3, &[0, 2, 3, 4, 5, 7]),
        (3, 4, &[6, 7, 8, 10]),
        (4, 4, &[11]),
        (4, 4, &[1, 11, 14]),
        (5, 5, &[19, 23]),
    ];
    for (width, height, homes) in patterns {
        let size = Size::new(width, height);
        let table = build(size, homes, 1);
        for (cells, expected) in plain_distances(size, homes) {
            let (&gap, cells) = cells.split_last().unwrap();
            let covered = cells.iter().map(|cell| 1 << cell).sum();
            let mut order: Vec<u8> = (0..cells.len() as u8).collect();
            order.sort_by_key(|&tile| cells[usize::from(tile)]);
            assert_eq!(table.distance(covered, gap, &order), expected, "{size} {cells:?} {gap}");
        }
    }
}

#[test]
fn threads_do_not_change_a_table() {
    let [one, three] = [1, 3].map(|threads| build(Size::new(4, 4), &[0, 4, 5, 8, 9, 12], threads));
    assert!(one.bits[..] == three.bits[..]);
}
