//! The tables that together estimate a board's distance from the goal.

use std::sync::Arc;

use super::memory::Lease;
use super::partition::Partition;
use super::pattern::{Numbering, Pdb, PlacementGraph};
use super::pruner::Pruner;
use super::view::View;

/// The built tables of a [`Partition`].
pub struct PdbSet {
    pub tables: Vec<Pdb>,
    /// Each gives an estimate. The second is the board mirrored, if it is square.
    pub views: Vec<View>,
    pub pruner: Pruner,
    _lease: Lease,
}

impl PdbSet {
    /// `None` if told to stop, or out of memory. `lease` is called with the most memory that the
    /// build will use.
    pub fn build(
        partition: &Partition,
        lease: impl FnOnce(usize) -> Option<Lease>,
        threads: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        // Build the largest first, so that their scratch space coexists with the fewest finished
        // tables.
        let mut patterns = partition.patterns.clone();
        patterns.sort_by_key(|cells| std::cmp::Reverse(cells.count_ones()));
        let groups: Vec<_> = patterns
            .chunk_by(|a, b| a.count_ones() == b.count_ones())
            .map(|goals| {
                (Arc::new(Numbering::new(partition.size, goals[0].count_ones() as _)), goals)
            })
            .collect();

        let mut kept: usize = groups.iter().map(|(numbering, _)| numbering.bytes()).sum();
        let mut peak = kept + partition.pruner_paths() * Pruner::BYTES_PER_PATH;
        for (numbering, goals) in &groups {
            kept += goals.len() * Pdb::bytes(numbering);
            peak = peak.max(kept + Pdb::bytes(numbering) + PlacementGraph::bytes(numbering));
        }
        let mut lease = lease(peak)?;

        let pruner = Pruner::new(partition.size, partition.pruner_paths());
        let mut tables = Vec::new();
        for (numbering, goals) in &groups {
            let graph = PlacementGraph::new(numbering, stop)?;
            for &goal in *goals {
                tables.push(Pdb::build(numbering, &graph, goal, threads, stop)?);
            }
        }
        lease.shrink_to(kept);

        let mut views = vec![View::new(partition.size, &patterns, false)];
        if partition.size.width == partition.size.height {
            views.push(View::new(partition.size, &patterns, true));
        }
        Some(Self { tables, views, pruner, _lease: lease })
    }
}
