//! Where the rows are on a line that holds several.

use std::borrow::Cow;
use std::collections::HashSet;

use super::line;
use super::row::{Row, SEPARATORS, number};

/// More cells than this beside a board may be another board.
const MAX_COLUMNS: usize = 4;
/// A shorter list in a column may be part of a row.
const MIN_LIST: usize = 9;

/// The parts between slashes. A slash within a word, as in `n/a`, parts nothing.
pub(super) fn split_rows(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |at: usize| {
        let sides = [text[..at].chars().next_back(), text[at + 1..].chars().next()];
        let is_tile = |c: &char| c.is_ascii_hexdigit() || "xX".contains(*c);
        sides.iter().all(|c| c.is_some_and(char::is_alphabetic))
            && !sides.iter().flatten().all(is_tile)
    };
    let ends = text.match_indices('/').map(|(at, _)| at).filter(move |&at| !is_in_word(at));
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The column of a table's line that holds a whole board, or else the line.
pub(super) fn board_column(text: &str) -> &str {
    let mut spelled = line::spelled_boards(text);
    if let (Some(board), None) = (spelled.next(), spelled.next())
        && text.matches('/').count() == board.matches('/').count()
        && Row::split(0, text).len() <= MAX_COLUMNS
    {
        return board;
    }
    let width = |row: &str| row.split_whitespace().count();
    let mut columns = text.split(SEPARATORS).filter(|column| column.contains('/'));
    match (columns.next(), columns.next()) {
        (Some(board), None) if board.split('/').all(|row| width(row) > 1) => board,
        (None, _) => list_column(text).unwrap_or(text),
        _ => text,
    }
}

/// A column that is a square list of different tiles, if the others have one number at most.
fn list_column(text: &str) -> Option<&str> {
    let columns: Vec<&str> = text.split(SEPARATORS).take(MAX_COLUMNS + 1).collect();
    let numbers = |column: &str| column.split_whitespace().filter_map(number).take(2).count();
    let mut lists = columns.iter().filter(|column| numbers(column) > 1);
    let list = lists.next().filter(|_| (2..=MAX_COLUMNS).contains(&columns.len()))?;
    let mut tiles = HashSet::new();
    let is_board = list.split_whitespace().all(|tile| tiles.insert(tile))
        && tiles.len() >= MIN_LIST
        && tiles.len().isqrt().pow(2) == tiles.len();
    (is_board && lists.next().is_none()).then_some(list)
}

/// Semicolons separate rows, not cells, when several cells stand between each two: `1,2;3,0`.
pub(super) fn with_slashes(text: &str) -> Cow<'_, str> {
    let groups = || text.split(';').map(|group| Row::split(0, group)).filter(|row| row.len() > 0);
    let parts_rows =
        text.contains(';') && groups().count() > 1 && groups().all(|row| row.len() > 1);
    if parts_rows { text.replace(';', "/").into() } else { text.into() }
}
