//! Cells beside a board that are no part of it: a name, an index, or further columns.

use super::layout::{TILE_MARKS, board_of, flat, tile};
use crate::slide::Board;
use crate::text::{self, Cause, Row};
use crate::{ReadError, Size};

/// The most cells beside a flat list that are still taken for columns.
const MAX_EXTRAS: usize = 4;
/// A smaller board turns up by chance inside a faulty list.
const MIN_CELLS: usize = 9;

/// What is known of a board's place in its input.
pub(super) struct Place<'a> {
    /// The last good board had cells beside it.
    pub follows_extras: bool,
    /// The next line is as long as this one, or starts with the next number.
    pub is_like_next: bool,
    /// The latest title, which may name the columns.
    pub title: Option<&'a Row>,
}

/// The board that these rows hold beside other cells. It is an error if there is one, but the
/// other cells may be a mistake in it.
pub(super) fn board_among(
    rows: &[Row],
    size: Option<Size>,
    place: &Place,
) -> Option<Result<Board, ReadError>> {
    let (top, below) = rows.split_first()?;
    let first = top.cells().next()?;
    let is_word =
        |cell: &&str| tile(cell).is_none() && !cell.starts_with(|c: char| c.is_ascii_digit());
    let words = top.cells().take_while(is_word).count();
    // A number that is also a tile could be a slip of the finger, unless more speaks for it.
    let is_column = top.is_first_apart || place.follows_extras || place.is_like_next;
    let is_index = ["-", "*"].contains(&first) || (is_column && text::number(first).is_some());
    let skipped = words.max(usize::from(is_index && below.first().is_some_and(|row| row.joined)));
    if (1..top.len()).contains(&skipped) {
        let top = top.without_first(skipped);
        let mut rows = vec![top.spelled_out(TILE_MARKS).unwrap_or(top)];
        rows.extend_from_slice(below);
        if let Ok(board) = board_of(&rows, size) {
            return Some(Ok(board));
        }
    }
    below.is_empty().then(|| among_columns(top, size, is_index || words > 0, place))?
}

fn among_columns(
    row: &Row,
    size: Option<Size>,
    is_named: bool,
    place: &Place,
) -> Option<Result<Board, ReadError>> {
    let cells = size.map_or(row.len().isqrt().pow(2), Size::cells);
    let extras = row.len().checked_sub(cells).filter(|extras| (1..=MAX_EXTRAS).contains(extras))?;
    let has_gap = |row: &Row| row.cells().any(|cell| tile(cell) == Some(0));
    let at = |start: usize| {
        let part = Row::from_cells(row.line, row.cells().skip(start).take(cells));
        (cells >= MIN_CELLS && has_gap(&part)).then(|| flat(&[part], size).ok())?
    };
    // Every tile once is a larger board that lacks only its shape.
    let is_whole = [2, 3].into_iter().any(|height| {
        flat(std::slice::from_ref(row), Some(Size::new(row.len() / height, height))).is_ok()
    });
    let (leading, trailing) = (at(0), at(1));
    let found = trailing.clone().or(leading.clone()).or_else(|| (2..=extras).find_map(at));
    let Some(board) = found else {
        let is_named_board = is_named && extras == 1 && cells >= MIN_CELLS && !is_whole;
        return is_named_board.then(|| flat(&[row.without_first(1)], size).err())?.map(Err);
    };
    let first = row.cells().next().and_then(tile).unwrap_or(0) as usize;
    let is_label = is_named || first > cells;
    let has_names = place.title.is_some_and(|title| [extras + 1, row.len()].contains(&title.len()));
    let is_plain = match (leading.is_some(), trailing.is_some()) {
        (false, true) => is_label && (extras == 1 || has_names),
        // The first cell and the last are the same tile, so only the line above can tell.
        (true, true) => place.follows_extras && !has_names,
        (is_first, false) => is_first && has_names,
    };
    if is_plain {
        return Some(Ok(board));
    }
    (size.is_none() && !is_whole)
        .then(|| Err(row.fault(Cause::ExtraColumns { size: board.size(), extras })))
}
