//! A stained cloth.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Size;

/// The lengths that a side may have.
pub(crate) const SIDES: RangeInclusive<usize> = 3..=128;
/// The most drops on a board, and so the highest density.
pub(crate) const MAX_DROPS: u32 = 100_000;
/// The size in the contest problem that Blur comes from, Aizu Online Judge 0091.
pub(crate) const DEFAULT_SIZE: Size = Size::new(10, 10);

/// The densities on a cloth, and how many drops made them. It may have no solution.
///
/// It is written as the contest does: the number of drops, then one line of densities per row.
/// On a *faded* board some cells cannot be read. They are written `?`, and may hold any amount of
/// ink, or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    drops: u32,
    /// A faded cell has 0.
    densities: Box<[u32]>,
    /// Empty if no cell is faded.
    faded: Box<[bool]>,
}

/// Why some numbers are not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is too short or too long.
    #[error("the cloth is {0}, and each side must be from {min} to {max}", min = SIDES.start(), max = SIDES.end())]
    Size(Size),
    /// The number of densities does not fit the size.
    #[error("a {size} cloth has {} cells, but there are {found} numbers", size.cells())]
    Count {
        /// The size asked for.
        size: Size,
        /// How many numbers were given.
        found: usize,
    },
    /// There are more drops than the limit.
    #[error("there are {0} drops, and the limit is {MAX_DROPS}")]
    Drops(u32),
    /// A cell is darker than the most drops allowed could make it.
    #[error("a cell has density {0}, and the limit is {MAX_DROPS}")]
    Density(u32),
}

impl Board {
    /// A board from its densities in reading order.
    pub fn new(size: Size, drops: u32, densities: Vec<u32>) -> Result<Self, BoardError> {
        if !size.sides_within(&SIDES) {
            return Err(BoardError::Size(size));
        }
        if densities.len() != size.cells() {
            return Err(BoardError::Count { size, found: densities.len() });
        }
        if drops > MAX_DROPS {
            return Err(BoardError::Drops(drops));
        }
        if let Some(&density) = densities.iter().find(|&&density| density > MAX_DROPS) {
            return Err(BoardError::Density(density));
        }
        Ok(Self { size, drops, densities: densities.into(), faded: Box::default() })
    }

    /// A board from its cells in reading order, where `None` is a faded cell.
    pub fn from_cells(size: Size, drops: u32, cells: Vec<Option<u32>>) -> Result<Self, BoardError> {
        let densities = cells.iter().map(|cell| cell.unwrap_or(0)).collect();
        let mut board = Self::new(size, drops, densities)?;
        if cells.contains(&None) {
            board.faded = cells.iter().map(Option::is_none).collect();
        }
        Ok(board)
    }

    /// The board on one line, with `/` for line ends.
    pub(crate) fn to_stored(&self) -> String {
        self.to_string().replace('\n', "/")
    }

    /// Reads exactly what [`Self::to_stored`] writes, and no other form.
    pub(crate) fn from_stored(text: &str) -> Option<Self> {
        let (drops, rows) = text.split_once('/')?;
        let cell = |cell: &str| if cell == "?" { Some(None) } else { cell.parse().ok().map(Some) };
        let cells: Vec<_> = rows.split([' ', '/']).map(cell).collect::<Option<_>>()?;
        let height = rows.split('/').count();
        let size = Size::new(cells.len() / height, height);
        let board = Self::from_cells(size, drops.parse().ok()?, cells).ok()?;
        (board.to_stored() == text).then_some(board)
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many drops fell.
    pub fn drops(&self) -> u32 {
        self.drops
    }

    /// The densities in reading order, with `None` for a faded cell.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        (0..self.densities.len()).map(|cell| self.density(cell))
    }

    /// Whether any cell cannot be read.
    pub fn is_faded(&self) -> bool {
        !self.faded.is_empty()
    }

    /// Whether fewer than half of the cells can be read. Such a board is graded by how many
    /// numbers its steps need at once.
    pub fn is_sparse(&self) -> bool {
        2 * self.faded.iter().filter(|&&is_faded| is_faded).count() > self.size.cells()
    }

    /// The density of a cell numbered in reading order, unless it is faded.
    pub(crate) fn density(&self, cell: usize) -> Option<u32> {
        (self.faded.get(cell) != Some(&true)).then(|| self.densities[cell])
    }
}

/// A string: the board on one line, with `/` between its rows.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.to_stored())
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let board = Self::from_stored(&String::deserialize(input)?);
        board.ok_or_else(|| de::Error::custom("this is no board"))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.drops)?;
        for (cell, density) in self.cells().enumerate() {
            let separator = if cell % self.size.width == 0 { '\n' } else { ' ' };
            match density {
                Some(density) => write!(f, "{separator}{density}")?,
                None => write!(f, "{separator}?")?,
            }
        }
        Ok(())
    }
}
