//! Proven shortest solutions: IDA* over pattern databases (PDBs, or tables), which are built in
//! memory when a search needs them.
//!
//! `docs/inside/slide-solvers.md` explains the design.

mod build_policy;
mod cache;
mod iteration;
mod level;
mod manhattan_tree;
mod memory;
mod multi;
mod partition;
mod pattern;
mod pdb_set;
mod pdb_tree;
mod prover;
mod pruner;
#[cfg(test)]
pub mod tests;
mod threads;
mod view;

pub use cache::PdbCache;
pub use level::Shape;
pub use prover::{BatchContext, Proof, Prover, affordable_nodes};
pub use threads::IdleThreads;
