//! One row of cells, whatever stood between them.

use std::error::Error;

use super::cell_or_prose::{SEPARATORS, number, words};
use super::error::{Advice, ReadError, ShapeError};
use crate::Size;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    /// The titles above it, and then any label before its cells.
    pub labels: Vec<String>,
    /// The line of a row of empty cells between it and the row before.
    pub empty_row_above: Option<usize>,
    /// Every cell, the empty ones too.
    pub slots: Vec<String>,
    /// A `/` ties it to the next row.
    pub continues: bool,
}

impl Row {
    pub fn split(line: usize, text: &str) -> Self {
        let text = text.trim_matches(' ');
        // A drawn table's border, or an indent, does not enclose a cell.
        let text =
            text.strip_prefix('|').map_or(text, |text| text.strip_suffix('|').unwrap_or(text));
        let unindented = text.trim_start();
        let is_indented = !unindented.contains('\t') && unindented.contains([' ', ',', ';', '|']);
        let mut slots = Vec::new();
        for field in if is_indented { unindented } else { text }.split(SEPARATORS) {
            if field.trim_matches(' ').is_empty() {
                slots.push(String::new());
            }
            slots.extend(field.split(' ').filter(|cell| !cell.is_empty()).map(String::from));
        }
        Self { line, slots, ..Self::default() }
    }

    /// The rows of a line, which are split by `/`, or by `;` if several cells stand between each
    /// two, as in `1,2;3,0`.
    pub(super) fn split_all(line: usize, text: &str) -> Vec<Self> {
        let sizes = text.split(';').map(|group| words(group).count()).filter(|&size| size > 0);
        let splits_rows = text.contains(';') && sizes.min().is_some_and(|size| size > 1);
        let mut previous = ' ';
        let ends_row = |c: char| {
            // The slash of `n/a` or `#DIV/0!` splits nothing.
            let is_in_word = matches!(std::mem::replace(&mut previous, c), 'n' | 'N' | 'V');
            (c == '/' && !is_in_word) || (c == ';' && splits_rows)
        };
        let rows = text.split(ends_row).map(|part| Self::split(line, part));
        let mut rows: Vec<Self> = rows.filter(|row| row.len() > 0).collect();
        for row in rows.iter_mut().rev().skip(1) {
            row.continues = true;
        }
        rows
    }

    /// The cells that hold something.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.slots.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// How many cells hold something.
    pub fn len(&self) -> usize {
        self.cells().count()
    }

    /// How many empty cells come first.
    pub fn margin(&self) -> usize {
        self.slots.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// The cell, if there is just one.
    pub fn single(&self) -> Option<&str> {
        let mut cells = self.cells();
        cells.next().filter(|_| cells.next().is_none())
    }

    /// The number, if that is all there is.
    pub fn number(&self) -> Option<u32> {
        self.single().and_then(number)
    }

    /// Whether its cells count up from `first`, as the header of a table may.
    pub fn counts_from(&self, first: u32) -> bool {
        self.cells().zip(first..).all(|(cell, own)| number(cell) == Some(own))
    }

    /// Its one word, if that is long enough to be a row with nothing between its cells.
    pub fn run(&self) -> Option<&str> {
        self.single().filter(|word| word.len() >= 3)
    }

    /// The row with a cell for each character.
    pub fn spelled_out(&self) -> Self {
        Self {
            slots: self.cells().flat_map(str::chars).map(String::from).collect(),
            ..self.clone()
        }
    }

    /// The size in a label such as `4x4:`, which may end a link.
    pub fn size_in_label(&self) -> Option<Size> {
        let size = self.labels.last()?.rsplit(['#', ':', '=']).next()?;
        size.parse().ok().filter(|_| size.contains(['x', 'X']) && self.len() > 3 && !self.continues)
    }

    pub fn fault(&self, cause: impl Error + Send + Sync + 'static) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

/// The size that the text states, which must agree with any that is `asked` for, or else that one.
pub(crate) fn agreed_size(
    own: Option<Size>,
    asked: Option<Size>,
) -> Result<Option<Size>, ReadError> {
    match own.zip(asked) {
        Some((own, asked)) if own != asked => {
            Err(ReadError::new(ShapeError::OtherSize(own)).advising(Advice::SizeGiven(asked)))
        }
        _ => Ok(own.or(asked)),
    }
}

/// The size of some rows, or an error at the row that is unlike the others.
pub(crate) fn rectangle(rows: &[Row]) -> Result<Size, ReadError> {
    let width = rows.first().map_or(0, Row::len);
    let (odd, side, width) = match (rows.iter().position(|row| row.len() != width), rows) {
        (None, _) => return Ok(Size::new(width, rows.len())),
        (Some(1), [top, second, third, ..]) if second.len() == third.len() => {
            (top, "below", second.len())
        }
        (Some(odd), _) => (&rows[odd], "above", width),
    };
    Err(odd.fault(ShapeError::Ragged { found: odd.len(), side, width }))
}
