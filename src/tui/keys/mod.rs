//! Commands, the keys that give them, and where each works.

mod key;
mod keymap;
mod table;

pub(super) use key::Key;
pub(super) use keymap::Keymap;
pub(super) use table::{Command, Scope};
