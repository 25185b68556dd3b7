//! The parts of the game's state that outlast screens and pages. Only the `App` changes them.

mod appearance;
mod clock;
mod editing;
mod messages;
mod next_step;
mod packs;
mod presence;
mod records_cache;
mod start;

pub(super) use appearance::Appearance;
pub(super) use clock::Clock;
pub(super) use editing::{Editing, EditorIntent, PackStep};
pub(super) use messages::Messages;
pub(super) use next_step::NextStep;
pub(super) use packs::Packs;
pub(super) use presence::Presence;
pub(super) use records_cache::{RecordsCache, Win};
pub(super) use start::Start;
