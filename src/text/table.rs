//! The rows under a table's header. Each gives one token, whatever other columns it has.

use serde_json::value::to_raw_value;
use serde_json::{Map, Value};

use super::cell_or_prose::{holds_board, is_cell, is_spelled_board, number, words};
use super::error::{ReadError, TableError};
use super::fields;
use super::header::Header;
use super::role::Role;
use super::row::Row;
use super::stated_size::{Dimension, INITIALS};
use super::token::Token;

/// The cells of the smallest board.
const MIN_CELLS: usize = 4;

pub(super) struct Table {
    pub header: Header,
    /// It is known once a first row has shown that the header is one.
    layout: Option<Layout>,
    /// The line above was a row, so the next is one too unless it is far too short.
    pub is_open: bool,
    last_index: Option<u32>,
}

struct Layout {
    /// 1 if the rows start with an index for which the header has no field, and otherwise 0.
    index_fields: usize,
    /// The columns of the board. There are none if several could be meant.
    board: Vec<usize>,
    goal: Vec<usize>,
}

impl Table {
    pub fn new(header: Header) -> Self {
        Self { header, layout: None, is_open: false, last_index: None }
    }

    /// The tokens for this line, if it is a row of the table.
    pub fn read_row(&mut self, line: usize, text: &str) -> Option<Vec<Token>> {
        let fields = fields::split(text, self.header.separator);
        // In `goal,1 2 3/…`, the first field is a label, which the usual reader understands.
        if 2 * fields.len() <= self.header.names.len() || Role::of(fields[0]).is_some() {
            return None;
        }
        if !self.is_open {
            self.layout = Some(self.layout_for(&fields)?);
            self.is_open = true;
        }
        let Layout { index_fields, board, goal } = self.layout.as_ref()?;
        let (index, fields) = (number(fields[0]), &fields[*index_fields..]);
        let fault = |error| Some(vec![Token::Fault(ReadError::at(line, error))]);
        let (found, named) = (fields.len(), self.header.names.len());
        let describes_board = !goal.is_empty() || self.level_columns().next().is_some();
        if found != named {
            // A board in one field can be found without the header.
            let is_findable = !describes_board && fields.iter().any(|field| holds_board(field));
            return if is_findable { None } else { fault(TableError::Ragged { found, named }) };
        }
        match board.len() {
            0 => return fault(TableError::SeveralBoards),
            _ if board.iter().all(|&at| fields[at].is_empty()) => return fault(TableError::Empty),
            1 => return Some(vec![self.level(line, fields, board, goal)]),
            _ if describes_board => return Some(vec![self.level(line, fields, board, goal)]),
            _ => {}
        }
        // These cells are a whole board or one row of a wide one, as the puzzle's reader finds.
        let slots = board.iter().map(|&at| fields[at].to_owned()).collect();
        let row = Token::Row(Row { line, slots, ..Row::default() });
        let index = index.filter(|_| *index_fields + board[0] > 0);
        let last_index = std::mem::replace(&mut self.last_index, index);
        let follows =
            last_index.zip(index).is_none_or(|(last, own)| own.checked_sub(last) == Some(1));
        Some(if follows { vec![row] } else { vec![Token::Boundary, row] })
    }

    /// Where the boards are, if these fields can be a first row.
    fn layout_for(&self, fields: &[&str]) -> Option<Layout> {
        let header = &self.header;
        let index_fields = usize::from(fields.len() == header.names.len() + 1);
        let is_as_wide = fields.len() == header.names.len() + index_fields;
        if header.board_cells.is_empty() {
            let index_fields = if header.separator == ' ' { index_fields } else { 0 };
            let fields = &fields[index_fields..];
            let (board, goal) = self.board_and_goal_columns(fields)?;
            return Some(Layout { index_fields, board, goal });
        }
        let is_row = match &self.layout {
            Some(earlier) => is_as_wide && index_fields == earlier.index_fields,
            None => !header.could_be_cells() || header.is_shown_by(fields),
        };
        let (board, goal) = (header.board_cells.clone(), header.goal_cells.clone());
        is_row.then_some(Layout { index_fields, board, goal })
    }

    /// The columns for a table that has each board in one field.
    fn board_and_goal_columns(&self, fields: &[&str]) -> Option<(Vec<usize>, Vec<usize>)> {
        let header = &self.header;
        if fields.len() != header.names.len() {
            return None;
        }
        let columns = || 0..fields.len();
        let has_start = header.names.iter().any(|name| Role::of(name) == Some(Role::Start));
        let goal = columns().find(|&at| match Role::of(&header.names[at]) {
            // In a data set, `target` is often the number to be predicted.
            Some(Role::Goal) => header.names[at].contains("goal") || has_cells(fields[at]),
            Some(Role::End) => has_start && has_cells(fields[at]),
            _ => false,
        });
        let others = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            columns().filter(|&at| Some(at) != goal && test(at)).collect()
        };
        let mut board = others(&|at| header.names_board(at) && has_cells(fields[at]));
        if board.is_empty() {
            board = others(&|at| holds_board(fields[at]));
        }
        if header.separator == ' ' {
            // Any title has spaces, so only one that names what a board needs is a header.
            let describes_board = goal.is_some() || self.level_columns().next().is_some();
            board.retain(|&at| describes_board && header.names_board(at));
        } else if board.is_empty() && !fields.iter().all(|field| words(field).all(is_cell)) {
            // The first row's board may be missing or spoilt.
            board = others(&|at| header.names_board(at));
        }
        match board.len() {
            0 => None,
            1 => Some((board, Vec::from_iter(goal))),
            _ => Some((Vec::new(), Vec::new())),
        }
    }

    /// The columns that give a board's size or its number of drops.
    fn level_columns(&self) -> impl Iterator<Item = usize> {
        let names = &self.header.names;
        let has_initials = INITIALS.iter().all(|initial| names.iter().any(|name| name == initial));
        (0..names.len()).filter(move |&at| {
            let name = &*names[at];
            name == "drops"
                || Dimension::of(name).is_some()
                || (has_initials && INITIALS.contains(&name))
        })
    }

    /// The row as a JSON level, whose reader knows what each of its fields means.
    fn level(&self, line: usize, fields: &[&str], board: &[usize], goal: &[usize]) -> Token {
        let joined =
            |columns: &[usize]| columns.iter().map(|&at| fields[at]).collect::<Vec<_>>().join(",");
        let texts = [("board", joined(board)), ("goal", joined(goal))];
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        let mut level: Map<_, _> = texts.map(|(name, text)| (name.into(), text.into())).collect();
        for at in self.level_columns().filter(|&at| !fields[at].is_empty()) {
            let value = number(fields[at]).map_or_else(|| fields[at].into(), Value::from);
            level.insert(self.header.names[at].clone(), value);
        }
        Token::Json(to_raw_value(&level).expect("a map of strings and numbers is JSON"), line)
    }
}

/// Whether a field has enough cells for a board of either puzzle, good or bad.
fn has_cells(field: &str) -> bool {
    let cells = words(field).flat_map(|word| word.split('/')).filter(|word| is_cell(word));
    cells.count() >= MIN_CELLS || is_spelled_board(field)
}
