//! Lines to tokens: comments, titles, slashes and brackets end here.

mod brackets;
mod tables;

use std::collections::VecDeque;
use std::io::Read;

use self::brackets::Brackets;
use super::cell_or_prose::{OPENERS, is_prose, words};
use super::clean::{respell, split_comment};
use super::decode::Lines;
use super::error::{ReadError, TableError, TextError};
use super::json;
use super::line::{Line, board_field, classify, split_note};
use super::role::Role;
use super::row::Row;
use super::stated_size::StatedSize;
use super::table::Table;
use super::token::Token;

/// The most cells on a line or in one pair of brackets, which bounds the memory that they take.
const MAX_CELLS: usize = 2_000_000;
/// How many of the titles above a row are kept.
const MAX_LABELS: usize = 4;

/// The tokens of an input. It reads no further than it is asked to look.
pub(crate) struct Scanner<'a> {
    lines: Lines<'a>,
    pub(super) ahead: VecDeque<Token>,
    ended: bool,
    /// What is known so far of the next row.
    next_row: Row,
    brackets: Brackets,
    /// The line of the latest title, until a row follows it.
    title_line: Option<usize>,
    /// The first word of the first title. `Board 1` makes `Board 2` a title too.
    title_word: Option<String>,
    after_row: bool,
    /// The table under the latest line that could be a header.
    table: Option<Table>,
    /// A line of numbered columns, and its number, until the next shows whether it is a header.
    held_header: Option<(usize, String)>,
    /// The sizes stated above each board, from the latest board that was taken.
    sizes: VecDeque<StatedSize>,
    /// No board has come since the last of `sizes`, so another statement adds to it.
    is_size_open: bool,
    /// Words that are a row, and not a title, when one is alone on its line.
    pub keywords: &'static [&'static str],
    /// The latest line with numbers and a `#` that no word follows, which may be meant as a cell.
    pub bare_hash: Option<usize>,
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.peek(0)?;
        self.ahead.pop_front()
    }
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(input),
            ahead: VecDeque::new(),
            ended: false,
            next_row: Row::default(),
            brackets: Brackets::default(),
            title_line: None,
            title_word: None,
            after_row: false,
            table: None,
            held_header: None,
            sizes: VecDeque::new(),
            is_size_open: false,
            keywords: &[],
            bare_hash: None,
        }
    }

    /// The token `place` places ahead.
    pub fn peek(&mut self, place: usize) -> Option<&Token> {
        while self.ahead.len() <= place && !self.ended {
            if let Err(fault) = self.read_line() {
                self.ahead.push_back(Token::Fault(fault));
                self.ended = true;
            }
        }
        self.ahead.get(place)
    }

    /// The token `place` places ahead, if it is a row.
    pub fn row(&mut self, place: usize) -> Option<&Row> {
        self.peek(place)?.as_row()
    }

    /// The first row from the token `from` on, past any blanks and boundaries, and its place.
    pub fn find_row(&mut self, from: usize) -> Option<(usize, &Row)> {
        let is_gap = |token: &Token| matches!(token, Token::Blank | Token::Boundary);
        let place = (from..).find(|&place| !self.peek(place).is_some_and(is_gap))?;
        Some((place, self.row(place)?))
    }

    /// The next row as far as it has been read, which may be only its titles.
    pub fn row_so_far(&self) -> &Row {
        self.ahead.iter().find_map(Token::as_row).unwrap_or(&self.next_row)
    }

    /// Takes the next token if it is a row that passes `test`.
    pub fn take_row_if(&mut self, test: impl FnOnce(&Row) -> bool) -> Option<Row> {
        self.row(0).filter(|row| test(row))?;
        let Some(Token::Row(row)) = self.ahead.pop_front() else { return None };
        Some(row)
    }

    /// What is stated of the size of the board that starts on `line`. Ask once for each board.
    pub fn size_stated_for(&mut self, line: usize) -> StatedSize {
        while self.sizes.get(1).is_some_and(|later| later.line <= line) {
            self.sizes.pop_front();
        }
        let Some(stated) = self.sizes.front_mut().filter(|stated| stated.line <= line) else {
            return StatedSize::default();
        };
        let for_this_board = *stated;
        stated.is_binding = false;
        for_this_board
    }

    /// Ends the input, after a fault that leaves no way to tell where the next board starts.
    pub fn stop_at(&mut self, fault: ReadError) -> ReadError {
        self.ahead.clear();
        self.ended = true;
        fault
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let Some(mut text) = self.lines.next()? else { return self.end() };
        let first = self.lines.number;
        self.finish_quoted_field(&mut text)?;
        if self.brackets.depth > 0 || !json::read_document(&mut text, &mut self.lines)? {
            return (first..)
                .zip(text.split('\n'))
                .try_for_each(|(line, text)| self.read_text(line, text));
        }
        self.release_header()?;
        match json::items(&text, first) {
            Ok((size, items)) => {
                self.sizes.extend(size.map(|size| StatedSize::of_pack(first, size)));
                self.ahead.extend(items.map(|(item, line)| Token::Json(item.to_owned(), line)))
            }
            Err(fault) => self.ahead.push_back(Token::Fault(fault)),
        }
        (self.title_line, self.after_row, self.is_size_open) = (None, true, false);
        Ok(())
    }

    fn end(&mut self) -> Result<(), ReadError> {
        self.ended = true;
        if self.table.as_ref().is_some_and(|table| table.header.is_of_empty_table()) {
            self.held_header = None;
        }
        self.release_header()?;
        if self.brackets.depth > 0 {
            return Err(ReadError::at(self.brackets.opened_on, TextError::UnclosedBracket));
        }
        let Some((line, title)) = self.title_line.zip(self.next_row.labels.last()) else {
            return Ok(());
        };
        let value = title.rsplit(':').next().unwrap_or_default().trim();
        if !value.is_empty()
            && value.chars().all(|c| "UDLRudlr ,".contains(c) || c.is_ascii_digit())
            && value.starts_with(char::is_alphabetic)
        {
            return Err(ReadError::at(line, TextError::Moves));
        }
        Err(ReadError::quoting(line, title.trim(), TextError::Words))
    }

    fn read_text(&mut self, line: usize, raw: &str) -> Result<(), ReadError> {
        if raw.starts_with("SAVEFILE:") || raw.starts_with("GAME    :") {
            return Err(ReadError::at(line, TextError::TathamSave));
        }
        let respelled = respell(raw);
        let mut cells = respelled.split([' ', ',', ';', '\t', '|', '/', '[', '(', '{']);
        if respelled.len() > MAX_CELLS && cells.nth(MAX_CELLS).is_some() {
            return Err(ReadError::at(line, TextError::ListTooLong));
        }
        if self.brackets.depth == 0 && self.read_table_line(line, &respelled)? {
            return Ok(());
        }
        self.read_free_line(line, &respelled, raw.starts_with("```"))
    }

    /// Reads a line that no header describes.
    fn read_free_line(
        &mut self,
        line: usize,
        quoted: &str,
        is_fence: bool,
    ) -> Result<(), ReadError> {
        let unquoted = quoted.replace('"', " ");
        let (text, comment) = split_comment(&unquoted);
        self.note_size(line, comment, false);
        self.note_size(line, split_note(text).1, false);
        // This is how a program writes a missing board in a list of one to a line.
        if self.brackets.depth == 0 && ["\"\"", "[]"].contains(&quoted.trim()) {
            self.ahead.push_back(Token::Fault(ReadError::at(line, TableError::Empty)));
            return Ok(());
        }
        let is_wordless = comment.strip_prefix('#').is_some_and(|rest| !is_prose(rest));
        if is_wordless && quoted.contains(char::is_numeric) {
            self.bare_hash = Some(line);
        }
        if self.keywords.contains(&text.trim()) {
            self.read_rows(line, text);
            return Ok(());
        }
        if self.brackets.depth == 0
            && let Some((label, board)) = board_field(&quoted[..text.len()])
        {
            self.note_size(line, text, false);
            return self.read_data(line, &label, board);
        }
        match classify(text) {
            _ if self.brackets.depth > 0 => return self.read_bracketed(line, text),
            _ if !comment.is_empty() && text.trim().is_empty() => {
                // `# Goal` is a label too, but `# target 20` is a remark.
                if Role::of(comment).is_some() && !comment.contains(char::is_numeric) {
                    self.add_label(comment);
                }
            }
            Line::Rule => {}
            Line::Title if is_fence => {}
            Line::Title => self.read_title(line, text),
            Line::Data { label, cells } => return self.read_data(line, label, cells),
        }
        Ok(())
    }

    fn read_data(&mut self, line: usize, label: &str, cells: &str) -> Result<(), ReadError> {
        self.add_label(label);
        self.note_size(line, label, true);
        if cells.contains(OPENERS) {
            return self.read_bracketed(line, cells);
        }
        self.read_rows(line, cells);
        Ok(())
    }

    fn note_size(&mut self, line: usize, text: &str, may_bind: bool) {
        let Some(mut stated) = StatedSize::find(line, text) else { return };
        stated.is_binding &= may_bind;
        match self.sizes.back_mut().filter(|_| self.is_size_open) {
            Some(earlier) => *earlier = earlier.and(stated),
            None => self.sizes.push_back(stated),
        }
        self.is_size_open = true;
    }

    /// Words are a title where one can stand. Just under a row they are a bad row, so that the
    /// answers to a batch still match its lines.
    fn read_title(&mut self, line: usize, text: &str) {
        let word = words(text).next().unwrap_or_default().trim_end_matches(char::is_numeric);
        let is_expected = !self.after_row
            || self.title_word.as_deref() == Some(word)
            || text.trim_end().ends_with(':')
            || Role::of(text).is_some();
        if !is_expected {
            return self.ahead.push_back(Token::Row(Row::split(line, text)));
        }
        self.title_word.get_or_insert_with(|| word.to_owned());
        (self.title_line, self.after_row) = (Some(line), false);
        self.add_label(text);
        self.note_size(line, text, true);
        self.push_gap(Token::Boundary);
    }

    fn add_label(&mut self, label: &str) {
        let labels = &mut self.next_row.labels;
        labels.extend((!label.trim().is_empty()).then(|| label.to_owned()));
        labels.drain(..labels.len().saturating_sub(MAX_LABELS));
    }

    fn read_rows(&mut self, line: usize, text: &str) {
        let mut rows = Row::split_all(line, text);
        let Some(top) = rows.first() else {
            if Row::split(line, text).slots.len() > 2 {
                self.next_row.empty_row_above.get_or_insert(line);
            }
            self.after_row = false;
            return self.push_gap(Token::Blank);
        };
        // A table's header may stand between a count and its rows.
        self.after_row |= top.len() > 1 || top.run().is_some();
        self.is_size_open = false;
        // A board may go on after a `/` that ends its line.
        let is_whole = rows.len() > 1 && !text.trim_end().ends_with('/');
        let Row { labels, empty_row_above, .. } = std::mem::take(&mut self.next_row);
        // In `top: 123` above `456`, what passed for a title is a row.
        if self.title_line.take() == Some(line - 1)
            && let Some(last) = labels.last().and_then(|title| title.rsplit([' ', ':', '=']).next())
            && top.run().is_some_and(|run| run.len() == last.len())
            && last.chars().all(|c| c.is_ascii_digit() || "_.?".contains(c))
        {
            rows.insert(0, Row::split(line - 1, last));
        }
        (rows[0].labels, rows[0].empty_row_above) = (labels, empty_row_above);
        self.ahead.extend(rows.into_iter().map(Token::Row));
        self.ahead.extend(is_whole.then_some(Token::Boundary));
    }

    /// Any run of blanks and boundaries takes two places at most, so a look past it is bounded.
    fn push_gap(&mut self, gap: Token) {
        let last_and_new = (self.ahead.back(), &gap);
        if !matches!(last_and_new, (Some(Token::Boundary), _) | (Some(Token::Blank), Token::Blank))
        {
            self.ahead.push_back(gap);
        }
    }
}
