//! Which rows of a text make a Blur board, or an answer to one.

mod answer;

use std::io::Read;
use std::str::FromStr;

use super::Board;
use super::board::{DEFAULT_SIZE, MAX_DROPS, SIDES};
use crate::text::{self, Cause, Row, Scanner, Token};
use crate::{ReadError, Size};

pub(crate) use answer::read_answer;

/// Ends a board, as it ends a contest's input.
const END: &str = "-1";
/// How far to look ahead for the end of boards that are run together, which bounds the memory used.
const MAX_LOOKAHEAD: usize = 20_000;

/// The boards of an input, each as soon as its end is certain.
pub(crate) struct Boards<'a> {
    scanner: Scanner<'a>,
    size: Option<Size>,
    drops: Option<u32>,
    /// The rest of a board that was refused for its size is still to come.
    refused: Option<usize>,
}

/// The rows ahead, up to where the next board may start.
#[derive(Default)]
struct Run {
    rows: Vec<Row>,
    /// How many tokens of the input they take.
    tokens: usize,
    /// How many rows stand before each empty line.
    blanks: Vec<usize>,
}

impl<'a> Boards<'a> {
    pub fn new(input: impl Read + Send + 'a, size: Option<Size>, drops: Option<u32>) -> Self {
        Self { scanner: Scanner::new(input), size, drops, refused: None }
    }

    fn read(&mut self, first: Row) -> Result<Board, ReadError> {
        let count = self.is_count(&first).then(|| first.clone());
        if count.is_none() {
            self.scanner.put_back(first.clone());
        }
        let run = self.run(count.is_some());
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
        if is_boards || self.size.is_some() || self.row_at(run.tokens)?.1.len() != top.len() {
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
        let Some(digits) = row.spelled_out(".") else { return true };
        let is_like_next = self.row_at(0).and_then(|(_, next)| next.spelled_out("."));
        let is_like_next = is_like_next.is_some_and(|next| next.len() == digits.len());
        !is_like_next || self.drops.is_some_and(|drops| drops.to_string() == cell)
    }

    /// The first row at or after the token `from`, and its place.
    fn row_at(&mut self, from: usize) -> Option<(usize, Row)> {
        (from..).find_map(|place| match self.scanner.peek(place) {
            Some(Token::Row(row)) => Some(Some((place, row.clone()))),
            Some(Token::Blank | Token::Boundary) => None,
            _ => Some(None),
        })?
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
                Some(Token::Row(row)) => match row.spelled_out(".") {
                    Some(digits) if width.is_none() => {
                        spelled = true;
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
                _ => return run,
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
        for row in &run.rows {
            let is_shifted =
                row.margin() != top.margin() && row.slots().count() == top.slots().count();
            if is_shifted || row.text().contains("  ") {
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
        Board::new(size, drops, densities)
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

    /// The board that the numbers ahead make whatever their line breaks, if they come out even.
    fn run_together(
        &mut self,
        first: &Row,
        count: Option<&Row>,
    ) -> Option<Result<Board, ReadError>> {
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let cells = size.cells();
        // The numbers to take, of which any before the last `cells` is the count.
        let lengths = match (count, self.drops) {
            (Some(row), Some(drops)) if text::number(row.text()) != Some(drops) => vec![cells - 1],
            (Some(_), _) => vec![cells],
            (None, None) => vec![cells + 1],
            (None, Some(_)) => vec![cells, cells + 1],
        };
        let ahead = lengths.into_iter().find_map(|length| self.take(length, count.is_some()))?;
        let numbers: Vec<(&Row, &str)> = count
            .into_iter()
            .chain(&ahead)
            .flat_map(|row| row.cells().map(move |cell| (row, cell)))
            .collect();
        let (count, densities) = numbers.split_at(numbers.len() - cells);
        let board = || {
            let count = count.first().map(|&(row, cell)| drop_count(row, cell)).transpose()?;
            let densities = densities.iter().map(|&(row, cell)| density(row, cell));
            let densities = densities.collect::<Result<_, _>>()?;
            Board::new(size, self.resolve_drops(first, count)?, densities)
                .map_err(|error| first.fault(Cause::InvalidBoard(error.to_string())))
        };
        Some(board())
    }

    /// Takes the rows that hold the next `length` numbers, if what follows them can start a board.
    fn take(&mut self, length: usize, counts_stand_alone: bool) -> Option<Vec<Row>> {
        let (mut rows, mut tokens, mut found) = (Vec::new(), 0, 0);
        while found < length {
            let (place, row) = self.row_at(tokens).filter(|(_, row)| row.text() != END)?;
            tokens = place + 1;
            found += row.len();
            rows.push(row);
        }
        let last = rows.pop()?;
        let kept = last.len() - (found - length);
        let rest: Vec<&str> = last.cells().skip(kept).collect();
        let is_even = match rest[..] {
            // Otherwise a board with a short row would take the next board's count as a cell.
            [] if counts_stand_alone && rows.len() > 1 => {
                self.row_at(tokens).is_none_or(|(_, next)| is_number(&next) || next.text() == END)
            }
            [] | [END, ..] => true,
            _ => self.comes_out_even(&rest, tokens, length + usize::from(counts_stand_alone)),
        };
        if !is_even {
            return None;
        }
        self.scanner.skip(tokens);
        // A board at a time, so that a long line is cut up once.
        let rest = rest
            .split(|&cell| cell == END)
            .flat_map(|boards| boards.chunks(length + usize::from(counts_stand_alone)));
        for cells in rest.collect::<Vec<_>>().into_iter().rev() {
            self.scanner.put_back(Row::from_cells(last.line, cells.iter().copied()));
        }
        rows.push(Row::from_cells(last.line, last.cells().take(kept)));
        Some(rows)
    }

    /// Whether boards of `length` numbers, from the middle of a line on, soon end with a line.
    fn comes_out_even(&mut self, rest: &[&str], mut tokens: usize, length: usize) -> bool {
        let numbers =
            |cells: &mut dyn Iterator<Item = &str>| cells.filter(|&cell| cell != END).count();
        let mut found = numbers(&mut rest.iter().copied());
        while let Some((place, row)) = self.row_at(tokens).filter(|_| tokens < MAX_LOOKAHEAD) {
            tokens = place + 1;
            found += numbers(&mut row.cells());
        }
        found.is_multiple_of(length)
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
            match self.scanner.next_row()? {
                Ok(row) if row.text() == END => {}
                row => return Some(row.and_then(|row| self.read(row))),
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

fn drop_count(row: &Row, cell: &str) -> Result<u32, ReadError> {
    match text::number(cell) {
        Some(count @ ..=MAX_DROPS) => Ok(count),
        Some(_) => Err(row.fault(Cause::TooManyDrops { cell: cell.to_owned(), limit: MAX_DROPS })),
        None => Err(row.fault(Cause::NotADropCount(cell.to_owned()))),
    }
}

fn density(row: &Row, cell: &str) -> Result<u32, ReadError> {
    match text::number(cell) {
        Some(density @ ..=MAX_DROPS) => Ok(density),
        Some(_) => Err(row.fault(Cause::TooDark { cell: cell.to_owned(), limit: MAX_DROPS })),
        None if cell == "." => Ok(0),
        None => Err(row.fault(Cause::NotADensity(cell.to_owned()))),
    }
}

#[cfg(test)]
mod tests;
