//! The board that some rows make, as a grid or as a flat list.

use super::error::SlideError;
use super::read_board;
use crate::slide::{Board, BoardError};
use crate::text::{self, Advice, Content, Row};
use crate::{ReadError, Size};

const GAP_MARKS: [&str; 10] = ["_", "__", ".", "x", "X", "-1", "-", "*", "null", "None"];

/// The number on a cell, with 0 for a mark that means the gap.
pub(super) fn tile(cell: &str) -> Option<u32> {
    let gap = || GAP_MARKS.contains(&cell).then_some(0);
    text::number(cell).or_else(gap).or_else(|| letter_tile(cell))
}

fn letter_tile(cell: &str) -> Option<u32> {
    cell.parse::<char>().ok().filter(char::is_ascii_alphabetic)?.to_digit(16)
}

pub(super) fn has_gap(rows: &[Row]) -> bool {
    rows.iter().flat_map(Row::cells).any(|cell| tile(cell) == Some(0))
}

/// The size of a flat list with this many cells, if it can be a board.
pub(super) fn list_size(cells: usize, size: Option<Size>) -> Option<Size> {
    let size = size.unwrap_or(Size::new(cells.isqrt(), cells.isqrt()));
    (cells > 1 && size.cells() == cells).then_some(size)
}

/// The board of a JSON level. An error has no line.
pub(crate) fn read_level(content: Content, size: Option<Size>) -> Result<Board, ReadError> {
    let board = match content {
        Content::Text(text) => read_board(text.as_bytes(), size),
        Content::Rows(rows) => board_of(&rows, size),
    };
    board.map_err(|error| error.on_line(None))
}

/// The first cell and the other rows, if a line has one cell more than a board.
pub(super) fn split_index(rows: &[Row], size: Option<Size>) -> Option<(String, Vec<Row>)> {
    let has_extra = match rows {
        [list] => list.len() > 5 && list_size(list.len() - 1, size).is_some(),
        [top, second, ..] => top.continues && top.len() == second.len() + 1,
        [] => false,
    };
    let mut rest = has_extra.then(|| rows.to_vec())?;
    Some((rest[0].slots.remove(rows[0].margin()), rest))
}

pub(super) fn board_of(rows: &[Row], size: Option<Size>) -> Result<Board, ReadError> {
    let filled = with_empty_gap(rows, size);
    let rows = filled.as_deref().unwrap_or(rows);
    let (top, tiles) = (&rows[0], tiles_of(rows)?);
    let is_list = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
    let shape = match (text::rectangle(rows), size) {
        (_, Some(size)) if is_list => size,
        (_, None) if is_list => list_size(tiles.len(), None).ok_or_else(|| {
            top.fault(SlideError::NotSquare(tiles.len())).advising(Advice::GiveSize)
        })?,
        (Ok(found), _) => {
            text::agreed_size(Some(found), size).map_err(|fault| fault.on_line(Some(top.line)))?;
            found
        }
        // A list may be wrapped anywhere once its size is known.
        (Err(_), Some(size)) if size.cells() == tiles.len() => size,
        (Err(ragged), _) => {
            let short = short_row(rows).filter(|_| !has_gap(rows));
            return Err(short.map_or(ragged, |short| rows[short].fault(SlideError::GapMissing)));
        }
    };
    Board::new(shape, tiles.clone()).map_err(|error| {
        let cell = match error {
            BoardError::NoSuchTile { tile, .. } => tiles.iter().position(|&other| other == tile),
            BoardError::Repeated { twice, .. } => tiles.iter().rposition(|&other| other == twice),
            _ => None,
        };
        let mut row_of_cell = rows.iter().flat_map(|row| row.cells().map(move |_| row));
        // The top row of a wide board can pass for a whole board, which leaves the next alone.
        let may_be_row = is_list && size.is_none() && !tiles.contains(&1) && tiles.len() > 4;
        let fault = row_of_cell.nth(cell.unwrap_or(0)).unwrap_or(top).fault(error);
        if may_be_row { fault.advising(Advice::SizeIfRow) } else { fault }
    })
}

fn tiles_of(rows: &[Row]) -> Result<Vec<u16>, ReadError> {
    let cells = || rows.iter().flat_map(|row| row.cells().map(move |cell| (row.line, cell)));
    let count = cells().count();
    // Letters are tiles only on a board that needs them, and that has no number of two digits.
    let has_letters = count > 10 && cells().all(|(_, cell)| cell.len() == 1);
    let read = |(line, cell): (usize, &str)| {
        let tile = tile(cell).filter(|_| has_letters || letter_tile(cell).is_none());
        let tile = tile.and_then(|tile| u16::try_from(tile).ok());
        tile.ok_or_else(|| ReadError::quoting(line, cell, SlideError::NotATile))
    };
    let mut tiles = cells().map(read).collect::<Result<Vec<u16>, _>>()?;
    if !tiles.contains(&0) {
        // The highest number stands for the gap.
        for tile in tiles.iter_mut().filter(|tile| usize::from(**tile) == count) {
            *tile = 0;
        }
    }
    Ok(tiles)
}

/// The only row that is short, if it is short by one cell.
fn short_row(rows: &[Row]) -> Option<usize> {
    let width = rows.iter().map(Row::len).max()?;
    let missing: usize = rows.iter().map(|row| width - row.len()).sum();
    rows.iter().position(|row| row.len() < width).filter(|_| missing == 1)
}

/// The rows with `0` in the empty cell that is the gap, if there is one.
fn with_empty_gap(rows: &[Row], size: Option<Size>) -> Option<Vec<Row>> {
    let (short, margin) = match rows {
        [list] => {
            let cells = list_size(list.len() + 1, size)?.cells();
            (0, if list.slots.len() == cells { 0 } else { list.margin() })
        }
        // Empty cells left of every row are a margin.
        _ => (short_row(rows)?, rows.iter().map(Row::margin).min()?),
    };
    let row = &rows[short];
    let slots = row.slots.get(margin..=margin + row.len()).filter(|_| !has_gap(rows))?;
    let gap = slots.iter().position(String::is_empty)?;
    if slots[gap + 1..].iter().any(String::is_empty) {
        return None;
    }
    let mut rows = rows.to_vec();
    rows[short].slots[margin + gap] = "0".into();
    Some(rows)
}
