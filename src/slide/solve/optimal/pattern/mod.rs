//! Pattern databases: how many moves a few chosen tiles need to get home, from everywhere.
//!
//! An entry is a [placement] and an [order]. Each move of one of the pattern's tiles changes its
//! distance by exactly one, so storing bit 1 of the distance is enough to tell a rise from a fall.

mod build;
pub mod order;
mod placement;
mod shuffle;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::platform::{TableMemory, zeros};
pub use build::PlacementGraph;
use order::{BLOCK_BITS, Block};
use placement::NumberingRef;
pub use placement::{CellSet, Geometry, MAX_CELLS, Numbering, Placement, Regions, set_bits};

/// The database of one pattern.
pub struct Pdb {
    numbering: Arc<Numbering>,
    /// The cells where the pattern's tiles belong.
    goal: CellSet,
    /// The bits for each placement.
    stride: usize,
    bits: TableMemory,
}

impl Pdb {
    /// The size of a table. Building it takes as much again.
    pub fn bytes(numbering: &Numbering) -> usize {
        numbering.len() * order::blocks(numbering.tiles) * size_of::<Block>()
    }

    /// The table whose distances are to `goal`. `None` if told to stop, or out of memory.
    pub fn build(
        numbering: &Arc<Numbering>,
        graph: &PlacementGraph,
        goal: Placement,
        threads: usize,
        stop: &(impl Fn() -> bool + Sync + ?Sized),
    ) -> Option<Self> {
        let mut bits = zeros(Self::bytes(numbering))?;
        let mut reached = zeros(bits.len())?;
        let start = numbering.number(goal.covered, goal.region.trailing_zeros() as usize);
        graph.fill(start, bits.as_chunks_mut().0, reached.as_chunks_mut().0, threads, stop)?;
        let stride = order::blocks(numbering.tiles) * BLOCK_BITS;
        Some(Self { numbering: Arc::clone(numbering), goal: goal.covered, stride, bits })
    }

    pub fn numbering(&self) -> &Arc<Numbering> {
        &self.numbering
    }

    pub fn reader(&self) -> PdbReader<'_> {
        PdbReader { index: self.numbering.index(), stride: self.stride, bits: &self.bits }
    }

    /// An entry's full distance, found by following moves that lower it until the goal. The entry
    /// must come from a solvable board.
    pub fn distance(&self, mut covered: CellSet, mut gap: usize, order: &[u8]) -> u32 {
        let geometry = self.numbering.geometry;
        let bit = |covered, gap, order: &[u8]| {
            let index = self.numbering.number(covered, gap) * self.stride + order::rank(order);
            self.bits[index / 8] >> (index % 8) & 1 != 0
        };
        let mut order = order.to_vec();
        let mut next = order.clone();
        let mut steps = 0;
        loop {
            // Counting down flips bit 1 from an even number, and keeps it from an odd one.
            let even = geometry.parity(covered) == geometry.parity(self.goal);
            let below = bit(covered, gap, &order) != even;
            let nearer = geometry.slides(geometry.placement(covered, gap)).find(|slide| {
                next.copy_from_slice(&order);
                slide.shift.apply(&mut next);
                bit(slide.covered, slide.gap, &next) == below
            });
            let Some(slide) = nearer else { return steps };
            covered = slide.covered;
            gap = slide.gap;
            std::mem::swap(&mut order, &mut next);
            steps += 1;
        }
    }
}

/// A table's slices, borrowed directly so that the search's inner loop follows fewer pointers.
#[derive(Clone, Copy)]
pub struct PdbReader<'a> {
    index: NumberingRef<'a>,
    stride: usize,
    bits: &'a [u8],
}

impl<'a> PdbReader<'a> {
    #[inline(always)]
    pub fn regions<const CELLS: usize>(&self, covered: CellSet) -> &'a Regions {
        self.index.regions(CELLS, covered)
    }

    /// The byte that holds an entry, and the entry's place in it.
    #[inline(always)]
    pub fn entry(&self, placement: usize, order: usize) -> (&'a u8, u8) {
        let index = placement * self.stride + order;
        (&self.bits[index / 8], index as u8 % 8)
    }
}
