//! Figures as every screen writes them.

use std::time::Duration;

use crate::game::{GameInfo, Par, clock_text};
use crate::text::counted;

/// What stands in for a figure that there is not.
pub(crate) const NONE: &str = "–";

pub(crate) fn time(ms: Option<u64>) -> String {
    ms.map_or(NONE.into(), |ms| clock_text(Duration::from_millis(ms), true))
}

pub(crate) fn stars(count: u8) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}

pub(crate) fn par(par: Option<Par>) -> String {
    match par {
        Some(Par { length, proven: true }) => length.to_string(),
        Some(Par { length, proven: false }) => format!("≤{length}"),
        None => NONE.into(),
    }
}

/// How a game of Blur went.
pub(crate) fn blur_summary(game: &GameInfo) -> String {
    let time = clock_text(game.clock, true);
    format!("Time {time}\n{}, {}", counted(game.hints, "hint"), counted(game.lifts, "lifted drop"))
}
