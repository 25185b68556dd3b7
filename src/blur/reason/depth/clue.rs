//! One number, and the drops that could add to it.

use crate::blur::InkDrop;

/// Ink or drops that are still to be accounted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    /// A column and a row, or `None` for the count of drops.
    pub cell: Option<(usize, usize)>,
    pub needs: u32,
}

impl Number {
    pub fn counts(&self, drop: InkDrop) -> bool {
        self.cell.is_none_or(|cell| drop.covers(cell))
    }
}

/// A drop that fits, and how many times over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fit {
    pub drop: InkDrop,
    pub times: u32,
}

/// A number, and the drops that fit and would add to it.
pub(super) struct Clue {
    pub number: Number,
    pub fits: Vec<Fit>,
}
