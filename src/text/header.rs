//! A line that may name a table's columns, and what the names say.

use std::collections::BTreeMap;

use super::cell_or_prose::{is_cell, is_name, is_prose, is_spelled_board, number};
use super::fields;
use super::role::Role;

/// The fewest numbered columns that are looked for here. A shorter run could be a row of a grid,
/// so `indexed_grid` decides it from the indexes below.
const MIN_NUMBERED: usize = 6;
/// pandas indents its printed header by at least this much, to clear the index.
const INDEX_INDENT: &str = "   ";
const BOARD_NAMES: [&str; 9] =
    ["board", "tiles", "state", "puzzle", "scramble", "position", "grid", "densities", "cloth"];
/// Beside `0,1,2,…`, these are names of columns. Any other word could be a board's label.
const COLUMN_NAMES: [&str; 8] =
    ["id", "index", "name", "label", "split", "length", "drops", "unnamed: 0"];

pub(super) struct Header {
    pub separator: char,
    /// In lower case.
    pub names: Vec<String>,
    /// The numbered columns that hold one cell of the board each, in order.
    pub board_cells: Vec<usize>,
    /// The same for the goal.
    pub goal_cells: Vec<usize>,
    /// It leaves room for an index column.
    has_empty_start: bool,
}

impl Header {
    pub fn parse(line: &str) -> Option<Self> {
        let has_empty_start = line.starts_with(INDEX_INDENT)
            || line.trim_start_matches([' ', '"']).starts_with([',', ';', '\t', '|']);
        if !has_empty_start && !line.contains(char::is_alphabetic) {
            return None;
        }
        let separator = fields::separator_of(line);
        let names: Vec<_> =
            fields::split(line, separator).into_iter().map(str::to_lowercase).collect();
        let (goals, boards): (Vec<_>, Vec<_>) = numbered_columns(&names)
            .partition(|columns| matches!(Role::of(&names[columns[0]]), Some(Role::Goal)));
        let [board_cells, goal_cells] =
            [boards, goals].map(|groups| groups.into_iter().min().unwrap_or_default());
        let header = Self { separator, names, board_cells, goal_cells, has_empty_start };
        let is_header = if header.board_cells.is_empty() {
            header.names.len() > 1
                && header.other_names().all(|name| is_prose(name) || name.len() == 1)
                && !header.other_names().any(|name| number(name).is_some())
                && header.other_names().any(is_name)
        } else {
            header.other_names().all(|name| !is_cell(name))
        };
        is_header.then_some(header)
    }

    /// Whether the line could also be a board or a row, as `,0,1,2,…` could.
    pub fn could_be_cells(&self) -> bool {
        self.board_cells.first().is_some_and(|&first| number(&self.names[first]).is_some())
            && !self.other_names().any(|name| {
                let last_word = name.rsplit(['_', ' ']).next().unwrap_or(name);
                COLUMN_NAMES.contains(&name) || COLUMN_NAMES.contains(&last_word)
            })
    }

    /// Whether the first row shows that this is a header: by a number where the header has a name, or
    /// by an index where it has nothing.
    pub fn is_shown_by(&self, row: &[&str]) -> bool {
        let has_named_number = row.len() == self.names.len()
            && self
                .names
                .iter()
                .zip(row)
                .any(|(name, field)| is_name(name) && number(field).is_some());
        has_named_number || (self.has_empty_start && self.has_index_below(row))
    }

    /// Whether it is what pandas writes for a table with no rows.
    pub fn is_of_empty_table(&self) -> bool {
        self.separator == ','
            && self.names[0].is_empty()
            && self.board_cells.first().is_some_and(|&first| self.names[first] == "0")
    }

    fn has_index_below(&self, row: &[&str]) -> bool {
        let has_index = match self.separator {
            ' ' => row.len() == self.names.len() + 1,
            _ => self.names[0].is_empty() && !row[0].is_empty(),
        };
        // `,1,2,…` is also a solved board or top row whose gap is an empty cell.
        let count = self.board_cells.len();
        let is_gap = number(&self.names[self.board_cells[0]]) == Some(1)
            && (count.isqrt().pow(2) != count || number(row[0]).is_some_and(|index| index > 1));
        has_index && !is_gap
    }

    pub fn names_board(&self, column: usize) -> bool {
        let name = &*self.names[column];
        BOARD_NAMES.contains(&name) || Role::of(name) == Some(Role::Start)
    }

    /// Whether it says where the boards are, unlike a title that happens to have commas.
    pub fn locates_boards(&self) -> bool {
        !self.board_cells.is_empty() || (0..self.names.len()).any(|at| self.names_board(at))
    }

    fn other_names(&self) -> impl Iterator<Item = &str> {
        let mut is_numbered = vec![false; self.names.len()];
        for &column in self.board_cells.iter().chain(&self.goal_cells) {
            is_numbered[column] = true;
        }
        let names = self.names.iter().zip(is_numbered);
        names
            .filter(|(name, is_numbered)| !is_numbered && !name.is_empty())
            .map(|(name, _)| &**name)
    }
}

/// Each group of columns whose names differ only in their numbers: `0,1,2,…` or `t1,t2,t3,…`.
fn numbered_columns(names: &[String]) -> impl Iterator<Item = Vec<usize>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut groups = BTreeMap::<String, Vec<usize>>::new();
    for (column, name) in names.iter().enumerate().filter(|(_, name)| name.contains(is_digit)) {
        let stem = if number(name).is_some() { String::new() } else { name.replace(is_digit, "") };
        groups.entry(stem).or_default().push(column);
    }
    groups.into_iter().filter_map(move |(stem, mut columns)| {
        let number_of = |&column: &usize| number(names[column].trim_matches(|c| !is_digit(c)));
        let is_numbered = if stem.is_empty() {
            let first = number_of(&columns[0]).filter(|&first| first <= 1)?;
            columns.iter().zip(first..).all(|(column, own)| number_of(column) == Some(own))
        } else {
            // A program that sorts names puts `t10` before `t2`.
            columns.sort_by_key(number_of);
            columns.iter().all(|&column| {
                names[column].starts_with(char::is_alphabetic) && !is_spelled_board(&names[column])
            })
        };
        (is_numbered && columns.len() >= MIN_NUMBERED).then_some(columns)
    })
}
