//! The game on a terminal.

use crate::game::{Deal, Kind};
use crate::store::{Home, Pack};

pub(crate) enum Opening {
    Resume,
    Screen(Kind),
    Deal(Deal),
    Pack(Pack),
}
pub(crate) struct Picture;
impl Picture {
    pub fn built_in() -> Self {
        Self
    }
    pub fn open(_: &std::path::Path) -> anyhow::Result<Self> {
        Ok(Self)
    }
}
pub(crate) fn play(
    _: &Home,
    _: std::sync::Arc<crate::slide::Solver>,
    _: Opening,
    _: Option<Picture>,
) -> anyhow::Result<Vec<String>> {
    anyhow::bail!("the screens are not written yet")
}
