//! One row of cells, whatever stood between them.

use super::error::{Cause, ReadError};
use crate::Size;

/// What can enclose an empty cell. Spaces cannot.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// No tile or count has this many characters.
const LONG_RUN: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    /// A `/` tied it to the row before.
    pub joined: bool,
    /// The size written before it, as in `4x4:1,2,...`.
    pub size: Option<Size>,
    /// What follows the first cell stands between no other two, as after an index.
    pub is_first_apart: bool,
    /// Its line had bytes that are not UTF-8.
    pub(super) is_garbled: bool,
    /// The cells with one space between them, so that a long row costs no more than its text.
    text: String,
    len: usize,
}

impl Row {
    pub(super) fn split(line: usize, text: &str) -> Self {
        let fields = text.split(SEPARATORS);
        let is_in_cell = |c| c != ' ' && !SEPARATORS.contains(&c);
        let mut gaps = text.trim().split(is_in_cell).filter(|gap| !gap.is_empty());
        let is_first_apart = gaps.next().is_some_and(|first| gaps.all(|gap| gap != first));
        let row = Self::from_cells(
            line,
            fields.flat_map(|field| {
                let words = field.split(' ').filter(|word| !word.is_empty());
                words.chain(field.trim_matches(' ').is_empty().then_some(""))
            }),
        );
        Self { is_first_apart, ..row }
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
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text.split(' ')
    }

    /// The cells that hold something.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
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

    /// A lone run of three or more digits and `marks`, as one cell for each. A long run may have one
    /// other character, which is a typo.
    pub fn spelled_out(&self, marks: &str) -> Option<Self> {
        let run = self.single().filter(|run| run.len() >= 3)?;
        let typos = run.chars().filter(|&c| !c.is_ascii_digit() && !marks.contains(c)).count();
        let is_spelled = typos <= usize::from(run.len() >= LONG_RUN);
        is_spelled.then(|| self.by_character())
    }

    /// The row with a cell for each character.
    pub fn by_character(&self) -> Self {
        self.with_cells(self.cells().flat_map(|cell| cell.split_inclusive(|_| true)))
    }

    /// The row without its first cells.
    pub fn without_first(&self, count: usize) -> Self {
        let mut left = count;
        let rest = self.slots().skip_while(|cell| {
            let is_skipped = left > 0;
            left -= usize::from(is_skipped && !cell.is_empty());
            is_skipped
        });
        self.with_cells(rest)
    }

    fn with_cells<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Self {
        let Self { text, len, .. } = Self::from_cells(self.line, cells);
        Self { text, len, ..*self }
    }

    pub fn fault(&self, cause: Cause) -> ReadError {
        let is_about_text = matches!(
            cause,
            Cause::Words(_) | Cause::NotATile(_) | Cause::NotADensity(_) | Cause::NotANumber(_)
        );
        ReadError::at(
            self.line,
            if self.is_garbled && is_about_text { Cause::NotUtf8 } else { cause },
        )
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
