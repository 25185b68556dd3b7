//! The ways in which half of a cloth can repeat the other half.

use crate::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Symmetry {
    pub const ALL: [Self; 3] = [Self::LeftRight, Self::TopBottom, Self::HalfTurn];

    /// The column and row that match these.
    pub fn image(self, size: Size, (x, y): (usize, usize)) -> (usize, usize) {
        let (far_x, far_y) = (size.width - 1 - x, size.height - 1 - y);
        match self {
            Self::LeftRight => (far_x, y),
            Self::TopBottom => (x, far_y),
            Self::HalfTurn => (far_x, far_y),
        }
    }
}

/// A cell's distance across and down from the middle of the cloth, in half cells.
pub(super) fn from_middle(size: Size, cell: usize) -> (usize, usize) {
    let (x, y) = size.xy(cell);
    ((2 * x + 1).abs_diff(size.width), (2 * y + 1).abs_diff(size.height))
}
