//! Pattern databases: how many moves a few chosen tiles need to get home, from everywhere.
//!
//! An entry is a [placement] and an [order]. Each move of one of the pattern's tiles changes its
//! distance by exactly one, so a single bit, bit 1 of the distance, tells up from down.

mod flood;
pub mod order;
mod placement;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use memmap2::MmapMut;

pub use flood::Graph;
use order::{WORD_BITS, WORD_BYTES};
pub use placement::{Cells, MAX_CELLS, Numbering};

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
        numbering.len() * order::words(numbering.tiles) * WORD_BYTES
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
        graph.flood(start, &mut bits, &mut reached, threads, stop)?;
        let stride = order::words(numbering.tiles) * WORD_BITS;
        Some(Self { numbering: Arc::clone(numbering), goal, stride, bits })
    }

    /// The byte that holds an entry, and the entry's bit in it.
    #[inline]
    pub fn entry(&self, covered: Cells, gap: usize, order: usize) -> (&u8, u8) {
        let index = self.numbering.number(covered, gap) * self.stride + order;
        (&self.bits[index / 8], 1 << (index % 8))
    }

    /// An entry's whole distance, found by walking downhill. It must be from a solvable board.
    pub fn distance(&self, mut covered: Cells, mut gap: usize, order: &[u8]) -> u32 {
        let grid = self.numbering.grid;
        let bit = |covered, gap, order: &[u8]| {
            let (byte, bit) = self.entry(covered, gap, order::rank(order));
            byte & bit != 0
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

/// Memory straight from the system, which may refuse it, and takes it back as soon as it is dropped.
fn zeros(bytes: usize) -> Option<MmapMut> {
    // Look-ups are scattered, so huge pages save many misses. They are only a wish.
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = if bytes > HUGE_PAGE / 4 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
    let memory = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}
