//! Drops of ink and the cells that they cover.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Size;

/// One of the three shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum DropSize {
    /// Size 1: a plus of 5 cells.
    Small,
    /// Size 2: a square of 9 cells.
    Medium,
    /// Size 3: a diamond of 13 cells.
    Large,
}

impl DropSize {
    pub(crate) const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// Each shape is the one before it and this many cells more.
    pub(crate) const GROWTH: usize = 4;

    /// The size as an answer writes it: 1, 2 or 3.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The size written as 1, 2 or 3.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.number() == number)
    }

    /// How many cells it covers.
    pub(crate) const fn area(self) -> usize {
        5 + Self::GROWTH * self as usize
    }

    /// The ink that it has more than a small drop, in units of [`Self::GROWTH`].
    pub(crate) const fn surplus(self) -> u64 {
        self as u64
    }

    /// The covered cells, as columns and rows from the centre.
    pub(crate) fn offsets(self) -> &'static [(isize, isize)] {
        // A line for what each size adds.
        #[rustfmt::skip]
        const CELLS: [(isize, isize); 13] = [
            (0, 0), (0, -1), (-1, 0), (1, 0), (0, 1),
            (-1, -1), (1, -1), (-1, 1), (1, 1),
            (0, -2), (-2, 0), (2, 0), (0, 2),
        ];
        &CELLS[..self.area()]
    }

    /// Every drop of this size that lies on a cloth, in reading order.
    pub(crate) fn spots(self, cloth: Size) -> impl Iterator<Item = InkDrop> {
        let inside = move |side: usize| self.radius()..side.saturating_sub(self.radius());
        inside(cloth.height)
            .flat_map(move |y| inside(cloth.width).map(move |x| InkDrop { x, y, size: self }))
    }

    /// How far the shape reaches from its centre.
    pub(crate) const fn radius(self) -> usize {
        if matches!(self, Self::Large) { 2 } else { 1 }
    }
}

impl Serialize for DropSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for DropSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        Self::from_number(number)
            .ok_or_else(|| de::Error::custom(format_args!("a size is 1, 2 or 3, not {number}")))
    }
}

impl fmt::Display for DropSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        })
    }
}

/// A drop on the cloth. It is written `x y size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InkDrop {
    /// The centre's column, from 0.
    pub x: usize,
    /// The centre's row, from 0.
    pub y: usize,
    /// The shape.
    pub size: DropSize,
}

impl InkDrop {
    /// Whether the drop lies wholly on a cloth of this size.
    pub(crate) fn lies_on(self, cloth: Size) -> bool {
        let radius = self.size.radius();
        let inside = |centre: usize, side| centre >= radius && centre.saturating_add(radius) < side;
        inside(self.x, cloth.width) && inside(self.y, cloth.height)
    }

    /// Whether it covers the cell in this column and row.
    pub(crate) fn covers(self, (x, y): (usize, usize)) -> bool {
        let (across, down) = (self.x.abs_diff(x), self.y.abs_diff(y));
        match self.size {
            DropSize::Medium => across.max(down) <= 1,
            size => across + down <= size.radius(),
        }
    }

    /// The covered cells that are on the cloth, numbered in reading order.
    pub(crate) fn cells(self, cloth: Size) -> impl Iterator<Item = usize> + Clone {
        self.size.offsets().iter().filter_map(move |&(dx, dy)| {
            let (x, y) = (self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy));
            (x < cloth.width && y < cloth.height).then(|| cloth.cell(x, y))
        })
    }
}

impl fmt::Display for InkDrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.size.number())
    }
}
