//! Moving through a list, and showing the part of it that fits.

use std::ops::Range;

use crate::tui::keys::Command;

/// As [`move_in_list`], for a list in which some rows cannot be chosen.
pub(crate) fn move_past_headings(
    selected: usize,
    length: usize,
    command: Command,
    is_heading: impl Fn(usize) -> bool,
) -> Option<usize> {
    let row = move_in_list(selected, length, command)?;
    let onward = if command == Command::Up { -1 } else { 1 };
    Some(if is_heading(row) { cycle(row, onward, length) } else { row })
}

/// The place in a list after a command, if the command moves through lists.
pub(crate) fn move_in_list(selected: usize, length: usize, command: Command) -> Option<usize> {
    const PAGE: usize = 10;
    let last = length.saturating_sub(1);
    match command {
        Command::Up => Some(cycle(selected, -1, length)),
        Command::Down | Command::Switch => Some(cycle(selected, 1, length)),
        Command::PageUp => Some(selected.saturating_sub(PAGE).min(last)),
        Command::PageDown => Some((selected + PAGE).min(last)),
        Command::First | Command::FarUp => Some(0),
        Command::Last | Command::FarDown => Some(last),
        _ => None,
    }
}

/// An index moved along a list whose end leads back to its start.
pub(crate) fn cycle(index: usize, by: isize, length: usize) -> usize {
    (index as isize + by).rem_euclid(length.max(1) as isize) as usize
}

/// `shown` of `all` places, moved from `first` no further than keeps `focus` clear of the edges.
pub(crate) fn window(first: usize, shown: usize, all: usize, focus: usize) -> Range<usize> {
    let margin = edge_margin(shown);
    let first =
        first.min(focus.saturating_sub(margin)).max((focus + margin + 1).saturating_sub(shown));
    let first = first.min(all.saturating_sub(shown));
    first..all.min(first + shown)
}

/// How many of `shown` places are kept in sight on each side of the focus.
pub(super) fn edge_margin(shown: usize) -> usize {
    (shown.saturating_sub(1) / 2).min(2)
}
