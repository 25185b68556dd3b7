//! A game in progress, for either puzzle. Nothing here reads a clock, starts a thread or touches
//! a file.

mod cloth;
mod job;
mod origin;
mod plan;
mod playback;
mod puzzle;
mod recipe;
mod records;
mod session;
mod table;

pub(crate) use cloth::{Cloth, Stroke};
pub(crate) use job::{Job, Report, Task, Work, Workshop};
pub(crate) use origin::{Origin, PackFile, Source};
pub(crate) use plan::Plan;
pub(crate) use playback::Playback;
pub(crate) use puzzle::{AnyBoard, Kind, Puzzle};
pub(crate) use recipe::{Deal, Recipe, random_seed};
pub(crate) use records::{Average, Ending, Records, Standing, Summary, clock_text};
pub(crate) use session::{Help, Par, Revision, SavedGame, Session, Tally};
pub(crate) use table::Table;
