//! Which tables each shape gets, from the cheapest to the strongest.

use super::pattern::{Cells, MAX_CELLS, order};
use crate::Size;
use crate::slide::board::SMALL_CELLS;

/// About how fast one thread searches. It turns a time into nodes, the unit of all costs here.
pub const NODES_PER_SECOND: f64 = 30e6;

/// The most patterns on a small board, and on any other.
pub const SMALL_PATTERNS: usize = 3;
pub const MAX_PATTERNS: usize = 6;

/// No table of more blocks would fit in any solver's memory.
const MAX_BLOCKS: u64 = 5_000_000;

/// Ladders that measured better than [`runs`]. A letter on each tile's home names its pattern.
const CHOSEN: &[&[&str]] = &[
    &["aa/aa/ab/bb/bb/cc/cc/c", "aa/aa/aa/ac/bb/bb/bb/b"],
    &["aaa/baa/bbb/bcc/cc", "aaa/aaa/bbb/cbb/cb", "aaa/aaa/abb/bbb/bb"],
    &["accc/aacc/aabb/bbb", "cccb/aabb/aabb/aab", "aaaa/aaac/bbbb/bbb", "aaaa/aaaa/bbbb/bbb"],
    &["aaaa/abbb/ccbb/ccdd/cdd", "aaaa/aaab/ccbb/ccbb/ccb"],
    &["aabbb/aaabb/ccddd/cccdd/eeee", "aaabb/aaabb/ccdbb/ccddd/ccdd"],
];

/// A division of an upright board's tiles into patterns.
#[derive(Clone, Debug)]
pub struct Plan {
    pub size: Size,
    /// The homes of each pattern's tiles.
    pub patterns: Vec<Cells>,
    /// About how long the tables take to build, in nodes.
    pub cost: u64,
}

impl Plan {
    fn new(size: Size, patterns: Vec<Cells>) -> Self {
        let cost = |cells: &Cells| {
            let tiles = cells.count_ones() as usize;
            // The largest tables are in no cache.
            let per_block = if tiles == order::MAX_TILES { 16 } else { 10 };
            per_block * choose(size.cells(), tiles) * (order::blocks(tiles) as u64 + 3)
        };
        // Whatever the tables, a thread is started and the move pruner is made.
        let cost = 10_000 + patterns.iter().map(cost).sum::<u64>();
        Self { size, patterns, cost }
    }

    /// From rows of letters, as in [`CHOSEN`].
    pub fn drawn(layout: &str) -> Self {
        let rows: Vec<&str> = layout.split('/').collect();
        let mut patterns = vec![0; MAX_PATTERNS];
        for (cell, letter) in rows.concat().bytes().enumerate() {
            patterns[usize::from(letter - b'a')] |= 1 << cell;
        }
        patterns.retain(|&cells| cells != 0);
        Self::new(Size::new(rows[0].len(), rows.len()), patterns)
    }

    /// How many move sequences are checked for duplicates: enough to take a small part of the cost.
    pub fn pruner_paths(&self) -> usize {
        (self.cost / 40).clamp(1000, 1_000_000) as usize
    }
}

/// The size with its long side vertical, so that a move passes the fewest tiles.
pub fn upright(size: Size) -> Size {
    if size.width > size.height { size.transposed() } else { size }
}

/// The plans for an upright size, each stronger and dearer than the last.
pub fn ladder(size: Size) -> Vec<Plan> {
    if size.cells() > MAX_CELLS {
        return Vec::new();
    }
    let mut chosen =
        CHOSEN.iter().map(|layouts| layouts.iter().copied().map(Plan::drawn).collect::<Vec<_>>());
    chosen.find(|plans| plans[0].size == size).unwrap_or_else(|| {
        let most = if size.cells() <= SMALL_CELLS { SMALL_PATTERNS } else { MAX_PATTERNS };
        let fits = |&tiles: &usize| {
            choose(size.cells(), tiles) * order::blocks(tiles) as u64 <= MAX_BLOCKS
        };
        let lengths = (4..=order::MAX_TILES).filter(|&tiles| tiles < size.cells()).filter(fits);
        let plans = lengths.rev().map(|tiles| runs(size, tiles));
        let mut plans: Vec<Plan> = plans.filter(|plan| plan.patterns.len() <= most).collect();
        // A level that costs nearly as much as a stronger one is not worth stopping at.
        plans.dedup_by(|weaker, stronger| 2 * weaker.cost > stronger.cost);
        plans.reverse();
        plans
    })
}

/// Patterns of `tiles` tiles in reading order, and one of those left over.
fn runs(size: Size, tiles: usize) -> Plan {
    let homes: Vec<Cells> = (0..size.cells() - 1).map(|cell| 1 << cell).collect();
    Plan::new(size, homes.chunks(tiles).map(|run| run.iter().sum()).collect())
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * (from as u64 - taken) / (taken + 1))
}
