//! Which rows of a text make a Blur board, or an answer to one.

mod answer;
mod unbroken;

use std::io::Read;
use std::str::FromStr;

use super::Board;
use super::board::{DEFAULT_SIZE, MAX_DROPS, SIDES};
use crate::text::{self, Cause, Headings, Row, Scanner, Token};
use crate::{ReadError, Size};

pub(crate) use answer::read_answer;

/// Ends a board, as it ends a contest's input.
const END: &str = "-1";
/// What may stand among the digits of a row that has nothing between its cells.
const CELL_MARKS: &str = ".?";
const FADED_MARKS: [&str; 3] = ["?", "null", "None"];

/// The boards of an input, each as soon as its end is certain.
pub(crate) struct Boards<'a> {
    scanner: Scanner<'a>,
    size: Option<Size>,
    drops: Option<u32>,
    /// The rest of a board that was refused for its size is still to come.
    refused: Option<usize>,
    headings: Headings,
}

/// The rows ahead, up to where the next board may start.
#[derive(Default)]
struct Run {
    rows: Vec<Row>,
    /// How many tokens of the input they take.
    tokens: usize,
    /// How many rows stand before each empty line.
    blanks: Vec<usize>,
    /// Words that stand between two of the rows.
    interruption: Option<ReadError>,
}

impl<'a> Boards<'a> {
    pub fn new(input: impl Read + Send + 'a, size: Option<Size>, drops: Option<u32>) -> Self {
        Self {
            scanner: Scanner::new(input, "blur"),
            size,
            drops,
            refused: None,
            headings: Headings::default(),
        }
    }

    fn read(&mut self, first: Row) -> Result<Board, ReadError> {
        let count = self.is_count(&first).then(|| first.clone());
        if count.is_none() {
            self.scanner.put_back(first.clone());
        }
        if let Some((place, shape)) = self.scanner.row_at(0).filter(|_| count.is_some())
            && self.take_shape(&shape, place + 1)
        {
            self.scanner.skip(place + 1);
        }
        let run = self.run(count.is_some());
        if let Some(fault) = run.interruption {
            self.scanner.skip(run.tokens);
            return Err(fault);
        }
        if let Some(fault) = self.refuse_too_wide(&run) {
            return Err(fault);
        }
        let in_rows = self.laid_in_rows(&first, count.as_ref(), &run);
        if self.may_be_unbroken(&run, count.is_some(), in_rows.is_ok())
            && let Some(board) = self.run_together(&first, count.as_ref())
        {
            return board;
        }
        self.scanner.skip(run.tokens);
        if run.rows.len() > *SIDES.end() {
            self.refused = Some(run.rows[0].len());
        }
        in_rows
    }

    /// Two over-long lines of one length are rows of a cloth that is too wide, unless each holds a
    /// whole number of boards.
    fn refuse_too_wide(&mut self, run: &Run) -> Option<ReadError> {
        let top = run.rows.first().filter(|top| top.len() > *SIDES.end())?;
        let cells = self.size.unwrap_or(DEFAULT_SIZE).cells();
        let is_boards =
            top.len().is_multiple_of(cells + 1) || (top.len() == cells && self.drops.is_some());
        if is_boards || self.size.is_some() || self.scanner.row_at(run.tokens)?.1.len() != top.len()
        {
            return None;
        }
        self.scanner.skip(run.tokens);
        self.refused = Some(top.len());
        Some(top.fault(Cause::TooWide { found: top.len(), limit: *SIDES.end() }))
    }

    /// Whether the line breaks may mean nothing. If they do mean something, a row of the wrong
    /// length must be reported.
    fn may_be_unbroken(&self, run: &Run, has_count: bool, is_grid: bool) -> bool {
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let (height, cells) = (run.rows.len(), run.rows.iter().map(Row::len).sum::<usize>());
        let rows_of = |width| run.rows.iter().filter(|row| row.len() == width).count();
        if is_grid {
            // Nine to a line, the hundredth number would pass for the next board's count.
            let is_one_short = cells + 1 == size.cells();
            let is_board_a_line = !has_count
                && height < size.cells()
                && rows_of(size.cells()) + rows_of(size.cells() + 1) == height;
            return self.size.is_none() && (is_one_short || is_board_a_line);
        }
        let is_transposed =
            size.width != size.height && height == size.width && rows_of(size.height) == height;
        let is_grid_with_bad_row =
            has_count && height == size.height && 2 * rows_of(size.width) > height;
        !is_transposed && !is_grid_with_bad_row
    }

    /// A lone number is the count, unless it is the first of some rows of digits.
    fn is_count(&mut self, row: &Row) -> bool {
        let Some(cell) = row.single() else { return false };
        let Some(digits) = row.spelled_out(CELL_MARKS) else { return true };
        let is_like_next =
            self.scanner.row_at(0).and_then(|(_, next)| next.spelled_out(CELL_MARKS));
        let is_like_next = is_like_next.is_some_and(|next| next.len() == digits.len());
        !is_like_next || self.drops.is_some_and(|drops| drops.to_string() == cell)
    }

    /// Takes a line that describes what follows: a shape, or at the top the number of boards.
    fn take_heading(&mut self, row: &Row) -> bool {
        if self.headings.boards == 0
            && !self.headings.has_count()
            && is_number(row)
            && let Some((place, count)) = self.scanner.row_at(0).filter(|(_, next)| is_number(next))
            && count.margin() == row.margin()
            && self.scanner.row_at(place + 1).is_some_and(|(_, top)| top.len() >= *SIDES.start())
            && let Some(boards) = text::number(row.text())
            && count.spelled_out(CELL_MARKS).is_none_or(|_| row.spelled_out(CELL_MARKS).is_none())
        {
            self.headings.expect_count(row, boards);
            return true;
        }
        self.take_shape(row, 0)
    }

    /// Takes two numbers as the shape of the rows from the token `from`, past any count.
    fn take_shape(&mut self, row: &Row, from: usize) -> bool {
        let mut top = (row.len() == 2).then(|| self.scanner.row_at(from)).flatten();
        if let Some((place, _)) = top.as_ref().filter(|(_, count)| is_number(count)) {
            top = self.scanner.row_at(place + 1);
        }
        let width = top.map(|(_, top)| top.spelled_out(CELL_MARKS).unwrap_or(top).len());
        width.is_some_and(|width| width >= *SIDES.start() && self.headings.take_shape(row, width))
    }

    fn run(&mut self, has_count: bool) -> Run {
        let mut run = Run::default();
        let height = self.size.map_or(SIDES.end() + 1, |size| size.height);
        let (mut spelled, mut count_at) = (false, None);
        loop {
            let width = run.rows.first().map(Row::len);
            let is_full =
                run.rows.len() == height && self.size.is_none_or(|size| Some(size.width) == width);
            if is_full || run.rows.len() > *SIDES.end() {
                return run;
            }
            match self.scanner.peek(run.tokens) {
                // What looked like a row of digits was the count of a board in spaced rows.
                Some(Token::Row(row)) if row.len() > 1 && count_at.is_some() => {
                    run.rows.pop();
                    run.tokens = count_at.unwrap_or_default();
                    return run;
                }
                Some(Token::Row(row)) if row.len() > 1 => {
                    // A whole board on a line, after another such.
                    if width.is_some_and(|width| width > *SIDES.end()) {
                        return run;
                    }
                    run.rows.push(row.clone());
                }
                // A table's row with all but one of its cells empty.
                Some(Token::Row(row)) if is_table_row(row, &run.rows) => run.rows.push(row.clone()),
                // No cloth ends this soon, so these digits are a row and not the next count.
                Some(Token::Row(row)) if spelled && run.rows.len() < *SIDES.start() => {
                    run.rows.push(row.by_character());
                }
                Some(Token::Row(row)) => match row.spelled_out(CELL_MARKS) {
                    Some(digits) if width.is_none() => {
                        spelled = true;
                        run.rows.push(digits);
                    }
                    // The rows below a top row that has a word before its digits.
                    Some(digits) if is_labelled_digits(&run.rows[0], digits.len()) => {
                        run.rows.push(digits);
                    }
                    Some(digits) if spelled && (width == Some(digits.len()) || !is_number(row)) => {
                        count_at = is_number(row).then_some(run.tokens);
                        run.rows.push(digits);
                    }
                    Some(digits) if width == Some(digits.len()) && !is_number(row) => {
                        run.rows.push(digits);
                    }
                    _ if is_number(row) || row.text() == END => return run,
                    _ => run.rows.push(row.clone()),
                },
                Some(Token::Blank | Token::Boundary) if width.is_none() => {}
                // With no counts between boards, only the empty lines separate them.
                Some(Token::Blank)
                    if !has_count && self.size.is_none() && width == Some(run.rows.len()) =>
                {
                    return run;
                }
                Some(Token::Blank) => run.blanks.push(run.rows.len()),
                _ => match self.scanner.interruption(run.tokens) {
                    Some((fault, row)) if has_count && width == Some(row.len()) => {
                        run.interruption.get_or_insert(fault);
                    }
                    _ => return run,
                },
            }
            run.tokens += 1;
        }
    }

    /// The board whose shape the rows give.
    fn laid_in_rows(
        &self,
        first: &Row,
        count: Option<&Row>,
        run: &Run,
    ) -> Result<Board, ReadError> {
        let count = count.map(|row| drop_count(row, row.text())).transpose()?;
        let [top, below @ ..] = &run.rows[..] else {
            return Err(first.fault(Cause::NoRows));
        };
        if run.rows.len() > *SIDES.end() {
            return Err(top.fault(Cause::TooTall { noun: "cloth", limit: *SIDES.end() }));
        }
        let mut densities = Vec::new();
        let margin = run.rows.iter().map(Row::margin).min().unwrap_or(0);
        let widest = run.rows.iter().max_by_key(|row| row.len()).unwrap_or(top);
        for row in &run.rows {
            let is_shifted = row.margin() != margin || row.len() < widest.len();
            let is_aligned = row.slots().count() == widest.slots().count();
            if (is_shifted && is_aligned) || row.text().contains("  ") {
                return Err(row.fault(Cause::EmptyCell));
            }
            for cell in row.cells().take(SIDES.end() + 1) {
                densities.push(density(row, cell)?);
            }
        }
        match below {
            [] => {
                let size = self.size.unwrap_or(DEFAULT_SIZE);
                return Err(top.fault(Cause::LineIsNotABoard { found: top.len(), size }));
            }
            [second, third, ..] if second.len() != top.len() && second.len() == third.len() => {
                return Err(
                    top.fault(Cause::UnlikeRowsBelow { found: top.len(), width: second.len() })
                );
            }
            _ => {}
        }
        if let Some(odd) = below.iter().find(|row| row.len() != top.len()) {
            return Err(odd.fault(Cause::UnlikeRowsAbove { found: odd.len(), width: top.len() }));
        }
        let size = Size::new(top.len(), run.rows.len());
        if let Some(asked) = self.size.filter(|&asked| asked != size) {
            return Err(top.fault(Cause::RowsDifferFromSize { noun: "cloth", found: size, asked }));
        }
        let drops = self.resolve_drops(first, count)?;
        let splits =
            |&above: &usize| above >= 3 && size.height.is_multiple_of(above) && above < size.height;
        if count.is_none()
            && self.size.is_none()
            && size.height != size.width
            && let Some(&above) = run.blanks.first().filter(|above| splits(above))
        {
            return Err(run.rows[above].fault(Cause::AmbiguousEmptyLine));
        }
        Board::from_cells(size, drops, densities)
            .map_err(|error| top.fault(Cause::InvalidBoard(error.to_string())))
    }

    /// The number of drops, from the input or the option.
    fn resolve_drops(&self, row: &Row, count: Option<u32>) -> Result<u32, ReadError> {
        match (count, self.drops) {
            (Some(own), Some(asked)) if own != asked => {
                Err(row.fault(Cause::DropsDiffer { found: own, asked }))
            }
            (own, asked) => own.or(asked).ok_or_else(|| row.fault(Cause::DropsMissing)),
        }
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(width) = self.refused.take() {
            let is_more =
                |row: &Row| row.len() == width || (row.len() == 1 && row.text().len() == width);
            while matches!(self.scanner.peek(0), Some(Token::Row(row)) if is_more(row)) {
                self.scanner.skip(1);
            }
        }
        loop {
            let Some(row) = self.scanner.next_row() else { return self.headings.finish().map(Err) };
            if !row.as_ref().is_ok_and(|row| row.text() == END || self.take_heading(row)) {
                let board = row.and_then(|row| self.read(row));
                return Some(self.headings.check(board, Board::size));
            }
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board: the number of drops, then the rows of densities.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::only(Boards::new(text.as_bytes(), None, None))
    }
}

/// Whether the row could be a number of drops: a lone number, written as counts are.
fn is_number(row: &Row) -> bool {
    row.single().is_some_and(|cell| {
        let is_padded = cell.len() > 2 && cell.starts_with('0');
        !is_padded && text::number(cell).is_some_and(|count| count <= 10 * MAX_DROPS)
    })
}

/// Whether a lone number is one cell of a table's row, and not the next board's count.
fn is_table_row(row: &Row, above: &[Row]) -> bool {
    let slots = row.slots().count();
    let has_holes = |other: &Row| other.len() == 1 || other.margin() != above[0].margin();
    let is_inset = above.first().map_or(row.margin() > 0, |top| row.margin() > top.margin());
    slots > 1
        && (is_inset || above.iter().any(has_holes))
        && above.iter().all(|other| other.slots().count() == slots)
}

fn is_labelled_digits(row: &Row, width: usize) -> bool {
    let has_word = row.text().starts_with(char::is_alphabetic);
    has_word && row.cells().next_back().is_some_and(|digits| digits.len() == width)
}

fn drop_count(row: &Row, cell: &str) -> Result<u32, ReadError> {
    match text::number(cell) {
        Some(count @ ..=MAX_DROPS) => Ok(count),
        Some(_) => Err(row.fault(Cause::TooManyDrops { cell: cell.to_owned(), limit: MAX_DROPS })),
        None => Err(row.fault(Cause::NotADropCount(cell.to_owned()))),
    }
}

/// `None` is a faded cell.
fn density(row: &Row, cell: &str) -> Result<Option<u32>, ReadError> {
    match text::number(cell) {
        Some(density @ ..=MAX_DROPS) => Ok(Some(density)),
        Some(_) => Err(row.fault(Cause::TooDark { cell: cell.to_owned(), limit: MAX_DROPS })),
        None if cell == "." => Ok(Some(0)),
        None if FADED_MARKS.contains(&cell) => Ok(None),
        None => Err(row.fault(Cause::NotADensity(cell.to_owned()))),
    }
}

#[cfg(test)]
mod tests;
