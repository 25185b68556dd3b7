//! A board part-way through being solved: the ink left, and the drops that may still lie on it.
//!
//! At most 27 drops cover a cell: 5 small, 9 medium and 13 large. Each cell keeps one bit for each,
//! so "which drops cover this cell and miss its neighbour" is one AND.

use std::ops::Range;

use super::{Board, DropSize, InkDrop};
use crate::Size;

/// The first of each size's bits in a cell's mask.
const FIRST_BIT: [usize; 3] = [0, 5, 14];
const BITS: usize = 27;

/// A cell's index. The cloth has a clean margin, so that every cell has four neighbours.
pub(super) type Cell = usize;

/// A place where drops of one size may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub centre: Cell,
    pub size: DropSize,
}

/// Some drops on one spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pile {
    pub spot: Spot,
    pub copies: u32,
}

/// The ink that some drops must account for: a cell's, or what it has more than a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Need {
    pub cell: Cell,
    /// The lighter neighbour, which the drops must miss.
    pub lighter: Option<Cell>,
    pub ink: u32,
    /// The open spots that would help, as bits of the cell's mask.
    pub helpers: u32,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Placed(Pile),
    Closed(Spot),
}

#[derive(Clone, Debug)]
pub(super) struct Cloth {
    size: Size,
    stride: usize,
    ink: Vec<u32>,
    /// For each cell, the spots over it that are open: they fit, and are not ruled out.
    open: Vec<u32>,
    drops_left: u32,
    total_ink: u64,
    /// For each bit, the spot's size and the way from its centre to the cell.
    bits: [(DropSize, isize); BITS],
    /// The way to each neighbour, and the bits of the spots that miss it.
    sides: [(isize, u32); 4],
    trail: Vec<Change>,
}

impl Cloth {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let stride = size.width + 2;
        let way = |(dx, dy): (isize, isize)| dy * stride as isize + dx;
        let mut bits = [(DropSize::Small, 0); BITS];
        let mut sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|side| (way(side), 0));
        for shape in DropSize::ALL {
            for (bit, &offset) in bits_of(shape).zip(shape.offsets()) {
                bits[bit] = (shape, way(offset));
            }
            let ways = &bits[bits_of(shape)];
            for (side, misses) in &mut sides {
                for (bit, &(_, to_cell)) in bits_of(shape).zip(ways) {
                    *misses |= u32::from(!ways.contains(&(shape, to_cell + *side))) << bit;
                }
            }
        }

        let mut ink = vec![0; stride * (size.height + 2)];
        for (y, row) in board.densities().chunks(size.width).enumerate() {
            ink[(y + 1) * stride + 1..][..size.width].copy_from_slice(row);
        }
        let mut cloth = Self {
            size,
            stride,
            open: vec![0; ink.len()],
            total_ink: ink.iter().copied().map(u64::from).sum(),
            ink,
            drops_left: board.drops(),
            bits,
            sides,
            trail: Vec::new(),
        };
        for centre in cloth.cells() {
            // Each shape holds the one before it, so the first that does not fit is the last to try.
            for size in DropSize::ALL {
                if !cloth.fits(Spot { centre, size }) {
                    break;
                }
                cloth.toggle(Spot { centre, size });
            }
        }
        cloth
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell in reading order, with some of the margin.
    pub fn cells(&self) -> Range<Cell> {
        self.stride + 1..self.ink.len() - self.stride - 1
    }

    pub fn cell(&self, x: usize, y: usize) -> Cell {
        (y + 1) * self.stride + x + 1
    }

    pub fn xy(&self, cell: Cell) -> (usize, usize) {
        (cell % self.stride - 1, cell / self.stride - 1)
    }

    pub fn spot(&self, drop: InkDrop) -> Spot {
        Spot { centre: self.cell(drop.x, drop.y), size: drop.size }
    }

    pub fn drop_at(&self, spot: Spot) -> InkDrop {
        let (x, y) = self.xy(spot.centre);
        InkDrop { x, y, size: spot.size }
    }

    pub fn drops_in(&self, pile: Pile) -> impl Iterator<Item = InkDrop> + use<> {
        std::iter::repeat_n(self.drop_at(pile.spot), pile.copies as usize)
    }

    pub fn ink(&self, cell: Cell) -> u32 {
        self.ink[cell]
    }

    pub fn total_ink(&self) -> u64 {
        self.total_ink
    }

    pub fn drops_left(&self) -> u32 {
        self.drops_left
    }

    /// With every drop small, the ink left over, in fours: a medium drop takes one, a large two.
    /// `None` if the drops left cannot make the ink left.
    pub fn surplus(&self) -> Option<u64> {
        let drops = u64::from(self.drops_left);
        let extra = self.total_ink.checked_sub(5 * drops)?;
        (extra % 4 == 0 && extra <= 8 * drops).then_some(extra / 4)
    }

    pub fn footprint(&self, spot: Spot) -> impl Iterator<Item = Cell> + Clone {
        let ways = self.bits[bits_of(spot.size)].iter();
        ways.map(move |&(_, way)| spot.centre.wrapping_add_signed(way))
    }

    /// A spot's cells, and for each whether the spot misses each of its [`Self::neighbours`].
    pub fn outline(&self, spot: Spot) -> impl Iterator<Item = (Cell, [bool; 4])> {
        let misses = |bit: usize| self.sides.map(|(_, misses)| misses >> bit & 1 == 1);
        self.footprint(spot).zip(bits_of(spot.size).map(misses))
    }

    pub fn covers(&self, spot: Spot, cell: Cell) -> bool {
        self.footprint(spot).any(|covered| covered == cell)
    }

    /// Whether there is ink under all of a spot. It looks from the centre outward, so the margin
    /// stops it before it can leave the cloth.
    fn fits(&self, spot: Spot) -> bool {
        self.footprint(spot).all(|cell| self.ink[cell] > 0)
    }

    /// How many drops the ink under an open spot allows.
    pub fn room(&self, spot: Spot) -> u32 {
        self.footprint(spot).map(|cell| self.ink[cell]).min().unwrap_or(0)
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.open[spot.centre] >> FIRST_BIT[spot.size as usize] & 1 == 1
    }

    /// The open spots, in reading order of their centres.
    pub fn open_spots(&self) -> impl Iterator<Item = Spot> {
        const CENTRES: u32 = 1 << FIRST_BIT[0] | 1 << FIRST_BIT[1] | 1 << FIRST_BIT[2];
        self.cells().flat_map(|cell| self.spots(cell, self.open[cell] & CENTRES))
    }

    /// The open spots that cover a cell.
    pub fn over(&self, cell: Cell) -> impl Iterator<Item = Spot> {
        self.spots(cell, self.open[cell])
    }

    /// The open spots that would help to meet a need.
    pub fn helpers(&self, need: Need) -> impl Iterator<Item = Spot> {
        self.spots(need.cell, need.helpers)
    }

    /// Whether a spot that fits and would help to meet a need has been ruled out.
    pub fn lost_a_helper(&self, need: Need) -> bool {
        let closed = !self.open[need.cell] & ((1 << BITS) - 1);
        self.spots(need.cell, closed).any(|spot| {
            spot.centre < self.ink.len()
                && self.fits(spot)
                && need.lighter.is_none_or(|lighter| !self.covers(spot, lighter))
        })
    }

    fn spots(&self, cell: Cell, mut mask: u32) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let &(size, way) = self.bits.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(Spot { centre: cell.wrapping_add_signed(-way), size })
        })
    }

    /// The cells to the right, to the left, below and above.
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.sides.map(|(way, _)| cell.wrapping_add_signed(way))
    }

    /// The cells two steps down each diagonal. Past a side they fall in the margin.
    pub fn slanting_down(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let below = cell + 2 * self.stride;
        [below - 2, below + 2].into_iter().filter(|&cell| cell < self.ink.len())
    }

    /// A cell's own ink, if it has any left.
    pub fn own_need(&self, cell: Cell) -> Option<Need> {
        let ink = self.ink[cell];
        (ink > 0).then(|| Need { cell, lighter: None, ink, helpers: self.open[cell] })
    }

    /// What a cell has more than each lighter neighbour. A clean neighbour would tell nothing new.
    pub fn edge_needs(&self, cell: Cell) -> impl Iterator<Item = Need> {
        let ink = self.ink[cell];
        self.sides.iter().filter_map(move |&(way, misses)| {
            let lighter = cell.wrapping_add_signed(way);
            (1..ink).contains(&self.ink[lighter]).then(|| Need {
                cell,
                lighter: Some(lighter),
                ink: ink - self.ink[lighter],
                helpers: self.open[cell] & misses,
            })
        })
    }

    pub fn needs(&self, cell: Cell) -> impl Iterator<Item = Need> {
        self.own_need(cell).into_iter().chain(self.edge_needs(cell))
    }

    /// The drops that a need forces, if only one spot can meet it.
    pub fn forced(&self, need: Need) -> Option<Pile> {
        if !need.helpers.is_power_of_two() {
            return None;
        }
        Some(Pile { spot: self.helpers(need).next()?, copies: need.ink })
    }

    /// Lays down drops, or says that they cannot lie there and changes nothing.
    #[must_use]
    pub fn place(&mut self, pile: Pile) -> bool {
        let Pile { spot, copies } = pile;
        if !self.is_open(spot) || copies > self.room(spot).min(self.drops_left) {
            return false;
        }
        self.trail.push(Change::Placed(pile));
        self.drops_left -= copies;
        for bit in bits_of(spot.size) {
            let cell = spot.centre.wrapping_add_signed(self.bits[bit].1);
            self.ink[cell] -= copies;
            self.total_ink -= u64::from(copies);
            while self.ink[cell] == 0 {
                let Some(spot) = self.over(cell).next() else { break };
                self.close(spot);
            }
        }
        true
    }

    /// Rules out any further drop on an open spot.
    pub fn close(&mut self, spot: Spot) {
        debug_assert!(self.is_open(spot));
        self.trail.push(Change::Closed(spot));
        self.toggle(spot);
    }

    fn toggle(&mut self, spot: Spot) {
        for bit in bits_of(spot.size) {
            self.open[spot.centre.wrapping_add_signed(self.bits[bit].1)] ^= 1 << bit;
        }
    }

    /// A point that [`Self::undo`] can return to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for index in (mark..self.trail.len()).rev() {
            match self.trail[index] {
                Change::Closed(spot) => self.toggle(spot),
                Change::Placed(Pile { spot, copies }) => {
                    self.drops_left += copies;
                    for &(_, way) in &self.bits[bits_of(spot.size)] {
                        self.ink[spot.centre.wrapping_add_signed(way)] += copies;
                        self.total_ink += u64::from(copies);
                    }
                }
            }
        }
        self.trail.truncate(mark);
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        self.trail.iter().filter_map(|change| match change {
            Change::Placed(pile) => Some(*pile),
            Change::Closed(_) => None,
        })
    }

    /// The drops laid down so far, in order.
    pub fn placed(&self) -> Vec<InkDrop> {
        self.piles().flat_map(|pile| self.drops_in(pile)).collect()
    }

    pub fn placed_on(&self, spot: Spot) -> u32 {
        self.piles().filter(|pile| pile.spot == spot).map(|pile| pile.copies).sum()
    }

    /// A rectangle that holds every cell whose needs have changed since `mark`.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for change in &self.trail[mark..] {
            let (spot, reach) = match *change {
                Change::Placed(pile) => (pile.spot, pile.spot.size.radius() + 1),
                Change::Closed(spot) => (spot, spot.size.radius()),
            };
            let (x, y) = self.xy(spot.centre);
            (left, right) = (left.min(x.saturating_sub(reach)), right.max(x + reach + 1));
            (top, bottom) = (top.min(y.saturating_sub(reach)), bottom.max(y + reach + 1));
        }
        let (stride, right) = (self.stride, right.min(self.size.width));
        (top..bottom.min(self.size.height))
            .flat_map(move |y| (y + 1) * stride + left + 1..(y + 1) * stride + right + 1)
    }
}

fn bits_of(size: DropSize) -> Range<usize> {
    let first = FIRST_BIT[size as usize];
    first..first + size.offsets().len()
}
