//! The solvers.
//!
//! [`Solver`] is the entry point. For each board, [`attempt`] divides the budget between
//! [`optimal`], which proves a solution shortest, and [`anytime`], which finds a short one quickly.

mod analyse;
pub(super) mod anytime;
mod attempt;
mod batch;
mod bound;
mod depths;
pub(super) mod optimal;
mod solver;

pub(crate) use attempt::SolveMode;
pub(crate) use batch::BatchAnswer;
pub(crate) use bound::lower_bound;
pub(crate) use depths::depths;
pub use solver::Solver;
