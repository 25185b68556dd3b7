//! The lines of a table: finding its header, and handing its rows to it.

use super::{MAX_CELLS, Scanner};
use crate::text::cell_or_prose::{OPENERS, words};
use crate::text::clean::split_comment;
use crate::text::error::{ReadError, TextError};
use crate::text::fields;
use crate::text::header::Header;
use crate::text::line::is_rule;
use crate::text::row::Row;
use crate::text::table::Table;
use crate::text::token::Token;

/// More lines than a board in one field of a table has rows.
const MAX_FIELD_LINES: usize = 200;

impl Scanner<'_> {
    /// In a table, adds to `text` the lines that one of its quoted fields runs over.
    pub(super) fn finish_quoted_field(&mut self, text: &mut String) -> Result<(), ReadError> {
        let separator = self.table.as_ref().map(|table| table.header.separator);
        let Some(separator) = separator.filter(|&sign| sign != ' ') else { return Ok(()) };
        let first = self.lines.number;
        while fields::is_unfinished(text, separator) {
            let fits = self.lines.number - first < MAX_FIELD_LINES && text.len() < MAX_CELLS;
            let next = self.lines.next()?.filter(|_| fits);
            let next = next.ok_or_else(|| ReadError::at(first, TextError::UnclosedQuote))?;
            // Brackets show where a board's rows end. Without them, the line ends do.
            let has_brackets = text.rsplit('"').next().is_some_and(|field| field.contains(OPENERS));
            text.extend([if has_brackets { " " } else { "/" }, &next]);
        }
        Ok(())
    }

    /// Takes the line if it is a row of a table, or a header of numbered columns.
    pub(super) fn read_table_line(&mut self, line: usize, text: &str) -> Result<bool, ReadError> {
        if text.trim().is_empty()
            && let Some(table) = &mut self.table
        {
            table.is_open = false;
        }
        // In a table, `#2` is a row's name and starts no comment.
        let is_numbered_row = self.table.is_some()
            && text
                .strip_prefix('#')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let uncommented = if is_numbered_row { text } else { split_comment(text).0 };
        if words(uncommented).next().is_none() || is_rule(text) {
            return Ok(false);
        }
        let header = Header::parse(uncommented);
        let is_repeated = |header: &Header| {
            self.table.as_ref().is_some_and(|table| table.header.names == header.names)
        };
        let starts_table =
            header.as_ref().is_some_and(|header| header.locates_boards() || is_repeated(header));
        if !starts_table
            && let Some(tokens) = self.table.as_mut().and_then(|table| table.read_row(line, text))
        {
            if self.held_header.take().is_some() {
                self.push_gap(Token::Boundary);
            }
            self.ahead.extend(tokens);
            self.next_row = Row::default();
            (self.title_line, self.after_row, self.is_size_open) = (None, true, false);
            return Ok(true);
        }
        self.release_header()?;
        let Some(header) = header else { return Ok(false) };
        let is_numbered = !header.board_cells.is_empty();
        self.after_row &= !(self.table.is_some() && starts_table);
        // A title between the rows of a table does not end it.
        if starts_table || header.separator != ' ' || self.table.is_none() {
            self.table = Some(Table::new(header));
        }
        self.held_header = is_numbered.then(|| (line, text.to_owned()));
        Ok(is_numbered)
    }

    /// Reads a held line as any other, because no table follows it.
    pub(super) fn release_header(&mut self) -> Result<(), ReadError> {
        let Some((line, text)) = self.held_header.take() else { return Ok(()) };
        self.table = None;
        self.read_free_line(line, &text, false)
    }
}
