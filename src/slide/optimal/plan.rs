//! Which tables each shape gets, from the cheapest to the strongest.

use super::pattern::{Cells, MAX_CELLS, order};
use crate::Size;

/// About how fast one thread searches. It turns a time into nodes, the unit of all costs here.
pub const NODES_PER_SECOND: f64 = 25e6;

/// The most cells of a small board, which is proven as a matter of course.
pub const SMALL_CELLS: usize = 16;

/// The most patterns on a small board, and on any other.
pub const SMALL_PATTERNS: usize = 4;
pub const MAX_PATTERNS: usize = 6;

/// No table of more words would fit in any solver's memory.
const MAX_WORDS: u64 = 25_000_000;

/// Ladders that measured better than [`runs`]. A letter on each tile's home names its pattern.
const CHOSEN: &[&[&str]] = &[
    &["aabb/aabb/accb/ccc", "accc/aabb/aabb/abb", "aaaa/aaac/bbbb/bbb", "aaaa/aaaa/bbbb/bbb"],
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
            4 * choose(size.cells(), tiles) * (order::words(tiles) as u64 + 10)
        };
        // Whatever the tables, a thread is started and the move pruner is made.
        let cost = 20_000 + patterns.iter().map(cost).sum::<u64>();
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

    /// The length of the move sequences that are checked for duplicates. The pruner's cost grows
    /// fast with it, and is kept to a small part of the tables'.
    pub fn pruning_depth(&self) -> usize {
        match self.cost {
            ..1_000_000 => 6,
            1_000_000..10_000_000 => 8,
            _ => 12,
        }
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
        let fits =
            |&tiles: &usize| choose(size.cells(), tiles) * order::words(tiles) as u64 <= MAX_WORDS;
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
