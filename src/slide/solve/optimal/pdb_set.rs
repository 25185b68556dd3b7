//! The tables that together estimate a board's distance from the goal.

use std::sync::Arc;

use super::memory::Lease;
use super::partition::Partition;
use super::pattern::{Numbering, Pdb, Placement, PlacementGraph};
use super::pruner::Pruner;
use super::view::View;

/// The built tables of a [`Partition`].
pub struct PdbSet {
    pub tables: Vec<Pdb>,
    /// Each gives an estimate.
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
        let tiles = |goal: &Placement| goal.covered.count_ones() as usize;
        let mut goals = partition.goals.clone();
        goals.sort_by_key(|goal| std::cmp::Reverse(tiles(goal)));
        let groups: Vec<_> = goals
            .chunk_by(|a, b| tiles(a) == tiles(b))
            .map(|goals| (Arc::new(Numbering::new(partition.size, tiles(&goals[0]))), goals))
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
                tables.push((goal, Pdb::build(numbering, &graph, goal, threads, stop)?));
            }
        }
        lease.shrink_to(kept);

        tables.sort_by_key(|&(goal, _)| partition.goals.iter().position(|&other| other == goal));
        let tables = tables.into_iter().map(|(_, table)| table).collect();
        let views = partition.views.iter().map(|plan| View::new(partition, plan)).collect();
        Some(Self { tables, views, pruner, _lease: lease })
    }
}
