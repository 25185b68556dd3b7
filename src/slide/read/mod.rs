//! Which rows of a text make a Slide board.

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use super::board::SIDES;
use super::{Board, BoardError};
use crate::text::{self, Cause, Row, Scanner, Token};
use crate::{ReadError, Size};

const GAP_MARKS: [&str; 10] = ["_", "__", ".", "x", "X", "-1", "-", "*", "null", "None"];

/// The boards of an input, each as soon as its end is certain.
pub(crate) struct Boards<'a> {
    scanner: Scanner<'a>,
    size: Option<Size>,
    /// The width of a grid that was refused for its size, whose other rows are still to come.
    refused: Option<usize>,
}

impl<'a> Boards<'a> {
    pub fn new(input: impl Read + Send + 'a, size: Option<Size>) -> Self {
        Self { scanner: Scanner::new(input), size, refused: None }
    }

    fn read(&mut self, first: Row) -> Result<Board, ReadError> {
        let size = match (first.size, self.size) {
            (Some(own), Some(asked)) if own != asked => {
                return Err(first.fault(Cause::DeclaredSizeDiffers { found: own, asked }));
            }
            (own, asked) => own.or(asked),
        };
        let mut run = Run::new(first.spelled_out("_.xX").unwrap_or(first), size);
        let mut spaced = false;
        while !self.is_over(&run) {
            match self.scanner.peek(0) {
                Some(Token::Row(row)) => {
                    let spelled = row.spelled_out("_.xX").filter(|_| run.rows[0].len() > 1);
                    let row = spelled.unwrap_or_else(|| row.clone());
                    if !run.takes(&row) {
                        break;
                    }
                    run.push(row);
                }
                // Where an empty line follows every row, the next one ends nothing.
                Some(Token::Blank) if run.rows.len() == 1 => spaced = true,
                Some(Token::Blank) if spaced || !run.is_complete() => {}
                _ => break,
            }
            self.scanner.skip(1);
        }
        if run.is_too_tall() {
            self.refused = Some(run.rows[0].len());
            let cause = Cause::TooTall { noun: "board", limit: *SIDES.end() };
            return Err(run.rows[0].fault(cause));
        }
        run.board()
    }

    /// Whether the board has ended, whatever comes next.
    fn is_over(&mut self, run: &Run) -> bool {
        if run.is_too_tall() {
            return true;
        }
        // A whole board on a line could still be the top row of a far larger one, so wait for
        // the next line only if it is there.
        let is_full = run.size.is_some_and(|size| run.cells >= size.cells());
        let may_end = is_full || (run.rows.len() == 1 && run.cells >= 9 && run.has_gap);
        if may_end && self.scanner.is_idle() {
            return is_full || run.board().is_ok();
        }
        is_full && !matches!(self.scanner.peek(0), Some(Token::Row(row)) if row.joined)
    }

    /// Contest inputs often put the side on a line of its own, above the board.
    fn is_side(&mut self, row: &Row) -> bool {
        let side = row.single().and_then(text::number).filter(|side| (2..=100).contains(side));
        // With one empty cell beside it, it is a row of a board two wide.
        side.filter(|_| row.slots().count() != 2).is_some_and(|side| match self.scanner.peek(0) {
            Some(Token::Row(next)) => [side, side * side].contains(&(next.len() as u32)),
            _ => false,
        })
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(width) = self.refused.take() {
            while matches!(self.scanner.peek(0), Some(Token::Row(row)) if row.len() == width) {
                self.scanner.skip(1);
            }
        }
        loop {
            match self.scanner.next_row()? {
                Ok(row) if self.is_side(&row) => {}
                row => return Some(row.and_then(|row| self.read(row))),
            }
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board, as a grid, as rows split by `/`, or as a flat list if it is square.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::only(Boards::new(text.as_bytes(), None))
    }
}

/// Consecutive rows that seem to be one board, though perhaps a faulty one.
struct Run {
    rows: Vec<Row>,
    size: Option<Size>,
    seen: HashSet<u32>,
    cells: usize,
    has_gap: bool,
}

impl Run {
    fn new(first: Row, size: Option<Size>) -> Self {
        let mut run = Self { rows: vec![], size, seen: HashSet::new(), cells: 0, has_gap: false };
        run.push(first);
        run
    }

    fn push(&mut self, row: Row) {
        self.seen.extend(row.cells().take(SIDES.end().pow(2)).filter_map(tile));
        self.has_gap = self.seen.contains(&0);
        self.cells += row.len();
        self.rows.push(row);
    }

    fn is_too_tall(&self) -> bool {
        let is_column = self.rows[0].len() == 1;
        self.rows.len() > SIDES.end().pow(if is_column { 2 } else { 1 })
    }

    /// Whether the rows are a board with its gap written out. Without one, the top rows of any
    /// nearly solved board would pass.
    fn is_complete(&self) -> bool {
        let has_empty_gap = || self.rows.iter().any(|row| row.len() != self.rows[0].len());
        self.seen.len() == self.cells && (self.has_gap || has_empty_gap()) && self.board().is_ok()
    }

    fn takes(&self, row: &Row) -> bool {
        let repeats = row.cells().filter_map(tile).filter(|tile| self.seen.contains(tile)).count();
        // Where the gap is an empty cell, its row is one short.
        let is_as_wide = row.len().abs_diff(self.rows[0].len()) <= usize::from(!self.has_gap);
        if row.joined || (repeats == 0 && is_as_wide) {
            return true;
        }
        // From here on the row is either the next board, or a mistake in this one.
        let is_line =
            |row: &Row| row.len() >= 8 && flat(std::slice::from_ref(row), self.size).is_ok();
        let is_other_line =
            row.len().abs_diff(self.rows[0].len()) > 1 && (is_line(row) || is_line(&self.rows[0]));
        2 * repeats <= row.len() && !is_other_line && !self.is_complete()
    }

    fn board(&self) -> Result<Board, ReadError> {
        let rows = &self.rows[..];
        if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
            return flat(rows, self.size);
        }
        match (grid(rows), self.size) {
            (Ok(board), Some(size)) if board.size() != size => {
                let cause =
                    Cause::RowsDifferFromSize { noun: "board", found: board.size(), asked: size };
                Err(rows[0].fault(cause))
            }
            // A list wrapped anywhere is fine once its size is known.
            (Err(fault), Some(size)) if self.cells == size.cells() => {
                flat(rows, self.size).map_err(|_| fault)
            }
            (result, _) => result,
        }
    }
}

/// The number on a cell, with 0 for a mark that means the gap.
fn tile(cell: &str) -> Option<u32> {
    text::number(cell).or_else(|| (cell.is_empty() || GAP_MARKS.contains(&cell)).then_some(0))
}

/// A list that does not show its shape.
fn flat(rows: &[Row], size: Option<Size>) -> Result<Board, ReadError> {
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
    for &(row, cell) in &cells {
        let number = tile(cell).ok_or_else(|| not_a_tile(row, cell))?;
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

#[cfg(test)]
mod tests;
