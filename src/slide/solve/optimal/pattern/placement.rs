//! The cells that a pattern's tiles cover, and where that leaves the gap.

use super::order::Shift;
use crate::Size;

/// A set of cells, one bit each.
pub type Cells = u32;

/// The most cells on a board that has tables.
pub const MAX_CELLS: usize = 25;

/// The cells that a pattern's tiles cover, and the connected region of free cells that holds the
/// gap. Other tiles move for nothing, so the gap is as good as anywhere in its region.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub covered: Cells,
    pub region: Cells,
}

/// One move of one of the pattern's tiles.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub covered: Cells,
    pub gap: usize,
    pub shift: Shift,
}

/// A board's geometry, on sets of cells.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    all: Cells,
    first_column: Cells,
    /// The black cells of a chessboard.
    black: Cells,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let cells = |keep: fn((usize, usize)) -> bool| {
            (0..size.cells()).filter(|&cell| keep(size.xy(cell))).map(|cell| 1 << cell).sum()
        };
        Self {
            size,
            all: cells(|_| true),
            first_column: cells(|(x, _)| x == 0),
            black: cells(|(x, y)| (x + y) % 2 == 0),
        }
    }

    /// 0 or 1. Every slide changes it.
    pub fn parity(self, covered: Cells) -> usize {
        (covered & self.black).count_ones() as usize % 2
    }

    fn beside(self, cells: Cells) -> Cells {
        let across = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (across | cells << self.size.width | cells >> self.size.width) & self.all
    }

    pub fn placement(self, covered: Cells, gap: usize) -> Placement {
        let mut region = 1 << gap;
        loop {
            let grown = region | self.beside(region) & !covered;
            if grown == region {
                return Placement { covered, region };
            }
            region = grown;
        }
    }

    fn placements(self, covered: Cells) -> impl Iterator<Item = Placement> {
        let mut free = self.all & !covered;
        std::iter::from_fn(move || {
            let placement = self.placement(covered, members(free).next()?);
            free &= !placement.region;
            Some(placement)
        })
    }

    pub fn slides(self, Placement { covered, region }: Placement) -> impl Iterator<Item = Slide> {
        let place = |covered: Cells, cell: usize| (covered & ((1 << cell) - 1)).count_ones() as u8;
        members(self.beside(region) & covered).flat_map(move |from| {
            members(self.beside(1 << from) & region).map(move |to| {
                let after = covered ^ 1 << from ^ 1 << to;
                let shift = Shift { from: place(covered, from), to: place(after, to) };
                Slide { covered: after, gap: from, shift }
            })
        })
    }
}

/// The places of the bits that are set.
#[inline]
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut cells = set.into();
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Numbers every placement of some count of tiles, those of even parity first.
pub struct Numbering {
    pub grid: Grid,
    pub tiles: usize,
    /// How many placements have each parity.
    pub counts: [usize; 2],
    /// A set of cells is ranked by adding a value for its bits below `split` to one for the rest.
    low: Vec<u32>,
    high: Vec<u32>,
    /// By rank.
    entries: Vec<Regions>,
}

/// What it takes to number a placement, one pointer nearer.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    low: &'a [u32],
    high: &'a [u32],
    entries: &'a [Regions],
}

impl<'a> Index<'a> {
    /// `cells` is the board's, or any constant on the same side of 16, which makes it faster.
    #[inline(always)]
    pub fn regions(self, cells: usize, covered: Cells) -> &'a Regions {
        let (covered, split) = (covered as usize, split(cells));
        let rank = self.high[covered >> split] + self.low[covered % (1 << split)];
        &self.entries[rank as usize]
    }
}

/// The placements of one set of cells: four bits for each cell's region, and above them the first
/// region's number.
#[derive(Clone, Copy)]
pub struct Regions(u128);

impl Regions {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn number(self, cells: usize, gap: usize) -> usize {
        let region =
            if cells <= 16 { self.0 as u64 >> (4 * gap) } else { (self.0 >> (4 * gap)) as u64 };
        (self.0 >> NUMBER_SHIFT) as usize + region as usize % 16
    }
}

const fn split(cells: usize) -> usize {
    if cells <= 16 { 8 } else { MAX_CELLS.div_ceil(2) }
}

const NUMBER_SHIFT: usize = 4 * MAX_CELLS;

impl Numbering {
    pub fn new(size: Size, tiles: usize) -> Self {
        let grid = Grid::new(size);
        let split = split(size.cells());
        let mut low = vec![0; 1 << split];
        let mut high = vec![0; 1 << split];
        let mut entries = Vec::new();
        let mut counts = [0; 2];
        let mut run = None;
        for (rank, covered) in (0..).zip(subsets(grid, tiles)) {
            let upper = covered as usize >> split;
            if run.replace(upper) != Some(upper) {
                high[upper] = rank;
            }
            low[covered as usize % (1 << split)] = rank - high[upper];

            let count = &mut counts[grid.parity(covered)];
            let mut entry = (*count as u128) << NUMBER_SHIFT;
            for (index, placement) in (0..).zip(grid.placements(covered)) {
                entry |= members(placement.region).map(|cell| index << (4 * cell)).sum::<u128>();
                *count += 1;
            }
            entries.push(Regions(entry));
        }
        for (entry, covered) in entries.iter_mut().zip(subsets(grid, tiles)) {
            entry.0 += ((grid.parity(covered) * counts[0]) as u128) << NUMBER_SHIFT;
        }
        entries.shrink_to_fit();
        Self { grid, tiles, counts, low, high, entries }
    }

    pub fn len(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.low[..]) + size_of_val(&self.high[..])
    }

    pub fn number(&self, covered: Cells, gap: usize) -> usize {
        let cells = self.grid.size.cells();
        self.index().regions(cells, covered).number(cells, gap)
    }

    pub fn index(&self) -> Index<'_> {
        Index { low: &self.low, high: &self.high, entries: &self.entries }
    }

    /// Every placement, in the order of their numbers.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let Self { grid, tiles, .. } = *self;
        let with_parity =
            move |parity| subsets(grid, tiles).filter(move |&cells| grid.parity(cells) == parity);
        (0..2).flat_map(with_parity).flat_map(move |covered| grid.placements(covered))
    }
}

/// Every set of `count` cells, in rising order (Gosper's hack).
fn subsets(grid: Grid, count: usize) -> impl Iterator<Item = Cells> {
    let next = |&cells: &Cells| {
        let carried = cells + (cells & cells.wrapping_neg());
        Some(carried | (cells ^ carried) >> (cells.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(move |&cells| cells <= grid.all)
}
