//! How each shape's tiles are coloured, at each level from the cheapest to the strongest.

use super::numbering::{COLOUR_BITS, COLOURS, ColourCounts, Sequence};
use super::shuffle::WORD_ORDERS;
use crate::Size;
use crate::slide::board::SMALL_CELLS;
use crate::slide::solve::optimal::partition::{index_in, make_way};
use crate::slide::symmetry::Symmetry;
use crate::slide::{Axis, Board};

/// The most tables that are looked up after a move.
pub const MAX_LOOK_UPS: usize = 4;

/// The cost of building a table, in nodes: one for this many entries, and this much for each plane.
const ENTRIES_PER_NODE: usize = 3;
const PLANE_COST: usize = 200;

/// The cost of starting a thread and making the numberings, in nodes.
const FIXED_COST: u64 = 100_000;

/// The levels of 4×4. The letter on a cell is the colour of the tile that belongs there. Colourings
/// that are unlike each other prune far more than strong ones that are alike. A table is quickest to
/// build, and in least memory, if two of its colours have nearly [`WORD_ORDERS`] orders.
const LEVELS_4X4: &[&[&str]] = &[
    &["aabb/aabb/ccbb/cdb", "aaaa/bbbb/bbbc/cdd"],
    &["aabb/aabb/ccbb/cdd", "aaaa/bbbb/bbbc/cdd", "abbc/abbc/abbd/abd", "aaab/cbbb/cdbb/ccb"],
    &["aabb/aabb/ccdc/dcd", "aaaa/bbbb/cccc/ddd", "aaaa/bccd/bccd/bbd", "aaab/ccbb/ccdb/cdd"],
];

/// A colour for each tile, on a board whose moves are vertical.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring {
    pub size: Size,
    pub gap_home: usize,
    /// By tile, from tile 1.
    colours: Vec<usize>,
}

impl Colouring {
    /// From a colour for each cell but the last. The colours are renamed so that a table's words are as full as
    /// they can be.
    pub fn new(size: Size, gap_home: usize, cell_colours: &[usize]) -> Self {
        let mut colours = vec![0; size.cells()];
        for (cell, &colour) in cell_colours.iter().enumerate() {
            colours[make_way(size, cell, gap_home)] = colour;
        }
        colours.remove(gap_home);
        let mut by_count: [usize; COLOURS] = std::array::from_fn(|colour| colour);
        by_count.sort_by_key(|&colour| colours.iter().filter(|&&other| other == colour).count());
        let renamed = |order: [usize; COLOURS]| {
            let name =
                |&colour: &usize| order.iter().take_while(|&&n| by_count[n] != colour).count();
            Self { size, gap_home, colours: colours.iter().map(name).collect() }
        };
        let pairings =
            [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
        let fitting =
            pairings.map(renamed).into_iter().filter(|c| c.counts().orders(1) <= WORD_ORDERS);
        fitting
            .max_by_key(|c| c.counts().orders(1))
            .expect("the two rarest colours have at most 7 tiles")
    }

    pub fn counts(&self) -> ColourCounts {
        ColourCounts(std::array::from_fn(|colour| {
            self.colours.iter().filter(|&&other| other == colour).count()
        }))
    }

    pub fn entries(&self) -> usize {
        self.size.height * self.counts().sequences()
    }

    pub fn sequence(&self, board: &Board) -> Sequence {
        let tiles = board.tiles().iter().filter(|&&tile| tile != 0);
        pack(tiles.map(|&tile| self.colours[usize::from(tile) - 1]))
    }

    pub fn goal_sequence(&self) -> Sequence {
        pack(self.colours.iter().copied())
    }
}

fn pack(colours: impl DoubleEndedIterator<Item = usize>) -> Sequence {
    colours.rfold(0, |sequence, colour| sequence << COLOUR_BITS | colour as Sequence)
}

/// The tables of one level.
pub struct ColourPlan {
    pub colourings: Vec<Colouring>,
    /// By axis: the colourings that are looked up after a move along it, in order. For horizontal
    /// moves, the board is transposed.
    pub look_ups: [Vec<usize>; 2],
}

impl ColourPlan {
    /// `layouts` gives the colour of each cell in each table, for a board of the size passed.
    fn new(size: Size, gap_home: usize, layouts: impl Fn(Size) -> Vec<Vec<usize>>) -> Self {
        let mut colourings = Vec::new();
        let look_ups = Axis::BOTH.map(|axis| {
            let symmetry = Symmetry::making_vertical(axis);
            let (seen_size, seen_home) = (symmetry.size(size), symmetry.cell(size, gap_home));
            let index = |layout: Vec<usize>| {
                index_in(&mut colourings, Colouring::new(seen_size, seen_home, &layout))
            };
            layouts(seen_size).into_iter().map(index).collect()
        });
        Self { colourings, look_ups }
    }

    /// About how long the tables take to build, in nodes.
    pub fn cost(&self) -> u64 {
        let cost = |colouring: &Colouring| {
            let planes = colouring.size.height * colouring.counts().planes();
            (colouring.entries() / ENTRIES_PER_NODE + planes * PLANE_COST) as u64
        };
        FIXED_COST + self.colourings.iter().map(cost).sum::<u64>()
    }
}

/// The plan of each level. Each is stronger and costs more than the last.
pub fn levels(size: Size, gap_home: usize) -> Vec<ColourPlan> {
    if size == Size::new(4, 4) {
        let cell_colours = |layout: &&str| {
            let letters = layout.bytes().filter(u8::is_ascii_lowercase);
            letters.map(|letter| usize::from(letter - b'a')).collect()
        };
        let plan = |layouts: &&[&str]| {
            ColourPlan::new(size, gap_home, |_| layouts.iter().map(cell_colours).collect())
        };
        LEVELS_4X4.iter().map(plan).collect()
    } else if size.cells() <= SMALL_CELLS {
        vec![ColourPlan::new(size, gap_home, quarters)]
    } else {
        Vec::new()
    }
}

/// Unlike colourings for any shape. Each sorts the cells in its own way, and cuts them in four.
fn quarters(size: Size) -> Vec<Vec<usize>> {
    let layout = |key: &dyn Fn(usize) -> (usize, usize)| {
        let mut cells: Vec<usize> = (0..size.cells() - 1).collect();
        cells.sort_by_key(|&cell| key(cell));
        let mut colours = vec![0; cells.len()];
        for (place, cell) in cells.into_iter().enumerate() {
            colours[cell] = place * COLOURS / size.cells();
        }
        colours
    };
    let quadrants = layout(&|cell| (2 * cell / size.cells(), cell % size.width));
    let rows = layout(&|cell| (0, cell));
    vec![quadrants, rows]
}
