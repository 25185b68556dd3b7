//! `edit`.

use std::path::Path;

use super::args::{PictureArgs, WindowArgs};
use super::output::Status;
use super::play;
use super::progress::Progress;
use crate::terminal::files::open_to_edit;
use crate::tui::Opening;

pub(super) fn run(pack: Option<&Path>, window: &WindowArgs) -> anyhow::Result<Status> {
    play::open(&PictureArgs::default(), window, |_| {
        let _progress = Progress::labelled(None, "Checking the pack");
        Ok(Opening::Editor(pack.map(open_to_edit).transpose()?))
    })
}
