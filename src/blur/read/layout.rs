//! The board that some rows make, as a grid or as a flat list.

use super::error::BlurError;
use super::{Boards, END};
use crate::blur::Board;
use crate::blur::board::{DEFAULT_SIZE, MAX_DROPS};
use crate::text::{self, Advice, Content, JsonLevel, Row};
use crate::{ReadError, Size};

const FADED_MARKS: [&str; 3] = ["?", "null", "None"];

/// What is known of a board from outside its text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    pub size: Option<Size>,
    pub drops: Option<u32>,
}

/// The board of a JSON level. An error has no line.
pub(crate) fn read_level(level: &JsonLevel, asked: ReadOptions) -> Result<Board, ReadError> {
    let content = level.blur_board()?;
    let drops = level.drops.map(|own| asked.agree(own, 0)).transpose();
    let drops = drops.map_err(|error| error.on_line(None))?.or(asked.drops);
    let options = ReadOptions { size: level.size(asked.size)?, drops };
    let board = match content {
        Content::Text(text) => text::only(Boards::new(text.as_bytes(), options)),
        Content::Rows(rows) if rows.len() == 1 => options.list(&rows),
        Content::Rows(rows) => options.grid(None, &rows),
    };
    board.map_err(|error| error.on_line(None))
}

impl ReadOptions {
    /// The size of a board whose line breaks mean nothing.
    pub(super) fn list_size(self) -> Size {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    /// The board whose shape the rows give, under the line with its number of drops.
    pub(super) fn grid(self, count: Option<&Row>, rows: &[Row]) -> Result<Board, ReadError> {
        let Some(top) = rows.first() else {
            return Err(
                count.map_or_else(ReadError::no_board, |count| count.fault(BlurError::NoRows))
            );
        };
        let own = count.and_then(|row| Some((row.line, row.single()?)));
        let drops = self.resolve_drops(own, top.line);
        // An empty cell before or among the densities would shift them. One after them would not.
        let margin = count.map_or(0, Row::margin);
        let width = rows.iter().map(Row::len).max().unwrap_or(0);
        let has_hole = |row: &Row| {
            row.margin() > margin
                || row.slots.iter().skip(row.margin()).take(width).any(String::is_empty)
        };
        let densities = densities(cells(rows))?;
        // In a sheet that writes out its zeros, an empty row beside the title is only a space.
        let is_spacer = |row: &Row| {
            row.line == top.line && !top.labels.is_empty() && densities.contains(&Some(0))
        };
        let hole = |row: &Row| {
            row.empty_row_above.filter(|_| !is_spacer(row)).or(has_hole(row).then_some(row.line))
        };
        if let Some(line) = rows.iter().find_map(hole) {
            return Err(ReadError::at(line, BlurError::EmptyCell));
        }
        let size = text::rectangle(rows)?;
        text::agreed_size(Some(size), self.size).map_err(|fault| fault.on_line(Some(top.line)))?;
        Board::from_cells(size, drops?, densities).map_err(|error| top.fault(error))
    }

    /// The board that the numbers make whatever their line breaks: any count, then the densities.
    pub(super) fn list(self, rows: &[Row]) -> Result<Board, ReadError> {
        let (top, size) = (&rows[0], self.list_size());
        let mut cells: Vec<_> = cells(rows).collect();
        cells.pop_if(|(_, last)| *last == END);
        let (found, mut cells) = (cells.len(), cells.into_iter());
        let own = if found > size.cells() { cells.next() } else { None };
        let densities = densities(cells)?;
        if densities.len() != size.cells() {
            return Err(top.fault(BlurError::NotABoard { found, size }).advising(Advice::GiveSize));
        }
        let drops = self.resolve_drops(own, top.line)?;
        Board::from_cells(size, drops, densities).map_err(|error| top.fault(error))
    }

    /// The number of drops, from the board's `own` cell or else from outside.
    fn resolve_drops(self, own: Option<(usize, &str)>, top_line: usize) -> Result<u32, ReadError> {
        let Some((line, cell)) = own else {
            let missing = || ReadError::at(top_line, BlurError::DropsMissing);
            return self.drops.ok_or_else(|| missing().advising(Advice::GiveDrops));
        };
        match text::number(cell) {
            Some(own @ ..=MAX_DROPS) => self.agree(own, line),
            _ => Err(ReadError::quoting(line, cell, BlurError::NotADropCount)),
        }
    }

    fn agree(self, own: u32, line: usize) -> Result<u32, ReadError> {
        match self.drops.filter(|&asked| asked != own) {
            Some(asked) => {
                Err(ReadError::at(line, BlurError::OtherDrops(own))
                    .advising(Advice::DropsGiven(asked)))
            }
            None => Ok(own),
        }
    }
}

/// Each cell with its line.
fn cells(rows: &[Row]) -> impl Iterator<Item = (usize, &str)> {
    rows.iter().flat_map(|row| row.cells().map(|cell| (row.line, cell)))
}

/// `None` is a faded cell.
fn densities<'a>(
    cells: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<Option<u32>>, ReadError> {
    let density = |(line, cell)| match text::number(cell) {
        Some(density @ ..=MAX_DROPS) => Ok(Some(density)),
        _ if cell == "." => Ok(Some(0)),
        _ if FADED_MARKS.contains(&cell) => Ok(None),
        _ => Err(ReadError::quoting(line, cell, BlurError::NotADensity)),
    };
    cells.map(density).collect()
}
