//! Proven shortest solutions: IDA* over pattern databases that are built in memory when needed.
//!
//! `docs/pattern-databases.md` explains the design.

mod account;
mod guided;
mod iteration;
mod memory;
mod pattern;
mod plain;
mod plan;
mod prover;
mod pruner;
mod shelf;
#[cfg(test)]
pub mod tests;
mod threads;
mod tier;
mod view;

pub use prover::{Company, Proof, Prover, affordable};
pub use shelf::Shelf;
pub use threads::Crew;
