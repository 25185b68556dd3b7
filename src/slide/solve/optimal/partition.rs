//! How each shape's tiles are divided into patterns, at each level from the cheapest to the
//! strongest.
//!
//! To change a shape's levels, edit [`TUNED`], drawn no wider than high, and run `cargo test optimal`.
//! A level's build should fit in memory beside the level below, or searches lose their tables while it
//! runs. Then compare the nodes that `cargo bench --bench optimal` prints: partitions with the same
//! pattern sizes can differ several times over, and compact patterns do best.
//!
//! Seven-tile patterns are not used on 5×5: 2 GB of them left only 12% fewer nodes.

use super::pattern::{CellSet, Geometry, MAX_CELLS, Placement, order, set_bits};
use crate::Size;
use crate::slide::board::SMALL_CELLS;
use crate::slide::symmetry::Symmetry;

/// The most patterns on a small board, and on any other.
pub const SMALL_PATTERNS: usize = 3;
pub const MAX_PATTERNS: usize = 6;

/// The most patterns in each layout of a level that has several.
pub const SEVERAL_LAYOUTS_PATTERNS: usize = 4;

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
/// tile's home names its pattern. A level may have several layouts, and one that starts with `+`
/// also has those of the level before. The first seven of 5×5 are Clausecker's.
const TUNED: &[&[&str]] = &[
    &["aa/aa/ab/bb/bb/cc/cc/c", "aa/aa/aa/ac/bb/bb/bb/b"],
    &["aaa/baa/bbb/bcc/cc", "aaa/aaa/bbb/cbb/cb", "aaa/aaa/abb/bbb/bb"],
    &["accc/aacc/aabb/bbb", "cccb/aabb/aabb/aab", "aaaa/aaac/bbbb/bbb", "aaaa/aaaa/bbbb/bbb"],
    &["aaaa/abbb/ccbb/ccdd/cdd", "aaaa/aaab/ccbb/ccbb/ccb"],
    &[
        "aabbb/aaabb/ccddd/cccdd/eeee",
        "aaabb/aaabb/ccdbb/ccddd/ccdd",
        "+aaabb/aaabb/ccbbd/ccddd/ccdd",
        "+aabcc/abbcc/abdcc/abddd/abdd aabcc/abbcc/abccd/abddd/abdd aaabb/aaabb/cccbb/cccdd/dddd \
         aaaaa/bbbba/ccbbd/ccddd/ccdd aaabb/accbb/accbb/accdd/dddd",
        "+aabbb/aaabb/acddb/ccddd/cccd abbcc/abbcc/abbcc/adddd/aadd aaaaa/baccc/bbccc/bbddd/bddd \
         aaabb/aaabb/cccbb/ccddd/cddd aaaab/aabbb/ccbdb/ccddd/ccdd aaaab/aabbb/ccdbb/ccddd/ccdd \
         aabbb/aaabb/ccabd/ccddd/ccdd aaaaa/baccc/bbccc/bdddd/bbdd aabbb/aaabb/ccadb/ccddd/ccdd",
    ],
];

/// The tables of one level, on a board that is no wider than high, and the ways to look them up.
#[derive(Clone, Debug)]
pub struct Partition {
    pub size: Size,
    pub gap_home: usize,
    /// The goal of each table. Views share a table where they can.
    pub goals: Vec<Placement>,
    pub views: Vec<ViewPlan>,
    /// About how long the tables take to build, in nodes.
    pub cost: u64,
}

/// A division of all the tiles into patterns.
#[derive(Clone, Debug)]
pub struct ViewPlan {
    /// Whether it sees the board mirrored in its diagonal.
    pub mirrored: bool,
    /// Each pattern, as an index into [`Partition::goals`].
    pub tables: Vec<usize>,
}

/// The homes of each pattern's tiles, when the gap's home is the last cell.
type Layout = Vec<CellSet>;

impl Partition {
    /// Each layout gives a view, and on a square board a mirrored one too.
    pub fn new(size: Size, gap_home: usize, layouts: &[Layout]) -> Self {
        let geometry = Geometry::new(size);
        let (mut goals, mut views) = (Vec::new(), Vec::new());
        for layout in layouts {
            for mirrored in [false, true].into_iter().filter(|m| !m || size.width == size.height) {
                let home =
                    if mirrored { Symmetry::TRANSPOSE.cell(size, gap_home) } else { gap_home };
                let table = |&cells: &CellSet| {
                    let covered = set_bits(cells).map(|cell| 1 << make_way(size, cell, home)).sum();
                    index_in(&mut goals, geometry.placement(covered, home))
                };
                views.push(ViewPlan { mirrored, tables: layout.iter().map(table).collect() });
            }
        }
        let cost = |goal: &Placement| {
            let tiles = goal.covered.count_ones() as usize;
            let per_block =
                if tiles == order::MAX_TILES { UNCACHED_BLOCK_COST } else { BLOCK_COST };
            per_block
                * binomial(size.cells(), tiles)
                * (order::blocks(tiles) as u64 + PLACEMENT_BLOCKS)
        };
        let cost = FIXED_COST + goals.iter().map(cost).sum::<u64>();
        Self { size, gap_home, goals, views, cost }
    }

    /// How many move sequences the pruner checks for duplicates.
    pub fn pruner_paths(&self) -> usize {
        (self.cost / COST_PER_PRUNER_PATH).clamp(MIN_PRUNER_PATHS, MAX_PRUNER_PATHS) as usize
    }
}

/// Layouts are drawn with the gap last. This is where the tile on `cell` goes when the gap slides left
/// and then up to `gap_home`, which keeps every pattern's size and most of its shape.
pub fn make_way(size: Size, cell: usize, gap_home: usize) -> usize {
    let ((x, y), (home_x, home_y)) = (size.xy(cell), size.xy(gap_home));
    if y == size.height - 1 && x >= home_x {
        cell + 1
    } else if x == home_x && y >= home_y {
        cell + size.width
    } else {
        cell
    }
}

/// From rows of letters, as in [`TUNED`].
pub fn parse_layout(text: &str) -> Layout {
    let mut patterns = vec![0; MAX_PATTERNS];
    for (cell, letter) in text.bytes().filter(u8::is_ascii_lowercase).enumerate() {
        patterns[usize::from(letter - b'a')] |= 1 << cell;
    }
    patterns.retain(|&cells| cells != 0);
    patterns
}

/// The partition of each level, for a size that is no wider than high. Each is stronger and costs
/// more than the last.
pub fn levels(size: Size, gap_home: usize) -> Vec<Partition> {
    if size.cells() > MAX_CELLS {
        return Vec::new();
    }
    let mut layouts = Vec::new();
    let partition = |level: &&str| {
        if !level.starts_with('+') {
            layouts.clear();
        }
        layouts.extend(level.split(' ').map(parse_layout));
        Partition::new(size, gap_home, &layouts)
    };
    let tuned = TUNED.iter().find(|levels| {
        levels[0].find('/') == Some(size.width) && levels[0].split('/').count() == size.height
    });
    tuned.map(|levels| levels.iter().map(partition).collect()).unwrap_or_else(|| {
        let most = if size.cells() <= SMALL_CELLS { SMALL_PATTERNS } else { MAX_PATTERNS };
        let fits = |&tiles: &usize| {
            binomial(size.cells(), tiles) * order::blocks(tiles) as u64 <= MAX_BLOCKS
        };
        let lengths =
            (MIN_TILES..=order::MAX_TILES).filter(|&tiles| tiles < size.cells()).filter(fits);
        let layouts = lengths.rev().map(|tiles| in_reading_order(size, tiles));
        let mut partitions: Vec<Partition> = layouts
            .filter(|layout| layout.len() <= most)
            .map(|layout| Partition::new(size, gap_home, &[layout]))
            .collect();
        // A level that costs over half as much as a stronger one is skipped.
        partitions.dedup_by(|weaker, stronger| 2 * weaker.cost > stronger.cost);
        partitions.reverse();
        partitions
    })
}

/// Patterns of `tiles` tiles in reading order, and one of those left over.
fn in_reading_order(size: Size, tiles: usize) -> Layout {
    let homes: Vec<CellSet> = (0..size.cells() - 1).map(|cell| 1 << cell).collect();
    homes.chunks(tiles).map(|run| run.iter().sum()).collect()
}

/// The index of `item` in `list`, to which it is added if it is new.
pub fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

pub fn binomial(from: usize, count: usize) -> u64 {
    (0..count as u64)
        .fold(1, |ways, taken| ways * (from as u64).saturating_sub(taken) / (taken + 1))
}
