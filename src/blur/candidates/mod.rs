//! A board part-way through being solved: the ink left, and the drops that may still lie on it.
//!
//! At most 27 drops cover a cell: 5 small, 9 medium and 13 large. Each cell keeps one bit for each,
//! so "which drops cover this cell and miss its neighbour" is one AND.

mod need;

use std::ops::Range;

pub(super) use need::Need;

use super::{Board, DropSize, InkDrop, MAX_DROPS};
use crate::Size;

/// The first of each size's bits in a cell's mask.
const FIRST_BIT: [usize; 3] = [0, 5, 14];
/// The bits in a cell's mask.
const BITS: usize = 27;
/// The ink that stands in for a faded cell's. No number of drops can use it up, so a faded cell
/// stops no drop, and is never the lighter of two cells.
const FADED_INK: u32 = u32::MAX;

/// A cell's index. The cloth has a clean margin, so that every cell has four neighbours.
pub(super) type Cell = usize;

/// A state that [`Candidates::undo`] can return to.
pub(super) type Checkpoint = usize;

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

#[derive(Clone, Copy, Debug)]
enum Change {
    Placed(Pile),
    RuledOut(Spot),
}

/// The ink left and the open spots, with undo. The solver and the reasoner both work on this.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    size: Size,
    stride: usize,
    ink: Vec<u32>,
    /// For each cell, the spots over it that are open: they fit, and are not ruled out.
    open: Vec<u32>,
    drops_left: u32,
    /// The ink left in the cells that can be read.
    total_ink: u64,
    has_faded_cells: bool,
    /// For each bit, the spot's size and the index step from its centre to the cell.
    bit_spots: [(DropSize, isize); BITS],
    /// The index step to each neighbour, and the bits of the spots that miss it.
    directions: [(isize, u32); 4],
    /// Every change so far, for undoing.
    trail: Vec<Change>,
}

impl Candidates {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let stride = size.width + 2;
        let step = |(dx, dy): (isize, isize)| dy * stride as isize + dx;
        let mut bit_spots = [(DropSize::Small, 0); BITS];
        let mut directions =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|direction| (step(direction), 0));
        for shape in DropSize::ALL {
            for (bit, &offset) in bits_of(shape).zip(shape.offsets()) {
                bit_spots[bit] = (shape, step(offset));
            }
            let steps = &bit_spots[bits_of(shape)];
            for (direction, misses) in &mut directions {
                for (bit, &(_, to_cell)) in bits_of(shape).zip(steps) {
                    *misses |= u32::from(!steps.contains(&(shape, to_cell + *direction))) << bit;
                }
            }
        }

        let mut ink = vec![0; stride * (size.height + 2)];
        for y in 0..size.height {
            for x in 0..size.width {
                ink[(y + 1) * stride + x + 1] = board.density(size.cell(x, y)).unwrap_or(0);
            }
        }
        let total_ink = ink.iter().copied().map(u64::from).sum();
        if board.is_faded() {
            for (x, y) in (0..size.cells())
                .filter(|&cell| board.density(cell).is_none())
                .map(|cell| size.xy(cell))
            {
                ink[(y + 1) * stride + x + 1] = FADED_INK;
            }
        }
        let mut candidates = Self {
            size,
            stride,
            open: vec![0; ink.len()],
            total_ink,
            has_faded_cells: board.is_faded(),
            ink,
            drops_left: board.drops(),
            bit_spots,
            directions,
            trail: Vec::new(),
        };
        for centre in candidates.cells() {
            // Each shape holds the one before it, so the first that does not fit is the last to
            // try.
            for size in DropSize::ALL {
                if !candidates.fits(Spot { centre, size }) {
                    break;
                }
                candidates.toggle(Spot { centre, size });
            }
        }
        candidates
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell in reading order, with some of the margin.
    pub fn cells(&self) -> Range<Cell> {
        self.stride + 1..self.ink.len() - self.stride - 1
    }

    /// The cells where ink can be seen.
    pub fn inked_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_inked(cell))
    }

    pub fn is_inked(&self, cell: Cell) -> bool {
        (1..=MAX_DROPS).contains(&self.ink[cell])
    }

    pub fn is_faded(&self, cell: Cell) -> bool {
        self.ink[cell] > MAX_DROPS
    }

    pub fn has_faded_cells(&self) -> bool {
        self.has_faded_cells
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

    /// The ink left. A faded cell has more than any other.
    pub fn ink(&self, cell: Cell) -> u32 {
        self.ink[cell]
    }

    pub fn total_ink(&self) -> u64 {
        self.total_ink
    }

    pub fn drops_left(&self) -> u32 {
        self.drops_left
    }

    /// The sum of [`DropSize::surplus`] over the drops left, which the ink left determines. `None`
    /// if they cannot make that much ink, or some of it cannot be seen.
    pub fn surplus(&self) -> Option<u64> {
        if self.has_faded_cells {
            return None;
        }
        let drops = u64::from(self.drops_left);
        let extra = self.total_ink.checked_sub(drops * DropSize::Small.area() as u64)?;
        let growth = DropSize::GROWTH as u64;
        let surplus = extra / growth;
        (extra % growth == 0 && surplus <= drops * DropSize::Large.surplus()).then_some(surplus)
    }

    /// Whether the drops left could make the ink left, going by its total.
    pub fn is_total_possible(&self) -> bool {
        if self.has_faded_cells {
            self.total_ink <= u64::from(self.drops_left) * DropSize::Large.area() as u64
        } else {
            self.surplus().is_some()
        }
    }

    pub fn footprint(&self, spot: Spot) -> impl Iterator<Item = Cell> + Clone {
        let steps = self.bit_spots[bits_of(spot.size)].iter();
        steps.map(move |&(_, step)| spot.centre.wrapping_add_signed(step))
    }

    /// A spot's cells, and for each whether the spot misses each of its [`Self::neighbours`].
    pub fn outline(&self, spot: Spot) -> impl Iterator<Item = (Cell, [bool; 4])> {
        let misses = |bit: usize| self.directions.map(|(_, misses)| misses >> bit & 1 == 1);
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
    pub fn capacity(&self, spot: Spot) -> u32 {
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
    pub fn spots_over(&self, cell: Cell) -> impl Iterator<Item = Spot> {
        self.spots(cell, self.open[cell])
    }

    /// The spots that fit over a cell, but have been ruled out.
    pub fn ruled_out_over(&self, cell: Cell) -> Vec<Spot> {
        let closed = self.spots(cell, !self.open[cell] & ((1 << BITS) - 1));
        closed.filter(|&spot| spot.centre < self.ink.len() && self.fits(spot)).collect()
    }

    fn spots(&self, cell: Cell, mut mask: u32) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let &(size, step) = self.bit_spots.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(Spot { centre: cell.wrapping_add_signed(-step), size })
        })
    }

    /// The cells to the right, to the left, below and above.
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.directions.map(|(step, _)| cell.wrapping_add_signed(step))
    }

    /// The cells two steps down each diagonal. Past a side they fall in the margin.
    pub fn diagonals_below(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let below = cell + 2 * self.stride;
        [below - 2, below + 2].into_iter().filter(|&cell| cell < self.ink.len())
    }

    /// Lays down drops, or says that they cannot lie there and changes nothing.
    #[must_use]
    pub fn place(&mut self, pile: Pile) -> bool {
        let Pile { spot, copies } = pile;
        if !self.is_open(spot) || copies > self.capacity(spot).min(self.drops_left) {
            return false;
        }
        self.trail.push(Change::Placed(pile));
        self.drops_left -= copies;
        for bit in bits_of(spot.size) {
            let cell = spot.centre.wrapping_add_signed(self.bit_spots[bit].1);
            self.ink[cell] -= copies;
            self.total_ink -= if self.is_faded(cell) { 0 } else { u64::from(copies) };
            while self.ink[cell] == 0 {
                let Some(spot) = self.spots_over(cell).next() else { break };
                self.rule_out(spot);
            }
        }
        true
    }

    /// Rules out any further drop on an open spot.
    pub fn rule_out(&mut self, spot: Spot) {
        debug_assert!(self.is_open(spot));
        self.trail.push(Change::RuledOut(spot));
        self.toggle(spot);
    }

    /// Rules out the spots of these drops, where they are open.
    pub fn rule_out_drops(&mut self, drops: &[InkDrop]) {
        for &drop in drops {
            if drop.lies_on(self.size) && self.is_open(self.spot(drop)) {
                self.rule_out(self.spot(drop));
            }
        }
    }

    fn toggle(&mut self, spot: Spot) {
        for bit in bits_of(spot.size) {
            self.open[spot.centre.wrapping_add_signed(self.bit_spots[bit].1)] ^= 1 << bit;
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        self.trail.len()
    }

    pub fn undo(&mut self, checkpoint: Checkpoint) {
        for index in (checkpoint..self.trail.len()).rev() {
            match self.trail[index] {
                Change::RuledOut(spot) => self.toggle(spot),
                Change::Placed(Pile { spot, copies }) => {
                    self.drops_left += copies;
                    for &(_, step) in &self.bit_spots[bits_of(spot.size)] {
                        let cell = spot.centre.wrapping_add_signed(step);
                        self.ink[cell] += copies;
                        self.total_ink += if self.is_faded(cell) { 0 } else { u64::from(copies) };
                    }
                }
            }
        }
        self.trail.truncate(checkpoint);
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        self.trail.iter().filter_map(|change| match change {
            Change::Placed(pile) => Some(*pile),
            Change::RuledOut(_) => None,
        })
    }

    /// The drops laid down so far, in order.
    pub fn placed(&self) -> Vec<InkDrop> {
        self.piles().flat_map(|pile| self.drops_in(pile)).collect()
    }

    pub fn placed_on(&self, spot: Spot) -> u32 {
        self.piles().filter(|pile| pile.spot == spot).map(|pile| pile.copies).sum()
    }

    /// A rectangle that holds every cell whose needs have changed since `checkpoint`.
    pub fn changed_since(
        &self,
        checkpoint: Checkpoint,
    ) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for change in &self.trail[checkpoint..] {
            let (spot, reach) = match *change {
                Change::Placed(pile) => (pile.spot, pile.spot.size.radius() + 1),
                Change::RuledOut(spot) => (spot, spot.size.radius()),
            };
            let (x, y) = self.xy(spot.centre);
            left = left.min(x.saturating_sub(reach));
            right = right.max(x + reach + 1);
            top = top.min(y.saturating_sub(reach));
            bottom = bottom.max(y + reach + 1);
        }
        let stride = self.stride;
        let right = right.min(self.size.width);
        (top..bottom.min(self.size.height))
            .flat_map(move |y| (y + 1) * stride + left + 1..(y + 1) * stride + right + 1)
    }
}

fn bits_of(size: DropSize) -> Range<usize> {
    let first = FIRST_BIT[size as usize];
    first..first + size.area()
}
