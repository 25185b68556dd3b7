//! The multi-tile metric: tables of colourings, and the search trees.
//!
//! One move slides tiles of several patterns, so the values of pattern databases cannot be added.
//! Instead each table sees every tile, but only as one of four colours, and the search takes the
//! highest value. `docs/multi-tile.md` explains the design.

mod build;
mod colour_tree;
mod colouring;
mod crossing_tree;
mod numbering;
mod shuffle;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use colour_tree::ColourTree;
use colouring::Colouring;
pub use colouring::{ColourPlan, levels};
pub use crossing_tree::CrossingTree;
use memmap2::MmapMut;
use numbering::SequenceNumbering;

use super::memory::{BuildLimits, Lease};

/// For each sequence of colours and row of the gap, the fewest moves to the goal if the next is
/// sideways. A sideways move changes neither, so the gap's column is left out.
pub struct ColourTable {
    colouring: Colouring,
    numbering: Arc<SequenceNumbering>,
    distances: MmapMut,
    _lease: Lease,
}

/// The built tables of a [`ColourPlan`].
pub struct ColourSet {
    tables: Vec<Arc<ColourTable>>,
    /// As [`ColourPlan::look_ups`].
    look_ups: [Vec<usize>; 2],
}

impl ColourSet {
    /// The tables, for a stronger level to reuse.
    pub fn tables(&self) -> Vec<Arc<ColourTable>> {
        self.tables.clone()
    }

    /// Builds the tables that are not already `built`. `None` if told to stop, or out of memory.
    pub fn build(
        plan: &ColourPlan,
        mut built: Vec<Arc<ColourTable>>,
        limits: BuildLimits,
    ) -> Option<Self> {
        built.retain(|table| plan.colourings.contains(&table.colouring));
        let bytes = |colouring: &Colouring| colouring.entries() + SequenceNumbering::MAX_BYTES;
        let held: usize = built.iter().map(|table| bytes(&table.colouring)).sum();
        let kept: usize = plan.colourings.iter().map(bytes).sum();
        let scratch = plan.colourings.iter().map(build::scratch_bytes).max()?;
        let mut lease = (limits.lease)(kept + scratch, held)?;

        let mut tables = Vec::new();
        for colouring in &plan.colourings {
            if let Some(table) = built.iter().find(|table| table.colouring == *colouring) {
                tables.push(Arc::clone(table));
                continue;
            }
            // Sharing a numbering leaves more of the processor's cache for the tables.
            let counts = colouring.counts();
            let numbering = match built.iter().find(|table| table.colouring.counts() == counts) {
                Some(table) => Arc::clone(&table.numbering),
                None => Arc::new(SequenceNumbering::new(counts)),
            };
            let distances = build::distances(colouring, &numbering, limits.threads, limits.stop)?;
            let _lease = lease.split_off(bytes(colouring));
            let table = Arc::new(ColourTable {
                colouring: colouring.clone(),
                numbering,
                distances,
                _lease,
            });
            built.push(Arc::clone(&table));
            tables.push(table);
        }
        Some(Self { tables, look_ups: plan.look_ups.clone() })
    }
}
