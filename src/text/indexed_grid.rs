//! One grid whose columns and rows are numbered, as a small data frame is printed.

use super::cell_or_prose::number;
use super::row::Row;
use super::scan::Scanner;
use super::token::Token;

/// More rows than any board has.
const MAX_ROWS: usize = 200;

impl Scanner<'_> {
    /// If the next rows are such a table, takes off its header and its column of indexes.
    pub fn strip_table(&mut self) {
        let Some(top) = self.row(0).filter(|top| top.slots.len() < MAX_ROWS) else { return };
        let is_short = |name: &str| name.len() == 1 || name.ends_with(char::is_numeric);
        // The header is a row if it is numbers, and else the title above the first row.
        let (from, width) = match top.labels.last().map(|title| Row::split(0, title)) {
            _ if top.counts_from(0) || (top.margin() == 1 && top.counts_from(1)) => (1, top.len()),
            Some(names) if names.margin() > 0 || names.cells().all(is_short) => (0, names.len()),
            _ => return,
        };
        let index = |row: &Row| {
            let is_wider = width > 1 && [row.len(), row.slots.len()].contains(&(width + 1));
            number(&row.slots[0]).filter(|_| is_wider && !row.continues)
        };
        let Some(first @ (0 | 1)) = self.row(from).and_then(index) else { return };
        let rows = (from..MAX_ROWS).zip(first..);
        let height =
            rows.take_while(|&(at, own)| self.row(at).and_then(index) == Some(own)).count();
        if height > 1 {
            self.ahead.drain(..from);
            self.ahead.insert(height, Token::Boundary);
            for token in self.ahead.range_mut(..height) {
                if let Token::Row(row) = token {
                    row.slots.remove(0);
                }
            }
        }
    }
}
