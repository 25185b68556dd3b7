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
pub(super) mod tests;
mod tier;

pub(super) use iteration::Crew;
pub(super) use memory::return_freed_memory;
pub(super) use plan::SMALL_CELLS;
pub(super) use prover::{Company, Proof, Prover, affordable};
pub(super) use shelf::Shelf;
