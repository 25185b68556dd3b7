//! The shape of a board, for both puzzles.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Width and height in cells. Written `4x3`, width first; `4` is `4x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// The column and row of a cell numbered in reading order.
    pub(crate) const fn xy(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub(crate) const fn cell(self, x: usize, y: usize) -> usize {
        y * self.width + x
    }

    /// The cell `dx` columns and `dy` rows away, if it is on the board.
    pub(crate) fn offset(self, cell: usize, dx: isize, dy: isize) -> Option<usize> {
        let (x, y) = self.xy(cell);
        let x = x.checked_add_signed(dx).filter(|&x| x < self.width)?;
        let y = y.checked_add_signed(dy).filter(|&y| y < self.height)?;
        Some(self.cell(x, y))
    }

    /// The number of steps along rows and columns between two cells.
    pub(crate) const fn distance(self, a: usize, b: usize) -> usize {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }

    pub(crate) fn sides_within(self, sides: &RangeInclusive<usize>) -> bool {
        sides.contains(&self.width) && sides.contains(&self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Text that is not a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is a width and a height, as in 4x3, or one number for a square")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().map_err(|_| ParseSizeError);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(side(width)?, side(height)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_width_first() {
        assert_eq!("4x3".parse(), Ok(Size::new(4, 3)));
        assert_eq!(" 2 × 8 ".parse(), Ok(Size::new(2, 8)));
        assert_eq!("5".parse(), Ok(Size::new(5, 5)));
        for bad in ["", "x", "4x", "-4", "4x4x4", "four"] {
            assert_eq!(bad.parse::<Size>(), Err(ParseSizeError), "{bad}");
        }
    }
}
