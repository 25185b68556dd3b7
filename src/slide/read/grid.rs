//! Where a board's rows end. A faulty board must end where a good one would, so that it gets one
//! error and no part of it gets an answer.

use std::collections::HashSet;
use std::slice;

use super::layout::{board_of, has_gap, list_size, tile};
use crate::slide::{Board, SIDES};
use crate::text::{Row, Scanner, ShapeError, Token};
use crate::{ReadError, Size};

/// The fewest numbers that are a board on a line, and not a row: a 3×3 without its gap.
const MIN_LIST: usize = 8;

/// Consecutive rows that seem to be one board, though perhaps a faulty one.
#[derive(Default)]
struct Grid {
    rows: Vec<Row>,
    size: Option<Size>,
    cells: usize,
    seen: HashSet<u32>,
}

/// The rows of the board that starts with `first`.
pub(super) fn read_rows(
    scanner: &mut Scanner,
    first: Row,
    size: Option<Size>,
) -> Result<Vec<Row>, ReadError> {
    let mut top = vec![first];
    while top[top.len() - 1].continues {
        top.extend(scanner.take_row_if(|_| true));
    }
    let is_whole = match &top[..] {
        [line] => is_whole_line(line, size),
        _ => matches!(scanner.peek(0), Some(Token::Boundary)),
    };
    let top = top.into_iter().map(|row| spelled(&row).unwrap_or(row));
    if is_whole {
        return Ok(top.collect());
    }
    let mut grid = Grid { size, ..Grid::default() };
    for row in top {
        grid.push(row);
    }
    let (mut is_spaced, mut after_blank) = (false, false);
    while size.is_none_or(|size| size.cells() != grid.cells) {
        if grid.is_too_large() {
            return Err(scanner.stop_at(grid.rows[0].fault(ShapeError::TooLarge(*SIDES.end()))));
        }
        let is_blank = matches!(scanner.peek(0), Some(Token::Blank));
        // Where an empty line follows every row, the next one ends nothing.
        is_spaced |= is_blank && grid.rows.len() == 1;
        match tiles_at(scanner, 0) {
            Some(row) if grid.plays_next_with(&row) => grid.push(row),
            Some(row) if !after_blank && !grid.ends_before(&row, scanner) => grid.push(row),
            None if is_blank && !grid.is_faulty() && (is_spaced || !grid.is_complete()) => {}
            _ => break,
        }
        after_blank = is_blank;
        scanner.next();
    }
    Ok(grid.rows)
}

/// Whether a line is a board by itself, good or bad, perhaps after an index. It is then answered
/// without a look at the next line, although it could be the top row of a far wider board.
pub(super) fn is_whole_line(row: &Row, size: Option<Size>) -> bool {
    let (length, has_gap) = (row.len(), has_gap(slice::from_ref(row)));
    let is_list = |skipped: usize, cells: usize| {
        let mut tiles = row.cells().skip(skipped).filter_map(tile);
        cells > MIN_LIST
            && list_size(cells, size).is_some()
            && tiles.all(|tile| tile as usize <= cells)
    };
    // `1 2 3 4 5 6 7 8 9` is far more often a solved top row than a solved board.
    let is_solved_row = || row.cells().zip(1..).all(|(cell, home)| tile(cell) == Some(home));
    !row.continues
        && (row.run().is_some_and(|run| run.len() >= MIN_LIST)
            || size.is_some_and(|size| size.cells() == length)
            || (is_list(0, length) && !is_solved_row())
            || (has_gap && is_list(1, length - 1))
            || (!has_gap && row.slots.len() == length + 1 && is_list(0, length + 1)))
}

/// Whether `row` numbers the columns of a grid just below it, which is a board without it.
pub(super) fn is_header_of_grid(scanner: &mut Scanner, row: &Row, size: Option<Size>) -> bool {
    let may_be_header =
        row.len() > 2 && row.counts_from(0) && !row.continues && !is_whole_line(row, size);
    let is_as_wide = |below: &Row| below.len() == row.len() && !below.continues;
    may_be_header
        && scanner.row(0).is_some_and(is_as_wide)
        && board_at(0, scanner, size).is_some_and(|board| board.size().width == row.len())
}

/// The board that the rows from the token `from` on make, up to the first that does not fit.
fn board_at(from: usize, scanner: &mut Scanner, size: Option<Size>) -> Option<Board> {
    let (from, _) = scanner.find_row(from)?;
    let mut grid = Grid::default();
    while let Some(row) = tiles_at(scanner, from + grid.rows.len())
        && grid.plays_next_with(&row)
        && !grid.is_too_large()
    {
        grid.push(row);
    }
    board_of(&grid.rows, size).ok()
}

/// The row with a cell for each character, if it is tiles with nothing between them. A whole board
/// may have one other character, which is a typo.
pub(super) fn spelled(row: &Row) -> Option<Row> {
    let run = row.run().filter(|run| run.len() <= *SIDES.end())?;
    let typos = run.chars().filter(|&c| !c.is_ascii_hexdigit() && !"_.xX*".contains(c)).count();
    (typos <= usize::from(run.len() >= MIN_LIST || run.contains('-'))).then(|| row.spelled_out())
}

fn tiles_at(scanner: &mut Scanner, place: usize) -> Option<Row> {
    scanner.row(place).map(|row| spelled(row).unwrap_or_else(|| row.clone()))
}

impl Grid {
    fn push(&mut self, row: Row) {
        self.seen.extend(row.cells().filter_map(tile));
        self.cells += row.len();
        self.rows.push(row);
    }

    fn has_gap(&self) -> bool {
        self.seen.contains(&0)
    }

    fn is_too_large(&self) -> bool {
        self.rows.len() > *SIDES.end() || self.cells > SIDES.end().pow(2)
    }

    /// Whether a cell is no tile, or a tile appears twice.
    fn is_faulty(&self) -> bool {
        self.seen.len() < self.cells
    }

    /// Whether the rows are a board whose gap is a mark or an empty cell. With the highest number
    /// for a gap, the top rows of any nearly solved board would pass.
    fn is_complete(&self) -> bool {
        let has_empty_gap = self.cells != self.rows[0].len() * self.rows.len();
        (self.has_gap() || has_empty_gap) && board_of(&self.rows, self.size).is_ok()
    }

    fn repeats(&self, row: &Row) -> usize {
        row.cells().filter_map(tile).filter(|tile| self.seen.contains(tile)).count()
    }

    /// Whether the row is as wide as the others, and has only new tiles.
    fn plays_next_with(&self, row: &Row) -> bool {
        // Where the gap is an empty cell, its row is one short.
        let is_as_wide = |top: &Row| row.len().abs_diff(top.len()) <= usize::from(!self.has_gap());
        self.rows.first().is_none_or(is_as_wide) && self.repeats(row) == 0
    }

    /// Whether a row that does not go on from these starts something else, or is a mistake in them.
    fn ends_before(&self, row: &Row, scanner: &mut Scanner) -> bool {
        let tiles = row.cells().filter_map(tile).count();
        (row.continues && !self.rows[0].continues)
            || is_whole_line(row, self.size)
            || (2 * self.repeats(row) > row.len() && (self.has_gap() || self.cells >= MIN_LIST))
            || board_at(0, scanner, self.size).is_some()
            // A heading or a stray line may stand before the next board.
            || (tiles < self.rows[0].len().min(3) && board_at(1, scanner, self.size).is_some())
    }
}
