//! Two puzzles and their solvers: [`slide`], the sliding-tile puzzle at any size, and [`blur`],
//! where drops of ink are worked out from the stain that they left.
//!
//! The game and the command line are behind the default feature `app`. With
//! `default-features = false`, a program gets only the boards, solvers and generators.

// Hints, lessons and readers of batches live beside the rules, and only the game calls them.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../docs/inside/library.md")]
struct ManualExamples;

mod api;
pub mod blur;
#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "game")]
mod coach;
#[cfg(any(all(test, feature = "app"), feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod jobs;
mod platform;
mod rng;
mod search;
mod simd;
mod size;
pub mod slide;
#[cfg(feature = "game")]
mod store;
#[cfg(feature = "app")]
mod terminal;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "game")]
mod tui;

#[cfg(feature = "packages")]
#[doc(hidden)]
pub use api::packages;
#[cfg(feature = "app")]
pub use cli::run;
pub use search::{Budget, Monitor};
pub use size::{ParseSizeError, Size};
pub use text::ReadError;
