//! Pattern databases: how many moves a few chosen tiles need to get home, from everywhere.
//!
//! An entry is a [placement] and an [order]. Each move of one of the pattern's tiles changes its
//! distance by exactly one, so a single bit, bit 1 of the distance, tells up from down.

mod flood;
pub mod order;
mod placement;
mod shuffle;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use memmap2::MmapMut;

use super::memory::zeros;
pub use flood::Graph;
use order::{BLOCK_BITS, Block};
use placement::Index;
pub use placement::{Cells, MAX_CELLS, Numbering, Regions, members};

/// The database of one pattern.
pub struct Table {
    numbering: Arc<Numbering>,
    /// The cells where the pattern's tiles belong.
    goal: Cells,
    /// The bits for each placement.
    stride: usize,
    bits: MmapMut,
}

impl Table {
    /// The size of a table. Building it takes as much again.
    pub fn bytes(numbering: &Numbering) -> usize {
        numbering.len() * order::blocks(numbering.tiles) * size_of::<Block>()
    }

    /// The table for the tiles that belong on `goal`. `None` if told to stop, or out of memory.
    pub fn build(
        numbering: &Arc<Numbering>,
        graph: &Graph,
        goal: Cells,
        threads: usize,
        stop: &(impl Fn() -> bool + Sync + ?Sized),
    ) -> Option<Self> {
        let mut bits = zeros(Self::bytes(numbering))?;
        let mut reached = zeros(bits.len())?;
        let start = numbering.number(goal, numbering.grid.size.cells() - 1);
        graph.flood(start, bits.as_chunks_mut().0, reached.as_chunks_mut().0, threads, stop)?;
        let stride = order::blocks(numbering.tiles) * BLOCK_BITS;
        Some(Self { numbering: Arc::clone(numbering), goal, stride, bits })
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { index: self.numbering.index(), stride: self.stride, bits: &self.bits }
    }

    /// An entry's whole distance, found by walking downhill. It must be from a solvable board.
    pub fn distance(&self, mut covered: Cells, mut gap: usize, order: &[u8]) -> u32 {
        let grid = self.numbering.grid;
        let bit = |covered, gap, order: &[u8]| {
            let index = self.numbering.number(covered, gap) * self.stride + order::rank(order);
            self.bits[index / 8] >> (index % 8) & 1 != 0
        };
        let mut order = order.to_vec();
        let mut next = order.clone();
        let mut steps = 0;
        loop {
            // Counting down flips bit 1 from an even number, and keeps it from an odd one.
            let even = grid.parity(covered) == grid.parity(self.goal);
            let below = bit(covered, gap, &order) != even;
            let downhill = grid.slides(grid.placement(covered, gap)).find(|slide| {
                next.copy_from_slice(&order);
                slide.shift.apply(&mut next);
                bit(slide.covered, slide.gap, &next) == below
            });
            let Some(slide) = downhill else { return steps };
            (covered, gap) = (slide.covered, slide.gap);
            std::mem::swap(&mut order, &mut next);
            steps += 1;
        }
    }
}

/// A table as the search's inner loop wants it, with no pointer to chase.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    index: Index<'a>,
    stride: usize,
    bits: &'a [u8],
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn regions<const CELLS: usize>(&self, covered: Cells) -> &'a Regions {
        self.index.regions(CELLS, covered)
    }

    /// The byte that holds an entry, and the entry's place in it.
    #[inline(always)]
    pub fn entry(&self, placement: usize, order: usize) -> (&'a u8, u8) {
        let index = placement * self.stride + order;
        (&self.bits[index / 8], index as u8 % 8)
    }
}
