//! How each shape's tiles are divided into patterns, at each level from the cheapest to the
//! strongest.

use super::pattern::{CellSet, MAX_CELLS, order};
use crate::Size;
use crate::slide::board::SMALL_CELLS;

/// About how fast one thread searches. It turns a time into nodes, the unit of all costs here.
pub const NODES_PER_SECOND: f64 = 30e6;

/// The most patterns on a small board, and on any other.
pub const SMALL_PATTERNS: usize = 3;
pub const MAX_PATTERNS: usize = 6;

/// No table of more blocks would fit in any solver's memory.
const MAX_BLOCKS: u64 = 5_000_000;

/// The smallest patterns that are worth a level of their own.
const MIN_TILES: usize = 4;

/// The cost of building one block, in nodes. The largest tables are slower, as they fit in no
/// cache.
const BLOCK_COST: u64 = 10;
const UNCACHED_BLOCK_COST: u64 = 16;

/// The cost of a placement's edges, in blocks.
const PLACEMENT_BLOCKS: u64 = 3;

/// The cost of starting a thread and making the smallest move pruner, in nodes.
const FIXED_COST: u64 = 10_000;

/// The move pruner looks at one path for this many nodes of cost, so that it adds little to a
/// build.
const COST_PER_PRUNER_PATH: u64 = 40;
const MIN_PRUNER_PATHS: u64 = 1000;
const MAX_PRUNER_PATHS: u64 = 1_000_000;

/// For some shapes, the levels that measured better than [`in_reading_order`]. The letter on a
/// tile's home names its pattern.
const TUNED: &[&[&str]] = &[
    &["aa/aa/ab/bb/bb/cc/cc/c", "aa/aa/aa/ac/bb/bb/bb/b"],
    &["aaa/baa/bbb/bcc/cc", "aaa/aaa/bbb/cbb/cb", "aaa/aaa/abb/bbb/bb"],
    &["accc/aacc/aabb/bbb", "cccb/aabb/aabb/aab", "aaaa/aaac/bbbb/bbb", "aaaa/aaaa/bbbb/bbb"],
    &["aaaa/abbb/ccbb/ccdd/cdd", "aaaa/aaab/ccbb/ccbb/ccb"],
    &["aabbb/aaabb/ccddd/cccdd/eeee", "aaabb/aaabb/ccdbb/ccddd/ccdd"],
];

/// A division of the tiles into patterns, on a board that is no wider than high.
#[derive(Clone, Debug)]
pub struct Partition {
    pub size: Size,
    /// The homes of each pattern's tiles.
    pub patterns: Vec<CellSet>,
    /// About how long the tables take to build, in nodes.
    pub cost: u64,
}

impl Partition {
    fn new(size: Size, patterns: Vec<CellSet>) -> Self {
        let cost = |cells: &CellSet| {
            let tiles = cells.count_ones() as usize;
            let per_block =
                if tiles == order::MAX_TILES { UNCACHED_BLOCK_COST } else { BLOCK_COST };
            per_block
                * binomial(size.cells(), tiles)
                * (order::blocks(tiles) as u64 + PLACEMENT_BLOCKS)
        };
        let cost = FIXED_COST + patterns.iter().map(cost).sum::<u64>();
        Self { size, patterns, cost }
    }

    /// From rows of letters, as in [`TUNED`].
    pub fn from_layout(layout: &str) -> Self {
        let rows: Vec<&str> = layout.split('/').collect();
        let mut patterns = vec![0; MAX_PATTERNS];
        for (cell, letter) in rows.concat().bytes().enumerate() {
            patterns[usize::from(letter - b'a')] |= 1 << cell;
        }
        patterns.retain(|&cells| cells != 0);
        Self::new(Size::new(rows[0].len(), rows.len()), patterns)
    }

    /// How many move sequences the pruner checks for duplicates.
    pub fn pruner_paths(&self) -> usize {
        (self.cost / COST_PER_PRUNER_PATH).clamp(MIN_PRUNER_PATHS, MAX_PRUNER_PATHS) as usize
    }
}

/// The size with its long side vertical, so that a move passes the fewest tiles.
pub fn portrait(size: Size) -> Size {
    if size.width > size.height { size.transposed() } else { size }
}

/// The partition of each level, for a [`portrait`] size. Each is stronger and costs more than the
/// last.
pub fn levels(size: Size) -> Vec<Partition> {
    if size.cells() > MAX_CELLS {
        return Vec::new();
    }
    let mut tuned = TUNED
        .iter()
        .map(|layouts| layouts.iter().copied().map(Partition::from_layout).collect::<Vec<_>>());
    tuned.find(|partitions| partitions[0].size == size).unwrap_or_else(|| {
        let most = if size.cells() <= SMALL_CELLS { SMALL_PATTERNS } else { MAX_PATTERNS };
        let fits = |&tiles: &usize| {
            binomial(size.cells(), tiles) * order::blocks(tiles) as u64 <= MAX_BLOCKS
        };
        let lengths =
            (MIN_TILES..=order::MAX_TILES).filter(|&tiles| tiles < size.cells()).filter(fits);
        let partitions = lengths.rev().map(|tiles| in_reading_order(size, tiles));
        let mut partitions: Vec<Partition> =
            partitions.filter(|partition| partition.patterns.len() <= most).collect();
        // A level that costs over half as much as a stronger one is skipped.
        partitions.dedup_by(|weaker, stronger| 2 * weaker.cost > stronger.cost);
        partitions.reverse();
        partitions
    })
}

/// Patterns of `tiles` tiles in reading order, and one of those left over.
fn in_reading_order(size: Size, tiles: usize) -> Partition {
    let homes: Vec<CellSet> = (0..size.cells() - 1).map(|cell| 1 << cell).collect();
    Partition::new(size, homes.chunks(tiles).map(|run| run.iter().sum()).collect())
}

fn binomial(from: usize, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * (from as u64 - taken) / (taken + 1))
}
