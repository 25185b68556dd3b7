//! What the solvers keep from one job to the next.

use crate::slide;

pub(crate) struct Solvers {
    /// It holds the tables.
    pub slide: slide::Solver,
}

impl Default for Solvers {
    fn default() -> Self {
        Self { slide: slide::Solver::for_game() }
    }
}
