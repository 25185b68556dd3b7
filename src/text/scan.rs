//! Lines to rows: comments, titles, slashes and brackets end here.

use std::collections::VecDeque;
use std::io::Read;

use super::decode::{Lines, MAX_LINE};
use super::error::{Cause, ReadError};
use super::json::{self, Document};
use super::line::{self, CLOSERS, Line, OPENERS};
use super::normalize::normalize;
use super::row::{Row, SEPARATORS, number};
use super::split::{board_column, split_rows, with_slashes};
use crate::Size;

/// A list of boards, each a list of rows, and one to spare.
const MAX_NESTING: usize = 4;
/// More rows than any board has.
const MAX_JOINED_ROWS: usize = 200;
/// More bytes than the brackets and indents that stand before an object's first name.
const MAX_OPENING: usize = 100;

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
    /// The `kind` that a pack's levels must have.
    puzzle: &'static str,
    lines: Lines<'a>,
    /// The number of the line being read.
    line: usize,
    /// That line had bytes that are not UTF-8.
    is_garbled: bool,
    ahead: VecDeque<Token>,
    ended: bool,
    /// The lines of the brackets that are open.
    brackets: Vec<usize>,
    /// The cells since the last bracket, and the line where they began.
    bracketed: (usize, String),
    /// The error for a title that no row has followed yet.
    unanswered: Option<ReadError>,
    /// The latest title.
    title: Option<Row>,
    /// The title just above, as the row that it may turn out to be.
    doubtful: Option<Row>,
    /// What follows the latest `#` that has no word after it.
    wordless_comment: Option<Row>,
    index_column: Option<IndexColumn>,
    /// The first word of the first title. "Board 1" makes "Board 2" a title too.
    title_word: Option<String>,
    after_row: bool,
    /// The length of the last row.
    last_width: usize,
    /// The last line ended in `/`, so its board goes on.
    continues: bool,
}

/// A table whose columns have names and whose rows are numbered, as pandas and R write it.
#[derive(Clone, Copy)]
struct IndexColumn {
    /// The number of names.
    width: usize,
    /// The empty cells before them.
    margin: usize,
    /// The number of the last row, once there is one.
    last: Option<u32>,
    /// The names are `0 1 2`, and stand as a row until the next line shows what they are.
    is_header_queued: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + Send + 'a, puzzle: &'static str) -> Self {
        Self {
            puzzle,
            lines: Lines::new(input),
            line: 0,
            is_garbled: false,
            ahead: VecDeque::new(),
            ended: false,
            brackets: Vec::new(),
            bracketed: Default::default(),
            unanswered: None,
            title: None,
            doubtful: None,
            wordless_comment: None,
            index_column: None,
            title_word: None,
            after_row: false,
            last_width: 0,
            continues: false,
        }
    }

    /// The token `index` places ahead.
    pub fn peek(&mut self, index: usize) -> Option<&Token> {
        while (self.ahead.len() <= index || self.may_take_back_a_row()) && !self.ended {
            if let Err(fault) = self.read_line() {
                self.ahead.push_back(Token::Fault(fault));
                self.ended = true;
            }
        }
        self.ahead.get(index)
    }

    fn may_take_back_a_row(&self) -> bool {
        self.index_column.is_some_and(|table| table.is_header_queued) && self.lines.has_more()
    }

    /// The first row at or after the token `from`, past any blanks and boundaries, and its place.
    pub fn row_at(&mut self, from: usize) -> Option<(usize, Row)> {
        (from..).find_map(|place| match self.peek(place) {
            Some(Token::Row(row)) => Some(Some((place, row.clone()))),
            Some(Token::Blank | Token::Boundary) => None,
            _ => Some(None),
        })?
    }

    /// The fault at `place` and the row just after it, if that is what stands there.
    pub fn interruption(&mut self, place: usize) -> Option<(ReadError, Row)> {
        let Token::Fault(fault) = self.peek(place)?.clone() else { return None };
        let Token::Row(row) = self.peek(place + 1)? else { return None };
        Some((fault, row.clone()))
    }

    /// The latest line of words, which may name the columns.
    pub fn title(&self) -> Option<&Row> {
        self.title.as_ref()
    }

    /// The latest comment that could be the rest of a row, had its `#` been meant as a cell.
    pub fn wordless_comment(&self) -> Option<&Row> {
        self.wordless_comment.as_ref()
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
        let Some(mut line) = self.lines.next()? else {
            self.ended = true;
            return self.end_text().and(self.unanswered.take().map_or(Ok(()), Err));
        };
        self.line = self.lines.number;
        if !self.brackets.is_empty() {
            return self.read_text(&line);
        }
        // Whether a lone bracket starts an object shows only on the next line.
        while json::starts_object(&line).is_none()
            && line.len() < MAX_OPENING
            && let Some(more) = self.lines.next()?
        {
            line.extend(["\n", &more]);
        }
        if json::starts_object(&line) == Some(true) {
            return self.read_json(line);
        }
        self.read_text(&line)
    }

    fn read_json(&mut self, mut line: String) -> Result<(), ReadError> {
        let (mut document, first) = (Document::default(), self.line);
        while !document.push(&line).map_err(|cause| ReadError::at(first, cause))? {
            line = self.lines.next()?.ok_or(ReadError::at(first, Cause::UnclosedBracket))?;
        }
        self.unanswered = None;
        for (line, item) in document.items(first, self.puzzle) {
            self.line = line;
            self.after_row = true;
            let read = item.and_then(|text| self.read_text(text.trim()));
            if let Err(fault) = read.and(self.end_text()) {
                self.ahead.push_back(Token::Fault(fault));
            }
            self.push_once(Token::Boundary);
        }
        self.after_row = false;
        Ok(())
    }

    /// Reads one or more lines, of which the first is `self.line`.
    fn read_text(&mut self, text: &str) -> Result<(), ReadError> {
        for (number, line) in (self.line..).zip(text.split('\n')) {
            self.line = number;
            self.is_garbled = line.contains(char::REPLACEMENT_CHARACTER);
            if line.starts_with("SAVEFILE:") || line.starts_with("GAME    :") {
                return Err(ReadError::at(number, Cause::TathamSave));
            }
            if let Some((_, comment)) = line.split_once('#')
                && !comment.contains(|c: char| c.is_alphabetic() || c == '#')
            {
                let first_row = comment.split('/').next().unwrap_or_default();
                self.wordless_comment = Some(self.row(number, first_row));
            }
            let text = normalize(line);
            let is_comment = text.trim().is_empty() && line.contains(['#', '＃', '/']);
            if !self.brackets.is_empty() {
                self.read_bracketed(&text)?;
            } else if !is_comment {
                match line::classify(&text, self.after_row && !self.is_like_first_title(&text)) {
                    Line::List(list) => self.read_bracketed(list)?,
                    Line::Cells(cells, size) => self.read_rows(cells, size),
                    Line::Words(as_row) => self.read_words(&text, as_row),
                    Line::Rule => {}
                    Line::Blank => {
                        self.after_row = false;
                        self.doubtful = None;
                        self.push_once(Token::Blank);
                    }
                }
            }
        }
        Ok(())
    }

    fn end_text(&mut self) -> Result<(), ReadError> {
        self.bracketed.1.clear();
        let open = std::mem::take(&mut self.brackets);
        open.first().map_or(Ok(()), |&line| Err(ReadError::at(line, Cause::UnclosedBracket)))
    }

    fn row(&self, line: usize, text: &str) -> Row {
        let mut row = Row::split(line, text);
        row.is_garbled = self.is_garbled;
        row
    }

    fn read_rows(&mut self, text: &str, size: Option<Size>) {
        let text = &*with_slashes(board_column(text));
        let rows = split_rows(text).map(|part| self.row(self.line, part));
        let rows: Vec<Row> = rows.filter(|row| row.len() > 0).take(MAX_JOINED_ROWS).collect();
        let is_bounded = rows.len() > 1 || size.is_some();
        // A board may go on after a `/` that ends its line.
        let continues = text.trim_end().ends_with('/');
        if !std::mem::replace(&mut self.continues, continues) && is_bounded {
            self.doubtful = None;
            self.push_once(Token::Boundary);
        }
        for (index, mut row) in rows.into_iter().enumerate() {
            row.joined = index > 0;
            row.size = size;
            self.push_row(row);
        }
        if is_bounded && !continues {
            self.push_once(Token::Boundary);
        }
    }

    /// Words are a title where one can stand. Between the lines of a batch they are a bad board,
    /// so that the answers still match the lines.
    fn read_words(&mut self, text: &str, as_row: &str) {
        let row = self.row(self.line, text);
        if self.after_row && !self.is_like_first_title(text) && !row.text().ends_with(':') {
            if line::is_bad_row(&row, self.last_width) {
                return self.push_row(row);
            }
            return self.ahead.push_back(Token::Fault(not_a_board(&row)));
        }
        self.title_word.get_or_insert_with(|| first_word(text).to_owned());
        self.unanswered.get_or_insert_with(|| not_a_board(&row));
        self.doubtful = Some(self.row(self.line, as_row));
        self.index_column =
            (row.margin() > 0 || line::is_column_names(&row)).then_some(IndexColumn {
                margin: row.margin(),
                width: row.len(),
                last: None,
                is_header_queued: false,
            });
        self.title = Some(row);
        self.after_row = false;
        self.push_once(Token::Boundary);
    }

    fn is_like_first_title(&self, text: &str) -> bool {
        self.title_word.as_deref().is_some_and(|word| word == first_word(text))
    }

    /// Inside brackets line ends mean nothing: a bracket ends a row.
    fn read_bracketed(&mut self, text: &str) -> Result<(), ReadError> {
        let line = self.line;
        for c in text.chars().chain([' ']) {
            if OPENERS.contains(&c) {
                if self.brackets.len() == MAX_NESTING {
                    return Err(ReadError::at(line, Cause::NestedTooDeep { limit: MAX_NESTING }));
                }
                // A name just before a bracket is a call or a key, as in `array(` or `rows: [`.
                let cells = &mut self.bracketed.1;
                let last = cells.rfind(',').map_or(0, |comma| comma + 1);
                if cells[last..].trim_start().starts_with(char::is_alphabetic)
                    && !line::is_surely_data(&cells[last..])
                {
                    cells.truncate(last);
                }
                self.end_bracketed_row();
                self.brackets.push(line);
            } else if CLOSERS.contains(&c) {
                self.brackets.pop().ok_or(ReadError::at(line, Cause::UnopenedBracket))?;
                if !self.end_bracketed_row() {
                    self.push_once(Token::Boundary);
                }
            } else if self.bracketed.1.len() > MAX_LINE {
                return Err(ReadError::at(self.bracketed.0, Cause::ListTooLong));
            } else if !self.bracketed.1.is_empty() || !c.is_whitespace() {
                if self.bracketed.1.is_empty() {
                    self.bracketed.0 = line;
                }
                self.bracketed.1.push(if c == '\t' { ' ' } else { c });
            }
        }
        if self.brackets.is_empty() {
            self.end_bracketed_row();
        }
        Ok(())
    }

    fn end_bracketed_row(&mut self) -> bool {
        let (line, text) = std::mem::take(&mut self.bracketed);
        // An option after the data, as in `dtype=int8`.
        if text.contains('=') && !line::is_surely_data(&text) {
            return false;
        }
        let row = self.row(line, &text);
        let is_list_of_boards = text.contains('/') || row.cells().all(line::is_spelled_board);
        let found = row.len() > 0;
        if is_list_of_boards {
            for board in text.split(',') {
                self.read_rows(board, None);
            }
        } else if with_slashes(&text) != text {
            self.read_rows(&text, None);
        } else if found {
            self.push_row(row);
        }
        found
    }

    fn push_row(&mut self, row: Row) {
        if let Some(title) = self.doubtful.take().filter(|title| line::is_row_above(title, &row)) {
            self.ahead.push_back(Token::Row(title));
        }
        let row = self.without_index(row);
        // A spreadsheet's column names may stand between a count and its rows.
        let is_count = row.single().is_some_and(|cell| cell.len() < 3);
        self.unanswered = None;
        self.after_row |= !is_count;
        self.last_width = row.len();
        self.ahead.push_back(Token::Row(row));
    }

    fn without_index(&mut self, row: Row) -> Row {
        let first = row.cells().next().and_then(number);
        if let (Some(table), Some(index)) = (self.index_column.take(), first)
            && table.last.map_or(index <= 1, |last| index == last + 1)
            && (row.len() == table.width + 1 || row.slots().count() == table.width + 1)
            && row.margin() == table.margin.saturating_sub(1)
            && !row.joined
        {
            if table.is_header_queued {
                let header = self.ahead.iter().rposition(|token| matches!(token, Token::Row(_)));
                let Some(header) = header else { return row };
                self.ahead.truncate(header);
            }
            self.index_column =
                Some(IndexColumn { last: Some(index), is_header_queued: false, ..table });
            return row.without_first(1);
        }
        let counts_up = |start| row.cells().map(number).eq((start..).map(Some).take(row.len()));
        if !self.after_row && row.len() > 1 && (counts_up(0) || (row.margin() == 1 && counts_up(1)))
        {
            self.index_column = Some(IndexColumn {
                margin: row.margin(),
                width: row.len(),
                last: None,
                is_header_queued: true,
            });
        }
        row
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

/// Without any number at its end, so that `Board1` is like `Board2`.
fn first_word(text: &str) -> &str {
    let mut words = text.split(|c| c == ' ' || SEPARATORS.contains(&c));
    words.find(|word| !word.is_empty()).unwrap_or_default().trim_end_matches(char::is_numeric)
}

fn not_a_board(row: &Row) -> ReadError {
    let value = row.text().rsplit(':').next().unwrap_or_default().trim();
    let is_moves = value.starts_with(char::is_alphabetic)
        && value.chars().all(|c| c.is_ascii_digit() || "UDLRudlr ".contains(c));
    row.fault(if is_moves { Cause::Moves } else { Cause::Words(row.text().to_owned()) })
}
