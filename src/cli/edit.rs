//! `edit`.

use std::path::Path;

use super::args::{PictureArgs, WindowArgs};
use super::output::Status;
use super::play;
use super::progress::Progress;
use crate::store::PackDocument;
use crate::tui::Opening;

pub(super) fn run(pack: Option<&Path>, window: &WindowArgs) -> anyhow::Result<Status> {
    play::open(&PictureArgs::default(), window, |_| {
        let _progress = Progress::labelled(None, "Checking the pack");
        Ok(Opening::Editor(pack.map(PackDocument::open).transpose()?))
    })
}
