//! Text in brackets, where a bracket ends a row and a line end means nothing.

use super::{MAX_CELLS, Scanner};
use crate::text::cell_or_prose::{self, CLOSERS, OPENERS, is_prose, words};
use crate::text::error::{ReadError, TextError};
use crate::text::token::Token;

#[derive(Default)]
pub(super) struct Brackets {
    /// How many are open.
    pub depth: usize,
    /// The line of the outermost one.
    pub opened_on: usize,
    /// The text since the last bracket, and the line where it began.
    text: String,
    text_line: usize,
}

impl Scanner<'_> {
    pub(super) fn read_bracketed(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        for part in text.split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
            let Brackets { depth, opened_on, text: pending, text_line } = &mut self.brackets;
            if pending.trim_start().is_empty() {
                (*pending, *text_line) = (String::new(), line);
            }
            pending.extend([part.trim_end_matches(OPENERS).trim_end_matches(CLOSERS).trim(), " "]);
            if pending.len() > MAX_CELLS {
                return Err(ReadError::at(*text_line, TextError::ListTooLong));
            }
            if part.ends_with(OPENERS) {
                if *depth == 0 {
                    *opened_on = line;
                }
                *depth += 1;
                // A name just before a bracket is a call or a key, as in `array(` or `goal: [`.
                let last = pending.rfind(',').map_or(0, |comma| comma + 1);
                if is_prose(&pending[last..]) || pending.trim() == "-" {
                    let label = pending.split_off(last);
                    self.add_label(&label);
                }
                self.end_bracketed_row();
            } else if part.ends_with(CLOSERS) {
                let unopened = || ReadError::at(line, TextError::UnopenedBracket);
                *depth = depth.checked_sub(1).ok_or_else(unopened)?;
                if !self.end_bracketed_row() {
                    self.push_gap(Token::Boundary);
                }
            } else if *depth == 0 {
                self.end_bracketed_row();
            }
        }
        Ok(())
    }

    /// Says whether there were any cells.
    fn end_bracketed_row(&mut self) -> bool {
        let (text, line) = (std::mem::take(&mut self.brackets.text), self.brackets.text_line);
        if text.matches(',').count() > 1 && words(&text).next().is_none() {
            self.next_row.empty_row_above.get_or_insert(line);
        }
        // An option may follow the data, as in `dtype=int8`.
        if words(&text).next().is_none() || (text.contains('=') && is_prose(&text)) {
            return false;
        }
        let text = text.trim_end_matches([' ', ',', ';']);
        let is_list_of_boards = text.split(',').any(cell_or_prose::is_whole_board);
        for rows in text.split(|c| c == ',' && is_list_of_boards) {
            self.read_rows(line, rows);
        }
        true
    }
}
