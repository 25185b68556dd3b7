//! The solvers.
//!
//! [`Solver`] is the entry point. For each board, [`attempt`] divides the budget between
//! [`optimal`], which proves a solution shortest, and [`anytime`], which finds a short one quickly.

mod all;
mod analyse;
pub(super) mod anytime;
mod attempt;
mod batch;
mod bound;
mod corner_goal;
mod crossings;
mod depths;
pub(super) mod optimal;
mod options;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use batch::BatchAnswer;
pub(crate) use bound::lower_bound;
pub(crate) use depths::depths;
pub use options::SolveOptions;
pub use solver::Solver;
