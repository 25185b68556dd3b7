//! The board that some rows make, as a grid or as a flat list.

use crate::slide::board::SIDES;
use crate::slide::{Board, BoardError};
use crate::text::{self, Cause, Row};
use crate::{ReadError, Size};

/// What may stand among the digits of a row that has nothing between its tiles.
pub(super) const TILE_MARKS: &str = "_.xX-*abcdefABCDEF";
const GAP_MARKS: [&str; 10] = ["_", "__", ".", "x", "X", "-1", "-", "*", "null", "None"];

pub(super) fn board_of(rows: &[Row], size: Option<Size>) -> Result<Board, ReadError> {
    if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
        return flat(rows, size);
    }
    match (grid(rows), size) {
        (Ok(board), Some(size)) if board.size() != size => {
            let cause =
                Cause::RowsDifferFromSize { noun: "board", found: board.size(), asked: size };
            Err(rows[0].fault(cause))
        }
        // A list wrapped anywhere is fine once its size is known.
        (Err(fault), Some(size)) if rows.iter().map(Row::len).sum::<usize>() == size.cells() => {
            flat(rows, Some(size)).map_err(|_| fault)
        }
        (result, _) => result,
    }
}

/// The number on a cell, with 0 for a mark that means the gap.
pub(super) fn tile(cell: &str) -> Option<u32> {
    let is_gap = cell.is_empty() || GAP_MARKS.contains(&cell);
    text::number(cell).or(is_gap.then_some(0)).or_else(|| hex_tile(cell))
}

fn hex_tile(cell: &str) -> Option<u32> {
    cell.parse::<char>().ok().filter(char::is_ascii_alphabetic)?.to_digit(16)
}

/// A list that does not show its shape.
pub(super) fn flat(rows: &[Row], size: Option<Size>) -> Result<Board, ReadError> {
    let row = &rows[0];
    let written: usize = rows.iter().map(Row::len).sum();
    let shape = |count: usize| match size {
        Some(size) => (size.cells() == count).then_some(size),
        None => Some(Size::new(count.isqrt(), count.isqrt())).filter(|size| size.cells() == count),
    };
    if let Some(size) = shape(written).filter(|_| written > 1) {
        return build(
            size,
            row,
            rows.iter().flat_map(|row| row.cells().map(move |cell| (row, cell))),
        );
    }
    if let (Some(size), [_]) = (shape(written + 1), rows) {
        let inner = row.text().split(' ');
        let slots = if inner.clone().count() > written {
            inner.collect()
        } else {
            Vec::from_iter(row.slots())
        };
        if slots.len() == size.cells() {
            return build(size, row, slots.into_iter().map(|cell| (row, cell)));
        }
    }
    if let Some(cell) = row.cells().find(|cell| tile(cell).is_none()) {
        return Err(not_a_tile(row, cell));
    }
    Err(row.fault(match size {
        Some(size) => invalid(BoardError::Count { size, found: written }),
        None => Cause::NotSquare { found: written },
    }))
}

fn grid(rows: &[Row]) -> Result<Board, ReadError> {
    // Empty cells left of every row are a margin, not the gap.
    let margin = rows.iter().map(Row::margin).min().unwrap_or(0);
    let has_gap = rows.iter().flat_map(Row::cells).any(|cell| tile(cell) == Some(0));
    let widest = rows.iter().map(Row::len).max().unwrap_or(0);
    let holds_gap = |row: &Row| {
        let slots = || row.slots().skip(margin).take(widest);
        let filled = slots().filter(|cell| !cell.is_empty()).count();
        !has_gap && row.len() + 1 == widest && slots().count() == widest && filled == row.len()
    };
    let width_of = |row: &Row| row.len() + usize::from(holds_gap(row));
    let width = width_of(&rows[0]);
    if let Some(odd) = rows.iter().position(|row| width_of(row) != width) {
        let mut cells = rows.iter().flat_map(|row| row.cells().map(move |cell| (row, cell)));
        if let Some((row, cell)) = cells.find(|(_, cell)| tile(cell).is_none()) {
            return Err(not_a_tile(row, cell));
        }
        let short: Vec<&Row> = rows.iter().filter(|row| row.len() != widest).collect();
        if let [row] = short[..]
            && !has_gap
            && row.len() + 1 == widest
        {
            return Err(row.fault(Cause::GapMissing));
        }
        return Err(match rows {
            [first, second, third, ..] if odd == 1 && second.len() == third.len() => {
                first.fault(Cause::UnlikeRowsBelow { found: first.len(), width: second.len() })
            }
            _ => rows[odd].fault(Cause::UnlikeRowsAbove { found: rows[odd].len(), width }),
        });
    }
    let cells = rows.iter().flat_map(|row| {
        let keep_empty = holds_gap(row);
        let cells = row.slots().skip(margin).filter(move |cell| keep_empty || !cell.is_empty());
        cells.take(width).map(move |cell| (row, cell))
    });
    build(Size::new(width, rows.len()), &rows[0], cells)
}

fn build<'a>(
    size: Size,
    first: &Row,
    cells: impl Iterator<Item = (&'a Row, &'a str)>,
) -> Result<Board, ReadError> {
    if !size.sides_within(&SIDES) {
        return Err(first.fault(invalid(BoardError::Size(size))));
    }
    let cells: Vec<(&Row, &str)> = cells.collect();
    let mut tiles = Vec::with_capacity(cells.len());
    // Letters are tiles only on a board that needs them, and that has no number of two digits.
    let has_letters = cells.len() > 10 && cells.iter().all(|(_, cell)| cell.len() < 2);
    for &(row, cell) in &cells {
        let number = tile(cell).filter(|_| has_letters || hex_tile(cell).is_none());
        let number = number.ok_or_else(|| not_a_tile(row, cell))?;
        tiles.push(u16::try_from(number).map_err(|_| not_a_tile(row, cell))?);
    }
    if !tiles.contains(&0) {
        // The highest number stands for the gap.
        for tile in tiles.iter_mut().filter(|tile| usize::from(**tile) == size.cells()) {
            *tile = 0;
        }
    }
    Board::new(size, tiles.clone()).map_err(|error| {
        let place = match error {
            BoardError::NoSuchTile { tile, .. } => tiles.iter().position(|&other| other == tile),
            BoardError::Repeated { twice, .. } => tiles.iter().rposition(|&other| other == twice),
            _ => None,
        };
        place.map_or(first, |place| cells[place].0).fault(invalid(error))
    })
}

fn not_a_tile(row: &Row, cell: &str) -> ReadError {
    row.fault(Cause::NotATile(cell.to_owned()))
}

fn invalid(error: BoardError) -> Cause {
    Cause::InvalidBoard(error.to_string())
}
