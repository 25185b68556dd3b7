//! Commands, the keys that give them, and where each works.

mod key;
mod keymap;
mod press;
mod table;

pub(super) use key::Key;
pub(super) use keymap::Keymap;
pub(crate) use press::{KeyCode, KeyModifiers, KeyPress};
pub(crate) use table::Command;
pub(super) use table::{KeyRow, Scope};
