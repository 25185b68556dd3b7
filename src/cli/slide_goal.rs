//! `--goal`, for `slide solve` and `slide review`.

use anyhow::Context;

use super::input::Input;
use crate::Size;
pub(super) use crate::api::goal::{GoalFlag, explain};
use crate::slide::Goal;

impl GoalFlag {
    /// `next`, a goal's name, a board, or a file that holds a board.
    pub(super) fn parse(text: Option<&str>, size: Option<Size>) -> anyhow::Result<Self> {
        let Some(text) = text else { return Ok(Self::Absent) };
        let read = || Input::argument(text)?.slide_board(size).map(Goal::Board).map(Self::Fixed);
        match Self::named(text) {
            Ok(Some(flag)) => Ok(flag),
            Ok(None) => read().context("--goal"),
            // A file's name may be a word.
            Err(unknown) => read().map_err(|_| unknown.into()),
        }
    }
}
