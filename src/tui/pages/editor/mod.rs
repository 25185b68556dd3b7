//! The editor's pages.

mod board;
mod pack;
mod prompt;

pub(crate) use board::{EditorPage, ask_to_add};
pub(crate) use pack::PackPage;
