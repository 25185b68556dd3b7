//! The multi-tile metric: tables of colourings, and the search trees.
//!
//! One move slides tiles of several patterns, so the values of pattern databases cannot be added.
//! Instead each table sees every tile, but only as one of four colours, and the search takes the
//! highest value. `docs/inside/slide-solvers.md` explains the design.

mod build;
mod colour_tree;
mod colouring;
mod crossing_tree;
mod entry;
mod numbering;
mod shuffle;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use colour_tree::ColourTree;
use colouring::Colouring;
pub use colouring::{ColourPlan, levels};
pub use crossing_tree::CrossingTree;
use numbering::SequenceNumbering;

use super::memory::{BuildLimits, Lease};
use crate::platform::TableMemory;

/// For each sequence of colours and row of the gap, the fewest moves to the goal if the next is
/// sideways, as an [`entry`]. A sideways move changes neither, so the gap's column is left out.
pub struct ColourTable {
    colouring: Colouring,
    numbering: Arc<SequenceNumbering>,
    distances: TableMemory,
}

/// The built tables of a [`ColourPlan`].
pub struct ColourSet {
    tables: Vec<ColourTable>,
    /// As [`ColourPlan::look_ups`].
    look_ups: [Vec<usize>; 2],
    _lease: Lease,
}

impl ColourSet {
    /// `None` if told to stop, or out of memory.
    pub fn build(plan: &ColourPlan, limits: BuildLimits) -> Option<Self> {
        let bytes = |colouring: &Colouring| colouring.entries() + SequenceNumbering::MAX_BYTES;
        let kept: usize = plan.colourings.iter().map(bytes).sum();
        let scratch = plan.colourings.iter().map(build::scratch_bytes).max()?;
        let mut lease = (limits.lease)(kept + scratch, 0)?;

        let mut tables: Vec<ColourTable> = Vec::new();
        for colouring in &plan.colourings {
            // Sharing a numbering leaves more of the processor's cache for the tables.
            let counts = colouring.counts();
            let numbering = match tables.iter().find(|table| table.colouring.counts() == counts) {
                Some(table) => Arc::clone(&table.numbering),
                None => Arc::new(SequenceNumbering::new(counts)),
            };
            let distances = build::distances(colouring, &numbering, limits.threads, limits.stop)?;
            tables.push(ColourTable { colouring: colouring.clone(), numbering, distances });
        }
        Some(Self { tables, look_ups: plan.look_ups.clone(), _lease: lease.split_off(kept) })
    }
}
