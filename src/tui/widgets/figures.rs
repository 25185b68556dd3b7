//! Figures as every screen writes them.

use std::ops::Range;
use std::time::Duration;

use crate::game::{Par, clock_text};
use crate::slide::Move;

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

/// `14.2 s`, for a part of a game.
pub(crate) fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}

/// Tiles a second.
pub(crate) fn pace(moves: usize, time: Duration) -> String {
    // Keys that arrive together, as over a slow link, have no pace to speak of.
    if time < Duration::from_millis(10) {
        NONE.into()
    } else {
        format!("{:.1}", moves as f64 / time.as_secs_f64())
    }
}

pub(crate) fn arrow(direction: Move) -> &'static str {
    match direction {
        Move::Up => "↑",
        Move::Down => "↓",
        Move::Left => "←",
        Move::Right => "→",
    }
}

/// `Move 3` or `Moves 3 to 7`, for indexes from 0.
pub(crate) fn move_range(moves: &Range<usize>) -> String {
    match moves.len() {
        1 => format!("Move {}", moves.end),
        _ => format!("Moves {} to {}", moves.start + 1, moves.end),
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As many whole words as fit in `width` columns, and then `…`. Only a first word is ever cut.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    let text = text.trim_end();
    if textwrap::core::display_width(text) <= width {
        return text.into();
    }
    let options = textwrap::Options::new(width.saturating_sub(1).max(1));
    let first_line = textwrap::wrap(text, options).into_iter().find(|line| !line.is_empty());
    format!(
        "{}…",
        first_line.filter(|_| width > 1).unwrap_or_default().trim_end_matches([' ', '·', ',', ':'])
    )
}
