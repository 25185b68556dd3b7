//! Two puzzles and their solvers: [`slide`], the sliding-tile puzzle at any size, and [`blur`],
//! where drops of ink are worked out from the stain that they left.

#[cfg(doctest)]
#[doc = include_str!("../docs/solvers.md")]
struct ManualExamples;

pub mod blur;
mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod rng;
mod search;
mod size;
pub mod slide;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tui;

pub use cli::run;
pub use search::{Budget, Monitor};
pub use size::{ParseSizeError, Size};
pub use text::ReadError;
