//! How many positions lie at each distance from a board.
//!
//! On a chessboard colouring, a move changes the colour of the gap's cell. So a layer's neighbours
//! are all in the layer before or the layer after, and only two layers must be kept. Each is split
//! by the gap's cell.

use crate::slide::{Board, Move};
use crate::{Monitor, Size};

/// The counts from depth 0 on, and whether memory ran out or a cancel came before the end.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Depths {
    pub counts: Vec<u64>,
    pub cut_short: bool,
}

/// Counts by breadth-first search in `memory` bytes, as far as `max_depth`.
pub(crate) fn depths(board: &Board, memory: usize, max_depth: usize, monitor: &Monitor) -> Depths {
    // Renaming the tiles changes no count, so only the gap's place matters.
    let (size, gap) = (board.size(), board.gap());
    // 16 cells of four bits fit in a `u64`, and 25 of five bits in a `u128`.
    match size.cells() {
        ..=16 => search::<u64>(size, gap, memory, max_depth, monitor),
        17..=25 => search::<u128>(size, gap, memory, max_depth, monitor),
        _ => search::<MovedTiles>(size, gap, memory, max_depth, monitor),
    }
}

/// A compact encoding of a position.
trait Encoding: Ord + Sized {
    fn start(cells: usize, gap: usize) -> Self;
    fn after_slide(&self, from: usize, gap: usize) -> Self;
    /// The most that one takes in memory, at this depth.
    fn bytes(_depth: usize) -> usize {
        size_of::<Self>()
    }
}

/// A few bits for each cell, with 0 for the gap.
macro_rules! packed_position {
    ($word:ty, $bits:literal) => {
        impl Encoding for $word {
            fn start(cells: usize, gap: usize) -> Self {
                let tiles = (0..cells).filter(|&cell| cell != gap).zip(1..);
                tiles.map(|(cell, tile): (usize, Self)| tile << ($bits * cell)).sum()
            }

            fn after_slide(&self, from: usize, gap: usize) -> Self {
                let tile = self >> ($bits * from) & ((1 << $bits) - 1);
                self ^ tile << ($bits * from) ^ tile << ($bits * gap)
            }
        }
    };
}
packed_position!(u64, 4);
packed_position!(u128, 5);

/// For large boards: each tile that has left its first cell, as (cell, first cell), in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MovedTiles(Box<[(u16, u16)]>);

impl Encoding for MovedTiles {
    fn start(_cells: usize, _gap: usize) -> Self {
        Self(Box::default())
    }

    fn after_slide(&self, from: usize, gap: usize) -> Self {
        let (from, gap) = (from as u16, gap as u16);
        let tile = self.0.iter().find(|change| change.0 == from).map_or(from, |change| change.1);
        let mut changes = Vec::with_capacity(self.0.len() + 1);
        changes.extend(self.0.iter().filter(|change| change.0 != from));
        changes.extend((tile != gap).then_some((gap, tile)));
        changes.sort_unstable();
        Self(changes.into())
    }

    fn bytes(depth: usize) -> usize {
        // The allocator's header and rounding come to three words at most.
        const ALLOCATOR_OVERHEAD: usize = 24;
        size_of::<Self>() + ALLOCATOR_OVERHEAD + depth * size_of::<(u16, u16)>()
    }
}

fn search<P: Encoding>(
    size: Size,
    gap: usize,
    memory: usize,
    max_depth: usize,
    monitor: &Monitor,
) -> Depths {
    let empty_layer = || (0..size.cells()).map(|_| Vec::new()).collect::<Vec<Vec<P>>>();
    let (mut before, mut layer) = (empty_layer(), empty_layer());
    layer[gap].push(P::start(size.cells(), gap));
    let mut counts = vec![1];
    let mut held = 1;
    while counts.len() <= max_depth {
        for (cell, bucket) in before.iter_mut().enumerate() {
            let gaps = Move::ALL.map(Move::step).map(|(dx, dy)| size.offset(cell, dx, dy));
            let gaps = gaps.into_iter().flatten();
            let incoming: usize = gaps.clone().map(|gap| layer[gap].len()).sum();
            let mut next = Vec::new();
            if monitor.is_cancelled()
                || (held + incoming) * P::bytes(counts.len()) > memory
                || next.try_reserve_exact(incoming).is_err()
            {
                return Depths { counts, cut_short: true };
            }
            for gap in gaps {
                next.extend(layer[gap].iter().map(|position| position.after_slide(cell, gap)));
            }
            keep_new(&mut next, bucket);
            held = held + next.len() - bucket.len();
            *bucket = next;
        }
        std::mem::swap(&mut before, &mut layer);
        match layer.iter().map(|bucket| bucket.len() as u64).sum() {
            0 => break,
            count => counts.push(count),
        }
    }
    Depths { counts, cut_short: false }
}

/// Sorts `found`, and drops its duplicates and whatever the sorted `old` holds.
fn keep_new<P: Ord>(found: &mut Vec<P>, old: &[P]) {
    found.sort_unstable();
    found.dedup();
    let mut old = old.iter().peekable();
    found.retain(|position| {
        while old.next_if(|&old| old < position).is_some() {}
        old.peek() != Some(&position)
    });
    found.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::scramble;
    use crate::testing::distances_from;

    #[test]
    fn counts_match_a_search_that_keeps_everything() {
        for (width, height, depth) in
            [(2, 2, 99), (3, 2, 99), (2, 4, 99), (4, 4, 9), (5, 4, 9), (7, 6, 8)]
        {
            let board = scramble(Size::new(width, height), 3).unwrap();
            let distances = distances_from(&board, depth as u32);
            let mut expected = vec![0; *distances.values().max().unwrap() as usize + 1];
            for &distance in distances.values() {
                expected[distance as usize] += 1;
            }
            assert_eq!(
                depths(&board, 1 << 30, depth, &Monitor::default()).counts,
                expected,
                "{board}"
            );
        }
    }

    #[test]
    fn it_stops_with_whole_layers_when_memory_runs_out() {
        let goal = Board::goal(Size::new(4, 4)).unwrap();
        let cut = depths(&goal, 10_000, 99, &Monitor::default());
        assert!(cut.cut_short && cut.counts.len() > 5);
        assert_eq!(
            cut.counts,
            depths(&goal, 1 << 30, cut.counts.len() - 1, &Monitor::default()).counts
        );
    }
}
