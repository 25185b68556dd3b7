//! Lines to rows: comments, titles, slashes and brackets end here.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use super::decode::{Lines, MAX_LINE};
use super::error::{Cause, ReadError};
use super::normalize::normalize;
use super::row::Row;

/// A list of boards, each a list of rows, and one to spare.
const MAX_NESTING: usize = 4;
/// More rows than any board has.
const MAX_JOINED_ROWS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) enum Token {
    Row(Row),
    /// One or more empty lines.
    Blank,
    /// The text itself shows that no board runs across here.
    Boundary,
    Fault(ReadError),
}

/// The tokens of an input. It reads no further than it is asked to look.
pub(crate) struct Scanner<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Token>,
    ended: bool,
    /// The lines of the brackets that are open.
    brackets: Vec<usize>,
    /// The cells since the last bracket, and the line where they began.
    bracketed: (usize, String),
    /// A title that no row has followed yet.
    title: Option<Row>,
    /// The first word of the first title. "Board 1" makes "Board 2" a title too.
    title_word: Option<String>,
    after_row: bool,
    /// The last line ended in `/`, so its board goes on.
    continues: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(input),
            ahead: VecDeque::new(),
            ended: false,
            brackets: Vec::new(),
            bracketed: Default::default(),
            title: None,
            title_word: None,
            after_row: false,
            continues: false,
        }
    }

    /// The token `index` places ahead.
    pub fn peek(&mut self, index: usize) -> Option<&Token> {
        while self.ahead.len() <= index && !self.ended {
            if let Err(fault) = self.read_line() {
                self.ahead.push_back(Token::Fault(fault));
                self.ended = true;
            }
        }
        self.ahead.get(index)
    }

    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    pub fn put_back(&mut self, row: Row) {
        self.ahead.push_front(Token::Row(row));
    }

    /// The next row or fault, past any blanks and boundaries.
    pub fn next_row(&mut self) -> Option<Result<Row, ReadError>> {
        loop {
            self.peek(0)?;
            match self.ahead.pop_front()? {
                Token::Row(row) => return Some(Ok(row)),
                Token::Fault(fault) => return Some(Err(fault)),
                Token::Blank | Token::Boundary => {}
            }
        }
    }

    /// Whether looking ahead would have to wait for whoever writes the input.
    pub fn is_idle(&self) -> bool {
        self.ahead.is_empty() && !self.lines.has_more()
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next()? else {
            self.ended = true;
            return match (self.brackets.first(), &self.title) {
                (Some(&line), _) => Err(ReadError::at(line, Cause::UnclosedBracket)),
                (_, Some(title)) => Err(not_a_board(title)),
                _ => Ok(()),
            };
        };
        let text = normalize(&line);
        let start = text.trim_start();
        if start.starts_with('{') || start.starts_with("[{") {
            return Err(ReadError::at(self.lines.number, Cause::JsonObject));
        }
        if !self.brackets.is_empty() || (start.starts_with(['[', '(']) && !is_heading(start)) {
            return self.read_bracketed(&text);
        }
        if start.is_empty() && line.contains(['#', '＃']) {
            return Ok(());
        }
        self.read_rows(&text);
        Ok(())
    }

    fn read_rows(&mut self, text: &str) {
        let line = self.lines.number;
        let declared = text.split_once(':').filter(|(size, tiles)| {
            size.contains(['x', 'X']) && tiles.contains(|c: char| c.is_ascii_digit())
        });
        let declared = declared.and_then(|(size, tiles)| Some((size.parse().ok()?, tiles)));
        let text = &*with_slashes(declared.map_or(text, |(_, tiles)| tiles));
        let whole = Row::split(line, &text.replace('/', " "));
        if whole.len() == 0 {
            self.after_row = false;
            return self.push_once(Token::Blank);
        }
        if whole.text().len() > 2 && whole.text().chars().all(|c| "-=+: ".contains(c)) {
            return; // A horizontal line of a drawn table.
        }
        // In a CSV row, a word before numbers is a bad cell and not a title.
        let is_cells = whole.len() > 1 && text.contains([',', ';', '\t']) && !text.contains(", ");
        if whole.is_prose(!self.after_row && !is_cells) {
            return self.read_prose(whole);
        }
        let parts =
            || text.split('/').map(|part| Row::split(line, part)).filter(|row| row.len() > 0);
        let rows: Vec<Row> = parts().take(MAX_JOINED_ROWS).collect();
        let is_bounded = rows.len() > 1 || declared.is_some();
        // A board may go on after a `/` that ends its line.
        let continues = text.trim_end().ends_with('/');
        if !std::mem::replace(&mut self.continues, continues) && is_bounded {
            self.push_once(Token::Boundary);
        }
        for (index, mut row) in rows.into_iter().enumerate() {
            row.joined = index > 0;
            row.size = declared.map(|(size, _)| size);
            self.push_row(row);
        }
        if is_bounded && !continues {
            self.push_once(Token::Boundary);
        }
    }

    /// Words are a title where one can stand. Between the lines of a batch they are a bad board,
    /// so that the answers still match the lines.
    fn read_prose(&mut self, row: Row) {
        let word = row.cells().next().unwrap_or_default().trim_end_matches(char::is_numeric);
        let is_like_first = self.title_word.as_deref() == Some(word);
        if self.after_row && !is_like_first && !row.text().ends_with(':') {
            return self.ahead.push_back(Token::Fault(not_a_board(&row)));
        }
        self.title_word.get_or_insert_with(|| word.to_owned());
        self.title.get_or_insert(row);
        self.after_row = false;
        self.push_once(Token::Boundary);
    }

    /// Inside brackets line ends mean nothing: a bracket ends a row.
    fn read_bracketed(&mut self, text: &str) -> Result<(), ReadError> {
        let line = self.lines.number;
        for c in text.chars().chain([' ']) {
            match c {
                '[' | '(' if self.brackets.len() == MAX_NESTING => {
                    return Err(ReadError::at(line, Cause::NestedTooDeep { limit: MAX_NESTING }));
                }
                '[' | '(' => {
                    self.end_bracketed_row();
                    self.brackets.push(line);
                }
                ']' | ')' => {
                    if self.brackets.pop().is_none() {
                        return Err(ReadError::at(line, Cause::UnopenedBracket));
                    }
                    if !self.end_bracketed_row() {
                        self.push_once(Token::Boundary);
                    }
                }
                _ if self.bracketed.1.len() > MAX_LINE => {
                    return Err(ReadError::at(self.bracketed.0, Cause::ListTooLong));
                }
                _ if self.bracketed.1.is_empty() && c.is_whitespace() => {}
                _ => {
                    if self.bracketed.1.is_empty() {
                        self.bracketed.0 = line;
                    }
                    self.bracketed.1.push(if c == '\t' { ' ' } else { c });
                }
            }
        }
        if self.brackets.is_empty() {
            self.end_bracketed_row();
        }
        Ok(())
    }

    fn end_bracketed_row(&mut self) -> bool {
        let (line, text) = std::mem::take(&mut self.bracketed);
        if text.contains('/') {
            // A list of strings, each a board in the usual notation.
            for board in text.split(',') {
                self.read_rows(board);
            }
            return true;
        }
        if with_slashes(&text) != text {
            self.read_rows(&text);
            return true;
        }
        let row = Row::split(line, &text);
        let found = row.len() > 0;
        if found {
            self.push_row(row);
        }
        found
    }

    fn push_row(&mut self, row: Row) {
        // A spreadsheet's column names may stand between a count and its rows.
        let is_count = row.single().is_some_and(|cell| cell.len() < 3);
        self.title = None;
        self.after_row |= !is_count;
        self.ahead.push_back(Token::Row(row));
    }

    /// Any run of blanks and boundaries takes two places at most.
    fn push_once(&mut self, token: Token) {
        if !matches!(
            (self.ahead.back(), &token),
            (Some(Token::Boundary), _) | (Some(Token::Blank), Token::Blank)
        ) {
            self.ahead.push_back(token);
        }
    }
}

fn not_a_board(row: &Row) -> ReadError {
    row.fault(Cause::Words(row.text().to_owned()))
}

/// True of `[Level one]`, and false of `[1, 2, null]`.
fn is_heading(text: &str) -> bool {
    !text.contains(',')
        && !text.contains("null")
        && text.chars().filter(|c| c.is_alphabetic()).count() > 1
}

/// Semicolons separate rows, not cells, when several cells stand between each two: `1,2;3,0`.
fn with_slashes(text: &str) -> Cow<'_, str> {
    let groups = || text.split(';').map(|group| Row::split(0, group)).filter(|row| row.len() > 0);
    let parts_rows =
        text.contains(';') && groups().count() > 1 && groups().all(|row| row.len() > 1);
    if parts_rows { text.replace(';', "/").into() } else { text.into() }
}
