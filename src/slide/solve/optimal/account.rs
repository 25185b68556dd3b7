//! When the next tables are worth building. Everything is counted in nodes of search.

/// The work done with one level of tables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    pub nodes: u64,
    pub boards: u64,
}

impl Account {
    /// The work in sight: the next iteration, and the boards that wait.
    pub fn ahead(self, next_iteration: u64, waiting: usize) -> u64 {
        // A few boards take most of the time, so the mean of the first few is not to be trusted.
        const DOUBT: u64 = 8;
        let mean = self.nodes / (self.boards + DOUBT);
        next_iteration.saturating_add(mean.saturating_mul(waiting as u64))
    }

    /// Whether tables that take `cost` to build have been earned. Past work counts in part, as a
    /// sign of more to come: it is all there is to go on when boards arrive one at a time.
    pub fn earns(self, ahead: u64, cost: u64) -> bool {
        ahead.saturating_add(self.nodes / 2) >= cost + cost / 4
    }
}
