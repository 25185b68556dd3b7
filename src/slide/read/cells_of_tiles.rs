//! Lists of where each tile stands. They have each number once, so they would pass for boards.

use super::grid::is_whole_line;
use crate::text::{Row, Scanner, number};

/// How many numbered lines make such a list: one for each tile of a 3×3 board.
const NUMBERED_LINES: usize = 8;

/// Whether a title says that the numbers are where each tile stands, not what stands on each cell.
pub(super) fn is_title(title: &str) -> bool {
    let title = title.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| title.contains(phrase));
    says(&["where", "position", "location", "cell", "index"])
        && says(&["each tile", "every tile", "of tile"])
}

/// Whether the lines from `first` on are each tile in turn with its cell, as in `1: 4` or `1,0,2`.
pub(super) fn is_numbered_list(scanner: &mut Scanner, first: &Row) -> bool {
    let Some(start @ (0 | 1)) = numbered_tile(first) else { return false };
    (0..NUMBERED_LINES - 1)
        .zip(start + 1..)
        .all(|(place, tile)| scanner.row(place).and_then(numbered_tile) == Some(tile))
}

fn numbered_tile(row: &Row) -> Option<u32> {
    let label = row.labels.last().and_then(|label| number(label.trim().rsplit(' ').next()?));
    match (label, row.len()) {
        _ if row.continues || row.len() > 3 || is_whole_line(row, None) => None,
        (Some(tile), 1 | 2) => Some(tile),
        (_, 2 | 3) => number(row.cells().next()?),
        _ => None,
    }
}
