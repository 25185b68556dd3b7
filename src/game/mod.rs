//! Games in progress, for either puzzle. Nothing here reads a clock, starts a thread or touches a
//! file.

mod any_board;
pub(crate) mod blur;
pub(crate) mod editor;
mod entry;
mod fields;
mod game_info;
mod game_record;
mod games;
mod job;
mod mode;
mod origin;
mod puzzle;
mod recipe;
mod records;
mod replay;
mod session;
pub(crate) mod slide;
mod stack;
mod stars;
mod stats;

pub(crate) use any_board::{AnyBoard, PuzzleKind};
pub(crate) use blur::{BlurMove, BlurPosition};
pub(crate) use entry::Entry;
pub(crate) use game_info::{Assist, GameInfo, Par};
pub(crate) use game_record::{Ending, GameKey, GameRecord};
pub(crate) use games::Games;
pub(crate) use job::{Job, JobEvent, JobQueue, JobRequest, JobRunner, JobStatus, Task};
pub(crate) use mode::Mode;
pub(crate) use origin::{NewPuzzle, Origin, PackFile, Source};
pub(crate) use puzzle::Puzzle;
pub(crate) use recipe::Recipe;
pub(crate) use records::Records;
pub(crate) use replay::Replay;
pub(crate) use session::{Change, Revision, SavedGame, Session};
pub(crate) use stack::{SessionStack, Started, Undone};
pub(crate) use stars::StarLimits;
pub(crate) use stats::{AVERAGE_SIZES, Average, Bests, RecipeStats, clock_text};
