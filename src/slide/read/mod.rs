//! Reading Slide boards, each with any goal that the input gives it.
//!
//! A board has a strong test, each tile once, so that test decides which rows belong together.

mod cells_of_tiles;
mod column;
mod error;
mod grid;
mod layout;
mod played;

use std::io::Read;
use std::str::FromStr;

use error::SlideError;
use grid::{is_whole_line, spelled};
use layout::board_of;
pub(crate) use layout::read_level;
pub(crate) use played::read_played;
use serde_json::value::RawValue;

use super::Board;
use crate::text::{self, Headings, JsonLevel, Role, Row, Scanner, Token};
use crate::{ReadError, Size};

/// A board, and what the input says about it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub line: usize,
    pub board: Board,
    pub goal: Option<Board>,
    /// It takes several lines.
    pub is_grid: bool,
    /// It has a title or a label, or is a JSON level or a field of a table.
    pub is_labelled: bool,
    pub doubt: Option<Doubt>,
}

/// How a line that counts up was read, where it could be a table's header or a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    ReadAsBoard,
    ReadAsHeader,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    pub size: Option<Size>,
    /// Each board is followed by its goal, with or without a label.
    pub goal_follows: bool,
    /// The writer may be waiting for each answer, so a board is not held back in case a goal
    /// follows, unless its label suggests one.
    pub is_live: bool,
}

/// The entries of an input, each as soon as its end is certain.
pub(crate) struct Entries<'a> {
    scanner: Scanner<'a>,
    options: ReadOptions,
    headings: Headings,
    /// The last good board had an index before it.
    had_index: bool,
    /// How many tiles the last board had, good or bad, or `None` if it was a JSON level.
    tiles_read: Option<usize>,
    /// The last line was taken for the header of the grid below it.
    skipped_header: bool,
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (role, entry) = self.next_board()?;
        let is_start = role == Some(Role::Start);
        let may_wait = !self.options.is_live
            || is_start
            || entry.as_ref().is_ok_and(|entry| entry.is_grid && entry.is_labelled);
        // A file that holds nothing but a goal is a board like any other.
        if let (Some(Role::Goal), Ok(goal)) = (role, &entry)
            && (self.headings.boards > 1 || self.scanner.find_row(0).is_some())
        {
            // The boards below would be solved to a goal that was not meant.
            let fault = ReadError::at(goal.line, SlideError::GoalWithoutBoard);
            return Some(Err(self.scanner.stop_at(fault)));
        }
        let next_role = self.next_role(may_wait);
        let is_followed = match next_role {
            _ if entry.as_ref().is_ok_and(|entry| entry.goal.is_some()) => false,
            Some(Role::Goal) => true,
            Some(Role::End) if is_start => true,
            Some(Role::Start) if entry.is_err() => false,
            _ => self.options.goal_follows || (may_wait && self.has_goal_after_stray_line()),
        };
        if !is_followed {
            return Some(entry);
        }
        let board_tiles = self.tiles_read;
        let goal = self.next_board().map(|(_, goal)| goal);
        self.headings.goals += 1;
        if let Some(goal) = &goal
            && let Some(fault) = entry.as_ref().err().or(goal.as_ref().err())
            && next_role != Some(Role::Goal)
            && (!are_a_pair(board_tiles, self.tiles_read)
                || goal.as_ref().is_ok_and(|goal| goal.goal.is_some()))
        {
            let cause = SlideError::PairsLost(fault.cause());
            return Some(Err(self.scanner.stop_at(ReadError::new(cause).on_line(fault.line()))));
        }
        Some(entry.and_then(|entry| {
            let goal = goal.ok_or_else(|| ReadError::at(entry.line, SlideError::GoalMissing))??;
            Ok(Entry { goal: Some(goal.board), ..entry })
        }))
    }
}

impl<'a> Entries<'a> {
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self {
            scanner: Scanner::new(input),
            options,
            headings: Headings::default(),
            had_index: false,
            tiles_read: None,
            skipped_header: false,
        }
    }

    /// What the labels of the next board say of it.
    fn next_role(&mut self, may_wait: bool) -> Option<Role> {
        let row = if may_wait { self.scanner.find_row(0)?.1 } else { self.scanner.row_so_far() };
        let name = row.cells().next().filter(|cell| cell.starts_with(char::is_alphabetic));
        row.labels.iter().map(String::as_str).chain(name).rev().find_map(Role::of)
    }

    /// Whether a line that is no board stands between the last board and a labelled goal.
    fn has_goal_after_stray_line(&mut self) -> bool {
        let Some((place, row)) = self.scanner.find_row(0) else { return false };
        let is_stray = !row.continues && count_tiles([row]) < 3 && !is_whole_line(row, None);
        is_stray
            && self.scanner.find_row(place + 1).is_some_and(|(_, below)| {
                below.labels.iter().rev().find_map(|label| Role::of(label)) == Some(Role::Goal)
            })
            && !self.is_heading_at(place)
    }

    fn is_heading_at(&mut self, place: usize) -> bool {
        let row = self.scanner.row(place);
        row.is_some_and(|row| row.number().is_some() || Headings::shape_in(row).is_some())
    }

    /// The next board, and its role, which a label above or below its heading may give.
    fn next_board(&mut self) -> Option<(Option<Role>, Result<Entry, ReadError>)> {
        let (size, mut role) = (self.options.size, None);
        let entry = loop {
            role = self.next_role(true).or(role);
            if !self.scanner.row(0).is_some_and(|row| is_whole_line(row, size)) {
                self.scanner.strip_table();
            }
            self.tiles_read = Some(0);
            match self.scanner.next() {
                Some(Token::Row(row)) => match self.read_from(row).transpose() {
                    Some(entry) => break entry,
                    None => continue,
                },
                Some(Token::Json(level, line)) => {
                    self.tiles_read = None;
                    break self.read_json(&level, line);
                }
                Some(Token::Fault(fault)) => break Err(fault),
                Some(Token::Blank | Token::Boundary) => {}
                None => return self.headings.finish().map(|fault| (None, Err(fault))),
            }
        };
        let checked = self.headings.check(entry.as_ref().ok().map(|entry| entry.board.size()));
        Some((role, checked.and(entry)))
    }

    fn read_json(&mut self, json: &RawValue, line: usize) -> Result<Entry, ReadError> {
        let on_line = |fault: ReadError| fault.on_line(Some(line));
        let level = JsonLevel::parse(json).map_err(on_line)?;
        let stated = self.scanner.size_stated_for(line);
        let read = |size| {
            let board = read_level(level.slide_board()?, size)?;
            Ok((board, level.goal()?.map(|goal| read_level(goal, size)).transpose()?))
        };
        let size = level.size(self.options.size).map_err(on_line)?;
        // A size from above the levels is for those that have none, and that fit it.
        let inherited = stated.named_sides().filter(|_| size.is_none());
        let found = inherited.and_then(|size| read(Some(size)).ok());
        let (board, goal) = found.map_or_else(|| read(size), Ok).map_err(on_line)?;
        stated.check(board.size(), size.is_none() && level.is_flat())?;
        Ok(Entry { line, board, goal, is_grid: false, is_labelled: true, doubt: None })
    }

    /// The board that starts with this row, or `None` if the row is a heading.
    fn read_from(&mut self, first: Row) -> Result<Option<Entry>, ReadError> {
        let (line, is_labelled) = (first.line, !first.labels.is_empty());
        if grid::is_header_of_grid(&mut self.scanner, &first, self.options.size) {
            self.skipped_header = true;
            return Ok(None);
        }
        let size = text::agreed_size(first.size_in_label(), self.options.size);
        let is_column = column::starts(&mut self.scanner, &first, self.options.size);
        if self.lists_cells_of_tiles(&first, is_column) {
            return Err(self.scanner.stop_at(first.fault(SlideError::CellsOfTiles)));
        }
        if !is_column && self.take_heading(&first)? {
            return Ok(None);
        }
        let size = size.map_err(|fault| fault.on_line(Some(line)))?;
        let stated = self.scanner.size_stated_for(line);
        let size = size.or(stated.named_sides().filter(|size| size.cells() == first.len()));
        let numbers = first.cells().skip_while(|cell| text::is_name(cell)).map(String::from);
        let numbers = Row { slots: numbers.collect(), ..Row::default() };
        let counts_up = numbers.counts_from(0) || numbers.counts_from(1);
        let rows = if is_column {
            column::read_rows(&mut self.scanner, first, size)
        } else {
            grid::read_rows(&mut self.scanner, first, size)?
        };
        self.tiles_read = Some(count_tiles(&rows));
        let last_line = rows[rows.len() - 1].line;
        // Without its last row, `1 2 3/4 5 6/# 7 8` would pass for a solved board.
        if let Some(hash) = self.scanner.bare_hash
            && (line - 1..=last_line + 1).contains(&hash)
            && !layout::has_gap(&rows)
        {
            return Err(ReadError::at(hash, SlideError::GapIsComment));
        }
        let board = board_of(&rows, size)
            .inspect(|_| self.had_index = false)
            .or_else(|fault| self.board_after_index(&rows, size).unwrap_or(Err(fault)))?;
        stated.check(board.size(), size.is_none() && rows.len() != board.size().height)?;
        let doubt = if std::mem::take(&mut self.skipped_header) {
            Some(Doubt::ReadAsHeader)
        } else {
            (counts_up && rows.len() == 1 && rows[0].run().is_none()).then_some(Doubt::ReadAsBoard)
        };
        Ok(Some(Entry { line, board, goal: None, is_grid: last_line > line, is_labelled, doubt }))
    }

    /// The board on a line that starts with a name, a bullet or an index.
    fn board_after_index(
        &mut self,
        rows: &[Row],
        size: Option<Size>,
    ) -> Option<Result<Board, ReadError>> {
        let (first, rest) = layout::split_index(rows, size)?;
        let board = board_of(&rest, size);
        let Some(index) = text::number(&first).map(|index| index as usize) else {
            return (text::is_name(&first) || ["-", "*"].contains(&&*first)).then_some(board);
        };
        if self.had_index {
            return Some(board);
        }
        // A number that is also a tile could be a slip of the finger, unless more speaks for it. If
        // the line also ends with it, the extra number could be at either end.
        let (top, place) = (&rows[0], self.headings.boards);
        self.had_index = board.as_ref().is_ok_and(|board| {
            top.cells().last() != Some(&first)
                && ((place..=place + 1).contains(&index)
                    || index > board.size().cells()
                    || self.scanner.find_row(0).is_some_and(|(_, next)| next.len() == top.len()))
        });
        self.had_index.then_some(board)
    }

    /// Takes a line that describes what follows: a shape, a side, or the number of boards.
    fn take_heading(&mut self, row: &Row) -> Result<bool, ReadError> {
        let size = self.options.size;
        let is_board = || spelled(row).is_some_and(|tiles| board_of(&[tiles], size).is_ok());
        if row.continues || row.len() > 2 || is_whole_line(row, size) || is_board() {
            return Ok(false);
        }
        // A number alone on its line is never a row, so it need not wait for the next line.
        let may_be_row = row.slots.len() > 1 || row.run().is_some();
        let is_row =
            may_be_row && self.scanner.find_row(0).is_none_or(|(_, below)| is_like(row, below));
        match (Headings::shape_in(row), row.number()) {
            (Some(shape), _) if shape.width == shape.height || !is_row => {
                self.headings.expect_shape(shape, row.line).and(Ok(true))
            }
            (_, Some(number)) if !is_row => {
                self.headings.expect_number(number as usize, row.line).and(Ok(true))
            }
            _ => Ok(false),
        }
    }

    fn lists_cells_of_tiles(&mut self, first: &Row, is_column: bool) -> bool {
        let has_title = first.labels.iter().any(|title| cells_of_tiles::is_title(title));
        // Programs that write such lists put a shape, a title and then a column.
        (is_column && !first.labels.is_empty() && self.headings.expects_shape())
            || (has_title && (is_column || is_whole_line(first, None)))
            || cells_of_tiles::is_numbered_list(&mut self.scanner, first)
    }
}

/// The one board of an input, for a use that has no place for another goal.
pub(crate) fn read_board(input: impl Read + Send, size: Option<Size>) -> Result<Board, ReadError> {
    let entry = text::only(Entries::new(input, ReadOptions { size, ..ReadOptions::default() }))?;
    match entry.goal {
        Some(goal) if !goal.is_solved() => Err(ReadError::at(entry.line, SlideError::GoalUnwanted)),
        _ => Ok(entry.board),
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board, as a grid, as rows split by `/`, or as a flat list if it is square.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_board(text.as_bytes(), None)
    }
}

fn count_tiles<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    rows.into_iter().flat_map(Row::cells).filter_map(layout::tile).count()
}

/// Whether a board and a goal, of which one was refused, have about as many tiles. Otherwise the
/// refused text may be a stray line or half a board, and the boards below would pair up wrongly.
fn are_a_pair(board_tiles: Option<usize>, goal_tiles: Option<usize>) -> bool {
    match (board_tiles, goal_tiles) {
        (Some(board), Some(goal)) => board.min(goal) >= 3 && board.abs_diff(goal) <= 1,
        _ => board_tiles == goal_tiles,
    }
}

/// Whether a short row is shaped like the one below it, given that a gap may be an empty cell.
fn is_like(row: &Row, below: &Row) -> bool {
    match (row.run(), below.run()) {
        (Some(run), Some(other)) => run.len() == other.len(),
        _ if row.len() == 2 && below.slots.len() == 2 => true,
        _ => {
            below.len() > 1
                && (row.len()..=row.slots.len().min(row.len() + 1)).contains(&below.len())
        }
    }
}

#[cfg(test)]
mod tests;
