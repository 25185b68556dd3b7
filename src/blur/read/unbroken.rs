//! Boards whose line breaks mean nothing, as in a contest's input.

use super::{Boards, END, density, drop_count, is_number};
use crate::ReadError;
use crate::blur::Board;
use crate::blur::board::DEFAULT_SIZE;
use crate::text::{self, Cause, Row};

/// How far to look ahead for the end of boards that are run together, which bounds the memory used.
const MAX_LOOKAHEAD: usize = 20_000;

impl Boards<'_> {
    /// The board that the numbers ahead make whatever their line breaks, if they come out even.
    pub(super) fn run_together(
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
            Board::from_cells(size, self.resolve_drops(first, count)?, densities)
                .map_err(|error| first.fault(Cause::InvalidBoard(error.to_string())))
        };
        Some(board())
    }

    /// Takes the rows that hold the next `length` numbers, if what follows them can start a board.
    fn take(&mut self, length: usize, counts_stand_alone: bool) -> Option<Vec<Row>> {
        let (mut rows, mut tokens, mut found) = (Vec::new(), 0, 0);
        while found < length {
            let (place, row) = self.scanner.row_at(tokens).filter(|(_, row)| row.text() != END)?;
            tokens = place + 1;
            found += row.len();
            rows.push(row);
        }
        let last = rows.pop()?;
        let kept = last.len() - (found - length);
        let rest: Vec<&str> = last.cells().skip(kept).collect();
        let is_even = match rest[..] {
            // Otherwise a board with a short row would take the next board's count as a cell.
            [] if counts_stand_alone && rows.len() > 1 => self
                .scanner
                .row_at(tokens)
                .is_none_or(|(_, next)| is_number(&next) || next.text() == END),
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
        while let Some((place, row)) =
            self.scanner.row_at(tokens).filter(|_| tokens < MAX_LOOKAHEAD)
        {
            tokens = place + 1;
            found += numbers(&mut row.cells());
        }
        found.is_multiple_of(length)
    }
}
