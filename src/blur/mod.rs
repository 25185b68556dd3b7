//! Blur: given the ink on a cloth and the number of drops, say where they fell.
//!
//! Each drop adds 1 to every cell that it covers, and comes in one of three [`DropSize`]s. It lies
//! wholly on the cloth, and several may fall on one spot.
//!
//! ```
//! use slideblur::blur::{self, Board, Outcome};
//! use slideblur::{Budget, Size};
//!
//! let densities = vec![
//!     0, 2, 1, 1,
//!     1, 2, 2, 1,
//!     0, 2, 1, 1,
//! ];
//! let board = Board::new(Size::new(4, 3), 2, densities)?;
//! let Outcome::Solved(mut drops) = blur::solve(&board, &Budget::unlimited()) else {
//!     panic!("this board has a solution");
//! };
//! blur::check(&board, &drops)?;
//!
//! drops.sort();
//! let answer: Vec<String> = drops.iter().map(ToString::to_string).collect();
//! assert_eq!(answer, ["1 1 1", "2 1 2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod candidates;
mod check;
mod correction;
mod generate;
mod hint;
mod ink_drop;
mod lessons;
mod level;
mod multiset;
mod read;
mod reason;
mod solve;
mod stain;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError};
pub(crate) use board::{DEFAULT_SIZE, MAX_DROPS, SIDES};

pub use check::{Fault, check};
pub(crate) use correction::{Correction, NoAnswer};
pub use generate::{GenerateError, Generated, Variant, generate};
pub(crate) use hint::{Advice, Hint, Link, Verdict, complete, hint, judge, links, next_technique};
pub use ink_drop::{DropSize, InkDrop};
pub(crate) use lessons::{LESSONS, lesson_for};
pub use level::{Level, ParseLevelError};
pub(crate) use multiset::{difference, piles};
pub(crate) use read::{
    Boards, ReadOptions, match_answers, read_answers, read_json_answer, read_level,
};
pub(crate) use reason::{Explanation, Part, Step, Technique, count_wrong, explain};
pub(crate) use solve::other_solution;
pub use solve::{Count, Impossible, Outcome, count_solutions, solve};
pub(crate) use stain::{fitting, paint};
