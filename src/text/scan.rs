//! Lines to rows: comments, titles, slashes and brackets end here.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use super::decode::{Lines, MAX_LINE};
use super::{ReadError, Row, narrow, quoted};

/// A list of boards, each a list of rows, and one to spare.
const MAX_NESTING: usize = 4;
/// More rows than any board has.
const MAX_JOINED_ROWS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Row(Row),
    /// One or more empty lines.
    Blank,
    /// The text itself shows that no board runs across here.
    Fence,
    Fault(ReadError),
}

/// The pieces of an input. It reads no further than it is asked to look.
pub(crate) struct Scanner<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Piece>,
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
    goes_on: bool,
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
            goes_on: false,
        }
    }

    /// The piece `index` places ahead.
    pub fn peek(&mut self, index: usize) -> Option<&Piece> {
        while self.ahead.len() <= index && !self.ended {
            if let Err(fault) = self.read_line() {
                self.ahead.push_back(Piece::Fault(fault));
                self.ended = true;
            }
        }
        self.ahead.get(index)
    }

    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    pub fn put_back(&mut self, row: Row) {
        self.ahead.push_front(Piece::Row(row));
    }

    /// The next row or fault, past any blanks and fences.
    pub fn next_row(&mut self) -> Option<Result<Row, ReadError>> {
        loop {
            self.peek(0)?;
            match self.ahead.pop_front()? {
                Piece::Row(row) => return Some(Ok(row)),
                Piece::Fault(fault) => return Some(Err(fault)),
                Piece::Blank | Piece::Fence => {}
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
                (Some(&line), _) => Err(ReadError::at(line, "this bracket is never closed")),
                (_, Some(title)) => Err(not_a_board(title)),
                _ => Ok(()),
            };
        };
        let (text, number) = (plain(&line), self.lines.number);
        let start = text.trim_start();
        if start.starts_with('{') || start.starts_with("[{") {
            let cause = "this is a JSON object, not a board; `slideblur play` opens level packs";
            return Err(ReadError::at(number, cause));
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
            return self.push_once(Piece::Blank);
        }
        if whole.text().len() > 2 && whole.text().chars().all(|c| "-=+: ".contains(c)) {
            return; // The rule of a drawn table.
        }
        // Among cells, a word before numbers is a slip and not a title.
        let is_cells = whole.len() > 1 && text.contains([',', ';', '\t']) && !text.contains(", ");
        if whole.is_prose(!self.after_row && !is_cells) {
            return self.read_prose(whole);
        }
        let parts =
            || text.split('/').map(|part| Row::split(line, part)).filter(|row| row.len() > 0);
        let rows: Vec<Row> = parts().take(MAX_JOINED_ROWS).collect();
        let fenced = rows.len() > 1 || declared.is_some();
        // A board may go on after a `/` that ends its line.
        let goes_on = text.trim_end().ends_with('/');
        if !std::mem::replace(&mut self.goes_on, goes_on) && fenced {
            self.push_once(Piece::Fence);
        }
        for (index, mut row) in rows.into_iter().enumerate() {
            (row.joined, row.size) = (index > 0, declared.map(|(size, _)| size));
            self.push_row(row);
        }
        if fenced && !goes_on {
            self.push_once(Piece::Fence);
        }
    }

    /// Words are a title where one can stand. Between the lines of a batch they are a bad board,
    /// so that the answers still match the lines.
    fn read_prose(&mut self, row: Row) {
        let word = row.cells().next().unwrap_or_default().trim_end_matches(char::is_numeric);
        let is_like_first = self.title_word.as_deref() == Some(word);
        if self.after_row && !is_like_first && !row.text().ends_with(':') {
            return self.ahead.push_back(Piece::Fault(not_a_board(&row)));
        }
        self.title_word.get_or_insert_with(|| word.to_owned());
        self.title.get_or_insert(row);
        self.after_row = false;
        self.push_once(Piece::Fence);
    }

    /// Inside brackets line ends mean nothing: a bracket ends a row.
    fn read_bracketed(&mut self, text: &str) -> Result<(), ReadError> {
        let line = self.lines.number;
        for c in text.chars().chain([' ']) {
            match c {
                '[' | '(' if self.brackets.len() == MAX_NESTING => {
                    let cause = format!("brackets are nested past the limit, {MAX_NESTING} deep");
                    return Err(ReadError::at(line, cause));
                }
                '[' | '(' => {
                    self.end_bracketed_row();
                    self.brackets.push(line);
                }
                ']' | ')' => {
                    if self.brackets.pop().is_none() {
                        return Err(ReadError::at(line, "this bracket closes nothing"));
                    }
                    if !self.end_bracketed_row() {
                        self.push_once(Piece::Fence);
                    }
                }
                _ if self.bracketed.1.len() > MAX_LINE => {
                    return Err(ReadError::at(self.bracketed.0, "this list is too long"));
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
            text.split(',').for_each(|board| self.read_rows(board));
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
        (self.title, self.after_row) = (None, self.after_row || !is_count);
        self.ahead.push_back(Piece::Row(row));
    }

    /// Any run of blanks and fences takes two places at most.
    fn push_once(&mut self, piece: Piece) {
        if !matches!(
            (self.ahead.back(), &piece),
            (Some(Piece::Fence), _) | (Some(Piece::Blank), Piece::Blank)
        ) {
            self.ahead.push_back(piece);
        }
    }
}

fn not_a_board(row: &Row) -> ReadError {
    row.fault(format!(
        "expected numbers, and found {}; a comment starts with #",
        quoted(row.text())
    ))
}

/// `[Level one]` as against `[1, 2, null]`.
fn is_heading(text: &str) -> bool {
    !text.contains(',')
        && !text.contains("null")
        && text.chars().filter(|c| c.is_alphabetic()).count() > 1
}

/// Semicolons part rows, not cells, when several cells stand between each two: `1,2;3,0`.
fn with_slashes(text: &str) -> Cow<'_, str> {
    let groups = || text.split(';').map(|group| Row::split(0, group)).filter(|row| row.len() > 0);
    let parts_rows =
        text.contains(';') && groups().count() > 1 && groups().all(|row| row.len() > 1);
    if parts_rows { text.replace(';', "/").into() } else { text.into() }
}

/// A line without its comment, with one spelling for each character that matters.
fn plain(line: &str) -> String {
    // A spreadsheet's error in a cell is a fault, not the start of a comment.
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"]
        .into_iter()
        .filter(|error| line.contains(error));
    let line = errors.fold(Cow::from(line), |line, error| line.replace(error, "?").into());
    let spelled = line.chars().map(narrow).take_while(|&c| c != '#').filter_map(|c| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' => Some(c),
        '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '|' | '│' => Some(' '),
        '−' | '–' | '\u{2500}'..='\u{257f}' => Some('-'),
        '×' => Some('x'),
        '·' => Some('.'),
        '、' => Some(','),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    });
    spelled.collect()
}
