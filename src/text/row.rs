//! One row of cells, whatever stood between them.

use super::error::{Cause, ReadError};
use crate::Size;

/// A title can hold a date and a time, which are six numbers. A line with more is data.
const MAX_NUMBERS_IN_TITLE: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    /// A `/` tied it to the row before.
    pub joined: bool,
    /// The size written before it, as in `4x4:1,2,...`.
    pub size: Option<Size>,
    /// The cells with one space between them, so that a long row costs no more than its text.
    text: String,
    len: usize,
}

impl Row {
    /// Commas, semicolons and tabs can enclose an empty cell. Spaces cannot.
    pub(super) fn split(line: usize, text: &str) -> Self {
        let fields = text.split([',', ';', '\t']);
        Self::from_cells(
            line,
            fields.flat_map(|field| {
                let words = field.split(' ').filter(|word| !word.is_empty());
                words.chain(field.trim_matches(' ').is_empty().then_some(""))
            }),
        )
    }

    pub fn from_cells<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut row = Self { line, ..Self::default() };
        for cell in cells {
            row.text.push_str(cell);
            row.text.push(' ');
            row.len += usize::from(!cell.is_empty());
        }
        row.text.pop();
        row
    }

    /// Every cell, the empty ones too.
    pub fn slots(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(' ')
    }

    /// The cells that hold something.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.slots().filter(|cell| !cell.is_empty())
    }

    /// How many empty cells come first.
    pub fn margin(&self) -> usize {
        self.slots().take_while(|cell| cell.is_empty()).count()
    }

    /// How many cells hold something.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn text(&self) -> &str {
        self.text.trim_matches(' ')
    }

    /// The cell, if there is just one.
    pub fn single(&self) -> Option<&str> {
        (self.len == 1).then(|| self.text())
    }

    /// A lone run of three or more digits and `marks`, as one cell for each.
    pub fn spelled_out(&self, marks: &str) -> Option<Self> {
        let run = self.single().filter(|run| run.len() >= 3)?;
        run.chars().all(|c| c.is_ascii_digit() || marks.contains(c)).then(|| Self {
            joined: self.joined,
            size: self.size,
            ..Self::from_cells(self.line, run.split_inclusive(|_| true))
        })
    }

    /// Whether this reads as words, and not as numbers with a typo among them. The test is
    /// looser where a title may stand.
    pub(super) fn is_prose(&self, may_be_title: bool) -> bool {
        let is_data = |cell: &str| {
            let cell = cell.strip_prefix('-').unwrap_or(cell);
            cell.chars().all(|c| c.is_ascii_digit() || "._xX".contains(c)) || number(cell).is_some()
        };
        // An invalid byte is most likely a letter in a legacy encoding.
        let is_letter = |c: &char| c.is_alphabetic() || *c == char::REPLACEMENT_CHARACTER;
        let is_word = |cell: &str| cell.chars().filter(is_letter).count() > 1;
        let numbers = self.cells().filter(|cell| is_data(cell)).count();
        match self.single() {
            Some(cell) if cell.contains(['x', 'X']) && cell.parse::<Size>().is_ok() => may_be_title,
            // A row of digits with one typo.
            Some(cell)
                if cell.len() > 3
                    && cell.chars().filter(char::is_ascii_digit).count() + 1 == cell.len() =>
            {
                false
            }
            _ if may_be_title && self.cells().next().is_some_and(is_word) => {
                numbers <= MAX_NUMBERS_IN_TITLE
            }
            _ => numbers == 0 || (self.cells().any(is_word) && 2 * numbers <= self.len),
        }
    }

    pub fn fault(&self, cause: Cause) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

/// A whole number, also as a spreadsheet writes it: `7.0` or `7E+00`. One too large to hold
/// saturates.
pub(crate) fn number(cell: &str) -> Option<u32> {
    if !cell.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let as_float =
        || cell.parse::<f64>().ok().filter(|value| value.is_infinite() || value.fract() == 0.0);
    cell.parse().ok().or_else(|| as_float().map(|value| value as u32))
}
