//! The tables that together estimate a board's distance from the goal.

use std::sync::Arc;

use super::memory::{BuildLimits, Lease};
use super::partition::Partition;
use super::pattern::{Numbering, Pdb, Placement, PlacementGraph};
use super::pruner::Pruner;
use super::view::PartitionView;

/// A table, and its share of the memory.
pub struct LeasedPdb {
    pub pdb: Pdb,
    goal: Placement,
    lease: Lease,
}

/// The built tables of a [`Partition`].
pub struct PdbSet {
    /// One for each of the partition's goals.
    pub tables: Vec<Arc<LeasedPdb>>,
    /// Each gives an estimate.
    pub views: Vec<PartitionView>,
    pub pruner: Pruner,
}

impl PdbSet {
    /// Builds the tables that are not among `tables`. `None` if told to stop, or out of memory.
    pub fn build(
        partition: &Partition,
        mut tables: Vec<Arc<LeasedPdb>>,
        limits: BuildLimits,
    ) -> Option<Self> {
        tables.retain(|table| partition.goals.contains(&table.goal));
        let held: usize = tables.iter().map(|table| table.lease.bytes()).sum();
        let mut goals = partition.goals.clone();
        goals.retain(|&goal| tables.iter().all(|table| table.goal != goal));

        // Build the largest first, so that their scratch space coexists with the fewest finished
        // tables.
        let tiles = |goal: &Placement| goal.covered.count_ones() as usize;
        goals.sort_by_key(|goal| std::cmp::Reverse(tiles(goal)));
        // Sharing a numbering leaves more of the processor's cache for the tables.
        let numbering = |tiles: usize| {
            let known =
                tables.iter().map(|table| table.pdb.numbering()).find(|known| known.tiles == tiles);
            known.cloned().unwrap_or_else(|| Arc::new(Numbering::new(partition.size, tiles)))
        };
        let groups: Vec<_> = goals
            .chunk_by(|a, b| tiles(a) == tiles(b))
            .map(|goals| (numbering(tiles(&goals[0])), goals))
            .collect();

        let mut kept = held + groups.iter().map(|(numbering, _)| numbering.bytes()).sum::<usize>();
        let mut peak = kept + partition.pruner_paths() * Pruner::BYTES_PER_PATH;
        for (numbering, goals) in &groups {
            kept += goals.len() * Pdb::bytes(numbering);
            peak = peak.max(kept + Pdb::bytes(numbering) + PlacementGraph::bytes(numbering));
        }
        let mut lease = (limits.lease)(peak, held)?;

        let pruner = Pruner::new(partition.size, partition.pruner_paths());
        for (numbering, goals) in &groups {
            let graph = PlacementGraph::new(numbering, limits.stop)?;
            for &goal in *goals {
                let pdb = Pdb::build(numbering, &graph, goal, limits.threads, limits.stop)?;
                let lease =
                    lease.split_off(Pdb::bytes(numbering) + numbering.bytes() / goals.len());
                tables.push(Arc::new(LeasedPdb { pdb, goal, lease }));
            }
        }
        tables.sort_by_key(|table| partition.goals.iter().position(|&goal| goal == table.goal));
        let views =
            partition.views.iter().map(|plan| PartitionView::new(partition, plan)).collect();
        Some(Self { tables, views, pruner })
    }
}
