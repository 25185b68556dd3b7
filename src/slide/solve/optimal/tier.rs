//! The tables that together estimate a board's distance, and how moves are looked up in them.

use std::sync::Arc;

use super::memory::Lease;
use super::pattern::{Graph, Numbering, Table};
use super::plan::Plan;
use super::pruner::Pruner;
use super::view::View;

/// The built tables of a [`Plan`].
pub struct Tier {
    pub tables: Vec<Table>,
    /// Each gives an estimate. The second is the board mirrored, if it is square.
    pub views: Vec<View>,
    pub pruner: Pruner,
    _lease: Lease,
}

impl Tier {
    /// `None` if told to stop, or if there is no memory. `lease` is asked for the peak.
    pub fn build(
        plan: &Plan,
        lease: impl FnOnce(usize) -> Option<Lease>,
        threads: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<Self> {
        // The largest go first, while there are fewest finished tables beside their scratch space.
        let mut patterns = plan.patterns.clone();
        patterns.sort_by_key(|cells| std::cmp::Reverse(cells.count_ones()));
        let groups: Vec<_> = patterns
            .chunk_by(|a, b| a.count_ones() == b.count_ones())
            .map(|goals| (Arc::new(Numbering::new(plan.size, goals[0].count_ones() as _)), goals))
            .collect();

        let mut kept: usize = groups.iter().map(|(numbering, _)| numbering.bytes()).sum();
        let mut peak = kept + plan.pruner_paths() * Pruner::BYTES_PER_PATH;
        for (numbering, goals) in &groups {
            kept += goals.len() * Table::bytes(numbering);
            peak = peak.max(kept + Table::bytes(numbering) + Graph::bytes(numbering));
        }
        let mut lease = lease(peak)?;

        let pruner = Pruner::new(plan.size, plan.pruner_paths());
        let mut tables = Vec::new();
        for (numbering, goals) in &groups {
            let graph = Graph::new(numbering, stop)?;
            for &goal in *goals {
                tables.push(Table::build(numbering, &graph, goal, threads, stop)?);
            }
        }
        lease.shrink_to(kept);

        let mut views = vec![View::new(plan.size, &patterns, false)];
        if plan.size.width == plan.size.height {
            views.push(View::new(plan.size, &patterns, true));
        }
        Some(Self { tables, views, pruner, _lease: lease })
    }
}
