//! The cells that a pattern's tiles cover, and where that leaves the gap.

use super::order::Shift;
use crate::Size;
use crate::slide::board::SMALL_CELLS;

/// A set of cells, one bit each.
pub type CellSet = u32;

/// The most cells on a board that has tables.
pub const MAX_CELLS: usize = 25;

/// The bits that hold the region of one cell in [`Regions`].
const REGION_BITS: usize = 4;

/// The length of the two arrays that rank a set of cells.
const HALF_SETS: usize = 1 << split(MAX_CELLS);

/// The cells that a pattern's tiles cover, and the connected region of free cells that holds the
/// gap. Moves of other tiles are not counted, so the gap's cell within its region does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub covered: CellSet,
    pub region: CellSet,
}

/// One move of one of the pattern's tiles.
#[derive(Clone, Copy, Debug)]
pub struct PatternMove {
    pub covered: CellSet,
    pub gap: usize,
    pub shift: Shift,
}

/// A board's geometry, on sets of cells.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub size: Size,
    all: CellSet,
    first_column: CellSet,
    /// The black cells of a chessboard.
    black: CellSet,
}

impl Geometry {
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
    pub fn parity(self, covered: CellSet) -> usize {
        (covered & self.black).count_ones() as usize % 2
    }

    /// The cells next to any of `cells`.
    fn neighbours(self, cells: CellSet) -> CellSet {
        let across = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (across | cells << self.size.width | cells >> self.size.width) & self.all
    }

    pub fn placement(self, covered: CellSet, gap: usize) -> Placement {
        let mut region = 1 << gap;
        loop {
            let grown = region | self.neighbours(region) & !covered;
            if grown == region {
                return Placement { covered, region };
            }
            region = grown;
        }
    }

    fn placements(self, covered: CellSet) -> impl Iterator<Item = Placement> {
        let mut free = self.all & !covered;
        std::iter::from_fn(move || {
            let placement = self.placement(covered, set_bits(free).next()?);
            free &= !placement.region;
            Some(placement)
        })
    }

    pub fn slides(
        self,
        Placement { covered, region }: Placement,
    ) -> impl Iterator<Item = PatternMove> {
        let place =
            |covered: CellSet, cell: usize| (covered & ((1 << cell) - 1)).count_ones() as u8;
        set_bits(self.neighbours(region) & covered).flat_map(move |from| {
            set_bits(self.neighbours(1 << from) & region).map(move |to| {
                let after = covered ^ 1 << from ^ 1 << to;
                let shift = Shift { from: place(covered, from), to: place(after, to) };
                PatternMove { covered: after, gap: from, shift }
            })
        })
    }
}

/// The indices of the bits that are set, lowest first.
#[inline]
pub fn set_bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut cells = set.into();
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Numbers every placement of some count of tiles, those of even parity first.
pub struct Numbering {
    pub geometry: Geometry,
    pub tiles: usize,
    /// How many placements have each parity.
    pub counts: [usize; 2],
    /// A set of cells is ranked by adding a value for its bits below `split` to one for the rest.
    low: Box<[u16; HALF_SETS]>,
    high: Box<[u32; HALF_SETS]>,
    /// By rank.
    entries: Vec<Regions>,
}

/// The slices of a [`Numbering`], borrowed directly so that a look-up follows fewer pointers.
#[derive(Clone, Copy)]
pub struct NumberingRef<'a> {
    low: &'a [u16; HALF_SETS],
    high: &'a [u32; HALF_SETS],
    entries: &'a [Regions],
}

impl<'a> NumberingRef<'a> {
    /// `cells` is the board's number of cells, or any number that is equally above or not above
    /// [`SMALL_CELLS`]. A constant makes this faster.
    #[inline(always)]
    pub fn regions(self, cells: usize, covered: CellSet) -> &'a Regions {
        let (covered, split) = (covered as usize, split(cells));
        let rank =
            self.high[(covered >> split) % HALF_SETS] + u32::from(self.low[covered % (1 << split)]);
        &self.entries[rank as usize]
    }
}

/// The placements of one set of cells: four bits for each cell's region, and above them the first
/// region's number.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Regions([u8; 16]);

impl Regions {
    pub const NONE: Self = Self([0; 16]);

    #[inline(always)]
    pub fn number(&self, gap: usize) -> usize {
        let region = self.0[gap / 2 % 16] >> (gap % 2 * REGION_BITS);
        let first = (u128::from_le_bytes(self.0) >> NUMBER_SHIFT) as usize;
        first + usize::from(region) % (1 << REGION_BITS)
    }
}

/// The bit at which a set of cells is split in two for ranking.
const fn split(cells: usize) -> usize {
    if cells <= SMALL_CELLS { SMALL_CELLS / 2 } else { MAX_CELLS.div_ceil(2) }
}

/// Where the first region's number starts in [`Regions`].
const NUMBER_SHIFT: usize = REGION_BITS * MAX_CELLS;

impl Numbering {
    pub fn new(size: Size, tiles: usize) -> Self {
        let geometry = Geometry::new(size);
        let split = split(size.cells());
        let mut low = Box::new([0; HALF_SETS]);
        let mut high = Box::new([0; HALF_SETS]);
        let mut entries = Vec::new();
        let mut counts = [0; 2];
        let mut run = None;
        for (rank, covered) in (0..).zip(subsets(geometry, tiles)) {
            let upper = covered as usize >> split;
            if run.replace(upper) != Some(upper) {
                high[upper] = rank;
            }
            low[covered as usize % (1 << split)] = (rank - high[upper]) as u16;

            let count = &mut counts[geometry.parity(covered)];
            let mut entry = (*count as u128) << NUMBER_SHIFT;
            for (index, placement) in (0..).zip(geometry.placements(covered)) {
                entry |= set_bits(placement.region)
                    .map(|cell| index << (REGION_BITS * cell))
                    .sum::<u128>();
                *count += 1;
            }
            entries.push(entry);
        }
        let after_evens = |(entry, covered): (&u128, CellSet)| {
            let evens = (geometry.parity(covered) * counts[0]) as u128;
            Regions((entry + (evens << NUMBER_SHIFT)).to_le_bytes())
        };
        let mut entries: Vec<_> =
            entries.iter().zip(subsets(geometry, tiles)).map(after_evens).collect();
        entries.shrink_to_fit();
        Self { geometry, tiles, counts, low, high, entries }
    }

    pub fn len(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.low[..]) + size_of_val(&self.high[..])
    }

    pub fn number(&self, covered: CellSet, gap: usize) -> usize {
        self.index().regions(self.geometry.size.cells(), covered).number(gap)
    }

    pub fn index(&self) -> NumberingRef<'_> {
        NumberingRef { low: &self.low, high: &self.high, entries: &self.entries }
    }

    /// Every placement, in the order of their numbers.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let Self { geometry, tiles, .. } = *self;
        let with_parity = move |parity| {
            subsets(geometry, tiles).filter(move |&cells| geometry.parity(cells) == parity)
        };
        (0..2).flat_map(with_parity).flat_map(move |covered| geometry.placements(covered))
    }
}

/// Every set of `count` cells, in rising order (Gosper's hack).
fn subsets(geometry: Geometry, count: usize) -> impl Iterator<Item = CellSet> {
    let next = |&cells: &CellSet| {
        let carried = cells + (cells & cells.wrapping_neg());
        Some(carried | (cells ^ carried) >> (cells.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |&cells| cells <= geometry.all)
}
