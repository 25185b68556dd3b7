//! Decides when the next level of tables is worth building. All costs are in nodes of search.

/// Roughly how many times fewer nodes a search takes with the next level of tables.
pub const LEVEL_GAIN: u64 = 5;

/// The search done with one level of tables, which counts towards building the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct PastSearch {
    pub nodes: u64,
    pub boards: u64,
}

impl PastSearch {
    /// The nodes expected of the next iteration and of the `waiting` boards.
    pub fn upcoming_nodes(self, next_iteration: u64, waiting: usize) -> u64 {
        let mean = self.nodes / self.boards.max(1);
        next_iteration.saturating_add(mean.saturating_mul(waiting as u64))
    }

    /// Whether tables that take `cost` to build are worth it, with a margin of a quarter. Half of
    /// the past work counts as work to come, since it is the only evidence when boards arrive one
    /// at a time.
    pub fn justifies(self, upcoming: u64, cost: u64) -> bool {
        upcoming.saturating_add(self.nodes / 2) >= cost + cost / 4
    }
}
