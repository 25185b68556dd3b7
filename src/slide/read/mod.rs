//! Which rows of a text make a Slide board.

mod extras;
mod layout;
mod played;

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use layout::{TILE_MARKS, board_of, flat, tile};

use super::Board;
use super::board::SIDES;
use crate::text::{self, Cause, Headings, Row, Scanner, Token};
use crate::{ReadError, Size};

pub(crate) use played::read_played;

/// No list of boards is longer, so a larger number above one is not its count.
const MAX_COUNT: u32 = 1_000_000;

/// The boards of an input, each as soon as its end is certain.
pub(crate) struct Boards<'a> {
    scanner: Scanner<'a>,
    size: Option<Size>,
    /// The width of a grid that was refused for its size, whose other rows are still to come.
    refused: Option<usize>,
    headings: Headings,
    /// The last good board had other cells beside it.
    had_extras: bool,
}

impl<'a> Boards<'a> {
    pub fn new(input: impl Read + Send + 'a, size: Option<Size>) -> Self {
        let (scanner, headings) = (Scanner::new(input, "slide"), Headings::default());
        Self { scanner, size, refused: None, headings, had_extras: false }
    }

    fn read(&mut self, first: Row) -> Result<Board, ReadError> {
        let size = match (first.size, self.size) {
            (Some(own), Some(asked)) if own != asked => {
                return Err(first.fault(Cause::DeclaredSizeDiffers { found: own, asked }));
            }
            (own, asked) => own.or(asked),
        };
        let mut run = Run::new(first.spelled_out(TILE_MARKS).unwrap_or(first), size);
        let (mut spaced, mut after_blank, mut interruption) = (false, false, None);
        while !self.is_over(&run) {
            let is_blank = matches!(self.scanner.peek(0), Some(Token::Blank));
            match self.scanner.peek(0).cloned() {
                Some(Token::Row(row)) => {
                    let row = run.spelled(row);
                    if !run.takes(&row) && (after_blank || !self.is_stranded(&run, &row)) {
                        break;
                    }
                    run.push(row);
                }
                // Where an empty line follows every row, the next one ends nothing.
                Some(Token::Blank) if run.rows.len() == 1 => spaced = true,
                Some(Token::Blank) if spaced || !(run.is_complete() || run.is_ragged()) => {}
                // Words in the middle of a grid spoil all of it.
                _ => match self.scanner.interruption(0) {
                    Some((fault, row)) if run.goes_on_with(&run.spelled(row.clone())) => {
                        interruption.get_or_insert(fault);
                    }
                    _ => break,
                },
            }
            after_blank = is_blank;
            self.scanner.skip(1);
        }
        if run.is_too_tall() {
            self.refused = Some(run.rows[0].len());
            let cause = Cause::TooTall { noun: "board", limit: *SIDES.end() };
            return Err(run.rows[0].fault(cause));
        }
        interruption.map_or(Ok(()), Err)?;
        if let Some(comment) = self.scanner.wordless_comment().filter(|row| run.is_cut_by(row)) {
            return Err(comment.fault(Cause::GapIsComment));
        }
        run.board()
            .inspect(|_| self.had_extras = false)
            .or_else(|fault| self.board_among_extras(&run).unwrap_or(Err(fault)))
    }

    fn board_among_extras(&mut self, run: &Run) -> Option<Result<Board, ReadError>> {
        let top = &run.rows[0];
        let index = |row: &Row| row.cells().next().and_then(text::number).map(u64::from);
        let is_like_next = self.scanner.row_at(0).is_some_and(|(_, next)| {
            next.len() == top.len() || index(top).is_some_and(|own| index(&next) == Some(own + 1))
        });
        let title = self.scanner.title();
        let place = extras::Place { follows_extras: self.had_extras, is_like_next, title };
        let board = extras::board_among(&run.rows, run.size, &place)?;
        self.had_extras |= board.is_ok();
        Some(board)
    }

    /// Whether the next row looks like more of a grid, and too little follows for it to start a
    /// board of its own. It is then a fault in this one.
    fn is_stranded(&mut self, run: &Run, row: &Row) -> bool {
        let is_similar = run.rows.len() > 1 && row.len().abs_diff(run.rows[0].len()) <= 1;
        if !is_similar || (run.is_complete() && 2 * run.repeats(row) > row.len()) {
            return false;
        }
        let (mut cells, mut highest) = (0, 0);
        for place in 0..2 * SIDES.end() {
            match self.scanner.peek(place) {
                Some(Token::Row(next)) => {
                    let next = run.spelled(next.clone());
                    cells += next.len() + usize::from(next.len() + 1 == row.len());
                    // One wild number is a typo, and says nothing of the size.
                    let limit = (run.cells + 2 * row.len()) as u32;
                    let tiles = next.cells().filter_map(tile).filter(|&tile| tile <= limit);
                    highest = tiles.fold(highest, u32::max);
                    if cells > limit as usize {
                        break;
                    }
                }
                Some(Token::Blank) if cells <= row.len() => {}
                _ => break,
            }
        }
        cells < highest as usize && (cells <= row.len() || !run.is_complete())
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

    /// The next line's first row from the token `from`, with a cell for each tile, and its place.
    fn row_at(&mut self, from: usize) -> Option<(usize, Row)> {
        let (place, row) = self.scanner.row_at(from).filter(|(_, row)| !row.joined)?;
        Some((place, row.spelled_out(TILE_MARKS).unwrap_or(row)))
    }

    /// Takes a line of numbers that describes what follows: a side, a shape, the board's place in
    /// the list, or at the top the number of boards.
    fn take_heading(&mut self, row: &Row) -> bool {
        if row.len() > 2 || row.size.is_some() {
            return false;
        }
        let spelled = row.spelled_out(TILE_MARKS);
        let is_board = |tiles: &Row| flat(std::slice::from_ref(tiles), self.size).is_ok();
        let value = row.single().and_then(text::number).filter(|&value| value <= MAX_COUNT);
        if spelled.as_ref().is_some_and(is_board) || (row.len() == 1 && value.is_none()) {
            return false;
        }
        // A count may have a side below it, and the board below that.
        let next = match self.row_at(0) {
            Some((place, side)) if side.len() == 1 && self.headings.boards == 0 => {
                self.row_at(place + 1)
            }
            other => other,
        };
        let Some((_, next)) = next else { return false };
        let below = next.len();
        let Some(value) = value else { return self.headings.take_shape(row, below) };
        let is_row = match spelled {
            Some(tiles) => {
                tiles.len() == below && HashSet::<&str>::from_iter(tiles.cells()).len() == below
            }
            // With an empty cell beside it, it is a row of a board two wide.
            None => below == 2 && row.slots().count() > 1,
        };
        if is_row || below == 1 {
            return false;
        }
        let (number, place) = (value as usize, self.headings.boards);
        let with_empty_gap = below + usize::from(next.slots().count() > below);
        let is_side =
            [below, with_empty_gap].iter().any(|length| [number, number.pow(2)].contains(length));
        // As the 15 puzzle is named.
        let is_tile_count = below > 2 && [below, below.pow(2)].contains(&(number + 1));
        let is_index = below > 2 && (place..=place + 1).contains(&number);
        if is_side || is_tile_count || is_index {
            return true;
        }
        let is_count = place == 0 && !self.headings.has_count();
        if is_count {
            self.headings.expect_count(row, value);
        }
        is_count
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
            let Some(row) = self.scanner.next_row() else { return self.headings.finish().map(Err) };
            if !row.as_ref().is_ok_and(|row| self.take_heading(row)) {
                let board = row.and_then(|row| self.read(row));
                return Some(self.headings.check(board, Board::size));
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

    /// The row with a cell for each tile, unless the run is one long column of numbers.
    fn spelled(&self, row: Row) -> Row {
        row.spelled_out(TILE_MARKS).filter(|_| self.rows[0].len() > 1).unwrap_or(row)
    }

    /// Whether the rows differ in length, with no empty cell for a gap to explain it.
    fn is_ragged(&self) -> bool {
        self.has_gap && self.rows.iter().any(|row| row.len() != self.rows[0].len())
    }

    /// Whether a comment's `#` was meant as the gap. Without its last row, `1 2 3/4 5 6/# 7 8`
    /// would pass for a solved board.
    fn is_cut_by(&self, comment: &Row) -> bool {
        let (top, bottom) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        let is_near = (top.line - 1..=bottom.line + 1).contains(&comment.line);
        let has_next_tile = comment.cells().any(|cell| tile(cell) == Some(self.cells as u32 + 1));
        let is_row = comment.len() + 1 == top.len() && has_next_tile;
        is_near && !self.has_gap && self.repeats(comment) == 0 && (is_row || self.board().is_err())
    }

    fn repeats(&self, row: &Row) -> usize {
        row.cells().filter_map(tile).filter(|tile| self.seen.contains(tile)).count()
    }

    fn goes_on_with(&self, row: &Row) -> bool {
        self.repeats(row) == 0 && row.len() == self.rows[0].len()
    }

    fn takes(&self, row: &Row) -> bool {
        let repeats = self.repeats(row);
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
        board_of(&self.rows, self.size)
    }
}

#[cfg(test)]
mod tests;
