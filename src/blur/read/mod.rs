//! Which rows of a text make a Blur board, or an answer to one.
//!
//! Any rectangle of numbers is a board, so a lost row would go unnoticed and shift the answer.
//! Every line between the number of drops and the last row is therefore a row or an error.

mod answer;
mod error;
mod layout;
mod matching;

use std::io::Read;
use std::str::FromStr;

pub(crate) use answer::{read_answers, read_json_answer};
use error::BlurError;
pub(crate) use layout::{ReadOptions, read_level};
pub(crate) use matching::match_answers;

use super::Board;
use super::board::{MAX_DROPS, SIDES};
use crate::text::{self, Advice, Headings, JsonLevel, Row, Scanner, ShapeError, Token};
use crate::{ReadError, Size};

/// Ends a board, as it ends a contest's input.
const END: &str = "-1";

/// The boards of an input, each as soon as its end is certain.
pub(crate) struct Boards<'a> {
    scanner: Scanner<'a>,
    options: ReadOptions,
    headings: Headings,
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = loop {
            self.scanner.strip_table();
            match self.scanner.next() {
                Some(Token::Row(row)) => match self.take_heading(&row) {
                    Ok(true) => {}
                    Ok(false) => break self.read_from(row),
                    Err(fault) => break Err(fault),
                },
                Some(Token::Json(json, line)) => {
                    let board =
                        JsonLevel::parse(&json).and_then(|level| read_level(&level, self.options));
                    let board = board.map_err(|fault| fault.on_line(Some(line)));
                    break self.as_stated(board, line, false);
                }
                Some(Token::Fault(fault)) => break Err(fault),
                Some(Token::Blank | Token::Boundary) => {}
                None => return self.headings.finish().map(Err),
            }
        };
        Some(self.headings.check(board.as_ref().ok().map(Board::size)).and(board))
    }
}

impl<'a> Boards<'a> {
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self { scanner: Scanner::new(input), options, headings: Headings::default() }
    }

    /// Takes a line that is no part of a board: a shape, `-1`, or a number above the first count.
    fn take_heading(&mut self, row: &Row) -> Result<bool, ReadError> {
        if let Some(shape) = shape_in(row) {
            return self.headings.expect_shape(shape, row.line).and(Ok(true));
        }
        if let Some(number) = row.number().filter(|_| self.headings.boards == 0 && is_count(row))
            && let Some((place, count)) = self.scanner.find_row(0)
            && is_count(count)
            && count.margin() == row.margin()
            && self.scanner.find_row(place + 1).is_some_and(|(_, top)| top.len() >= *SIDES.start())
        {
            return self.headings.expect_number(number as usize, row.line).and(Ok(true));
        }
        Ok(row.single() == Some(END))
    }

    fn read_from(&mut self, first: Row) -> Result<Board, ReadError> {
        if self.is_whole_line(&first) {
            let line = first.line;
            return self.as_stated(self.options.list(&[first]), line, true);
        }
        // A lone number is the number of drops, unless it is the first of some rows of digits.
        let is_row_of_digits = first.run().is_some_and(|run| {
            let next = self.scanner.find_row(0).and_then(|(_, next)| next.run());
            next.is_some_and(|next| next.len() == run.len())
                && self.options.drops.is_none_or(|drops| drops.to_string() != run)
        });
        let (count, top) = if first.len() == 1 && !is_row_of_digits {
            (Some(first), self.top_row()?)
        } else {
            (None, Some(first))
        };
        let line = top.as_ref().map_or(0, |top| top.line);
        let rows = top.map(|top| self.read_rows(top, count.as_ref())).transpose()?;
        let height = rows.as_ref().map_or(0, Vec::len);
        let board = self.board(count, rows.unwrap_or_default());
        let is_list = board.as_ref().is_ok_and(|board| board.size().height != height);
        self.as_stated(board, line, is_list)
    }

    /// Refuses a board that starts on `line` if the words above it give another size.
    fn as_stated(
        &mut self,
        board: Result<Board, ReadError>,
        line: usize,
        is_list: bool,
    ) -> Result<Board, ReadError> {
        let (stated, board) = (self.scanner.size_stated_for(line), board?);
        stated.check(board.size(), is_list && self.options.size.is_none()).and(Ok(board))
    }

    /// Whether a line is a board by itself. Its writer may be waiting, so the next line has no say.
    fn is_whole_line(&self, row: &Row) -> bool {
        let cells = self.options.list_size().cells();
        let length = row.cells().filter(|&cell| cell != END).count();
        !row.continues && (length == cells + 1 || (length == cells && self.options.drops.is_some()))
    }

    /// The first row under a count, past any title or shape.
    fn top_row(&mut self) -> Result<Option<Row>, ReadError> {
        loop {
            while matches!(self.scanner.peek(0), Some(Token::Blank | Token::Boundary)) {
                self.scanner.next();
            }
            self.scanner.strip_table();
            let is_row = |row: &Row| !is_in_column(row) || row.run().is_some();
            match self.scanner.take_row_if(|row| row.single() != Some(END) && is_row(row)) {
                Some(row) if shape_in(&row).is_some() && self.take_heading(&row)? => {}
                top => return Ok(top),
            }
        }
    }

    /// Takes the rows up to where the next board may start.
    fn read_rows(&mut self, top: Row, count: Option<&Row>) -> Result<Vec<Row>, ReadError> {
        let margin = count.map_or(0, Row::margin);
        let is_spelled =
            top.run().is_some() && self.scanner.find_row(0).is_none_or(|(_, next)| next.len() == 1);
        let spell = |row: Row| if is_spelled && is_digits(&row) { row.spelled_out() } else { row };
        let mut rows = vec![spell(top)];
        let (width, mut cells) = (rows[0].len(), rows[0].len());
        // With no counts between boards, only an empty line can separate them.
        let (may_split, mut split) = (count.is_none() && self.options.size.is_none(), None);
        while self.options.size.is_none_or(|size| size.cells() != cells) {
            if rows.len() > *SIDES.end() || cells > SIDES.end().pow(2) {
                return Err(self
                    .scanner
                    .stop_at(rows[0].fault(ShapeError::TooLarge(*SIDES.end()))));
            }
            if matches!(self.scanner.peek(0), Some(Token::Blank))
                && !(may_split && rows.len() == width)
            {
                split.get_or_insert(rows.len());
                self.scanner.next();
                continue;
            }
            // Among rows of digits, a count shows by its length, or by a spaced row below it.
            let is_more_digits = is_spelled
                && self.scanner.row(0).is_some_and(|row| row.run().map(str::len) == Some(width))
                && self.scanner.row(1).is_none_or(|next| next.len() == 1);
            let is_row = |row: &Row| match row.single() {
                Some(END) => false,
                _ if is_spelled && rows.len() < *SIDES.start() => true,
                // A lone number further right than the count is a row whose other cells are empty.
                Some(_) => is_more_digits || !is_count(row) || row.margin() > margin,
                None => rows.len() < *SIDES.start() || width == 2 || shape_in(row).is_none(),
            };
            let Some(row) = self.scanner.take_row_if(is_row).map(spell) else { break };
            cells += row.len();
            rows.push(row);
        }
        match split
            .filter(|split| may_split && rows.len() != width && (3..rows.len()).contains(split))
        {
            Some(split) => {
                Err(rows[split].fault(BlurError::AmbiguousEmptyLine).advising(Advice::GiveSize))
            }
            None => Ok(rows),
        }
    }

    /// The rows as a grid, or else as a list if their line breaks seem to mean nothing.
    fn board(&mut self, count: Option<Row>, mut rows: Vec<Row>) -> Result<Board, ReadError> {
        let size = self.options.list_size();
        let grid = self.options.grid(count.as_ref(), &rows);
        let rows_of = |width| rows.iter().filter(|row| row.len() == width).count();
        // If the line breaks do mean something, a row of the wrong length must be reported.
        let is_nearly_grid = rows.len() == size.height
            && 2 * rows_of(size.width) > rows.len()
            && (count.is_some() || rows[0].len() != size.width + 1);
        let is_transposed = rows.len() == size.width && rows_of(size.height) == rows.len();
        // A list may lack its last number, which is then alone on the next line.
        let found: usize = rows.iter().map(Row::len).sum();
        let may_be_list = match &grid {
            Ok(_) => found + 1 == size.cells(),
            Err(_) => rows.len() < 2 || found.abs_diff(size.cells()) < 2,
        };
        if is_nearly_grid || is_transposed || !may_be_list {
            return grid;
        }
        let (height, has_count) = (rows.len(), count.is_some());
        rows.splice(..0, count);
        while rows.len() <= SIDES.end().pow(2) && self.is_column_next() {
            rows.extend(self.scanner.take_row_if(|_| true));
        }
        let total: usize = rows.iter().map(Row::len).sum();
        // A count above rows is never a density, even if the number of drops is known.
        if total == 1 || (has_count && height > 0 && total == size.cells()) {
            return grid;
        }
        self.options
            .list(&rows)
            .or_else(|fault| if height < 2 { Err(fault) } else { grid.and(Err(fault)) })
    }

    /// Whether the next line is a lone number. Above a longer row, that is a count.
    fn is_column_next(&mut self) -> bool {
        self.scanner.row(0).is_some_and(is_in_column)
            && self.scanner.row(1).is_none_or(|below| below.len() == 1)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board: the number of drops, then the rows of densities.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::only(Boards::new(text.as_bytes(), ReadOptions::default()))
    }
}

fn shape_in(row: &Row) -> Option<Size> {
    Headings::shape_in(row).filter(|shape| shape.sides_within(&SIDES))
}

/// Whether the row could be a number of drops: a lone number, written as counts are.
fn is_count(row: &Row) -> bool {
    let is_padded = row.run().is_some_and(|run| run.starts_with('0'));
    !is_padded && row.number().is_some_and(|count| count <= 10 * MAX_DROPS)
}

fn is_in_column(row: &Row) -> bool {
    row.slots.len() == 1 && (is_count(row) || matches!(row.single(), Some("?" | ".")))
}

/// Whether the row is densities with nothing between them.
fn is_digits(row: &Row) -> bool {
    let is_density = |c: char| c.is_ascii_digit() || ".?".contains(c);
    row.single().is_some_and(|run| run.len() <= SIDES.end().pow(2) && run.chars().all(is_density))
}

#[cfg(test)]
mod tests;
