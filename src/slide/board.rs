//! A position of the sliding puzzle, and the rules.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Move;
use crate::Size;

/// The lengths that a side may have.
pub(crate) const SIDES: RangeInclusive<usize> = 2..=100;

/// The most cells on a small board. Up to this size, a proof nearly always takes under a second.
pub(crate) const SMALL_CELLS: usize = 16;

/// A position with every tile exactly once. It may still be unsolvable.
///
/// It is written as rows split by `/`, with `0` for the gap: `1 2 3/4 5 6/7 0 8`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Box<[u16]>,
    gap: usize,
    /// Where the gap belongs. The tiles belong on the other cells, in reading order. It is the last
    /// cell on every board that leaves this crate.
    gap_home: usize,
}

/// Why some numbers are not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is too short or too long.
    #[error("the board is {0}, and each side must be from {min} to {max}", min = SIDES.start(), max = SIDES.end())]
    Size(Size),
    /// The number of tiles does not fit the size.
    #[error("a {size} board has {} cells, but there are {found} numbers", size.cells())]
    Count {
        /// The size asked for.
        size: Size,
        /// How many numbers were given.
        found: usize,
    },
    /// A number is too large to be a tile.
    #[error("there is no tile {tile} on a {size} board: its tiles are 1 to {}, and 0 is the gap", size.cells() - 1)]
    NoSuchTile {
        /// The size asked for.
        size: Size,
        /// The number at fault.
        tile: u16,
    },
    /// A number appears twice, so another is missing.
    #[error("{} appears twice and {} is missing", tile_name(*twice), tile_name(*missing))]
    Repeated {
        /// The first number seen for a second time.
        twice: u16,
        /// The lowest number that is absent.
        missing: u16,
    },
}

fn tile_name(tile: u16) -> String {
    if tile == 0 { "the gap".into() } else { format!("tile {tile}") }
}

/// Why a board cannot reach the goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this board cannot be solved: it is an odd number of tile swaps from the goal, and sliding only ever makes an even number. Swap tiles {} and {} to make it solvable",
    swap.0, swap.1
)]
#[non_exhaustive]
pub struct Unsolvable {
    /// Two tiles whose exchange makes the board solvable.
    pub swap: (u16, u16),
}

/// A move for which no tile stands on that side of the gap.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({}) is illegal: no tile can slide {direction} into the gap", direction.letter())]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its position in the sequence, from 1.
    pub number: usize,
    /// The way that a tile was to move.
    pub direction: Move,
}

impl Board {
    /// A board from its tiles in reading order, with 0 for the gap.
    pub fn new(size: Size, tiles: Vec<u16>) -> Result<Self, BoardError> {
        check_size(size)?;
        if tiles.len() != size.cells() {
            return Err(BoardError::Count { size, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut repeated = None;
        for &tile in &tiles {
            let slot =
                seen.get_mut(usize::from(tile)).ok_or(BoardError::NoSuchTile { size, tile })?;
            if std::mem::replace(slot, true) {
                repeated.get_or_insert(tile);
            }
        }
        if let (Some(twice), Some(missing)) = (repeated, seen.iter().position(|&seen| !seen)) {
            return Err(BoardError::Repeated { twice, missing: missing as u16 });
        }
        Ok(Self::from_permutation(size, tiles))
    }

    /// Reads exactly what `Display` writes, and no other form.
    pub(crate) fn from_stored(text: &str) -> Option<Self> {
        let tiles: Vec<u16> =
            text.split([' ', '/']).map(|tile| tile.parse::<u16>().ok()).collect::<Option<_>>()?;
        let height = text.split('/').count();
        let board = Self::new(Size::new(tiles.len() / height, height), tiles).ok()?;
        (board.to_string() == text).then_some(board)
    }

    /// For tiles that are known to hold each number once.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        let gap = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds the gap");
        Self { size, tiles: tiles.into(), gap, gap_home: size.cells() - 1 }
    }

    /// A board from the home of what stands on each cell.
    pub(super) fn from_homes(size: Size, homes: &[usize], gap_home: usize) -> Self {
        let tile = |&home: &usize| match home.cmp(&gap_home) {
            Ordering::Less => home as u16 + 1,
            Ordering::Equal => 0,
            Ordering::Greater => home as u16,
        };
        Self { gap_home, ..Self::from_permutation(size, homes.iter().map(tile).collect()) }
    }

    /// The same position, renumbered so that it is solved when its tiles stand as in `goal`.
    pub(super) fn aimed_at(&self, goal: &[u16]) -> Self {
        let mut home_of = vec![0; goal.len()];
        for (cell, &tile) in goal.iter().enumerate() {
            home_of[usize::from(tile)] = cell;
        }
        let homes: Vec<usize> = self.tiles.iter().map(|&tile| home_of[usize::from(tile)]).collect();
        Self::from_homes(self.size, &homes, home_of[0])
    }

    /// The goal: reading order, with the gap last.
    pub fn goal(size: Size) -> Result<Self, BoardError> {
        check_size(size)?;
        Ok(Self::from_permutation(size, (1..size.cells() as u16).chain([0]).collect()))
    }

    /// The position that this board is to reach.
    pub(super) fn solved(&self) -> Self {
        Self::from_homes(self.size, &Vec::from_iter(0..self.size.cells()), self.gap_home)
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, with 0 for the gap.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The gap's cell, in reading order from 0.
    pub fn gap(&self) -> usize {
        self.gap
    }

    /// Whether this is the goal.
    pub fn is_solved(&self) -> bool {
        (0..self.tiles.len()).all(|cell| self.is_home(cell))
    }

    pub(crate) fn has_first_tiles_home(&self, tiles: usize) -> bool {
        (0..tiles).all(|cell| self.is_home(cell))
    }

    /// The cell where `tile`, or the gap, belongs.
    pub(crate) fn home(&self, tile: u16) -> usize {
        match usize::from(tile) {
            0 => self.gap_home,
            tile if tile <= self.gap_home => tile - 1,
            tile => tile,
        }
    }

    /// Whether it has at most [`SMALL_CELLS`] cells, so that a proof can be expected.
    pub(crate) fn is_small(&self) -> bool {
        self.size.cells() <= SMALL_CELLS
    }

    /// The cell where `tile` stands.
    pub(crate) fn cell_of(&self, tile: u16) -> usize {
        self.tiles.iter().position(|&other| other == tile).expect("a board holds every tile")
    }

    /// How many steps a tile is from its home.
    pub(crate) fn distance_home(&self, tile: u16) -> usize {
        self.size().distance(self.cell_of(tile), self.home(tile))
    }

    /// Whether what stands on `cell` belongs there.
    pub(crate) fn is_home(&self, cell: usize) -> bool {
        self.home(self.tiles[cell]) == cell
    }

    /// The cell of the tile that this move would slide, if there is one.
    pub(crate) fn source(&self, direction: Move) -> Option<usize> {
        let (dx, dy) = direction.step();
        self.size.offset(self.gap, -dx, -dy)
    }

    /// Slides a tile that way into the gap and returns it, or `None` if no tile can.
    pub fn slide(&mut self, direction: Move) -> Option<u16> {
        let source = self.source(direction)?;
        let tile = self.tiles[source];
        self.tiles.swap(self.gap, source);
        self.gap = source;
        Some(tile)
    }

    /// The position after `moves`.
    pub fn after(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        for (index, &direction) in moves.iter().enumerate() {
            board.slide(direction).ok_or(IllegalMove { number: index + 1, direction })?;
        }
        Ok(board)
    }

    /// The way that the tile in this cell slides towards the gap, if they share a row or a column.
    pub(crate) fn way_to_gap(&self, cell: usize) -> Option<Move> {
        let ((x, y), (gap_x, gap_y)) = (self.size().xy(cell), self.size().xy(self.gap()));
        let step = (gap_x.cmp(&x) as isize, gap_y.cmp(&y) as isize);
        Move::ALL.into_iter().find(|direction| direction.step() == step)
    }

    /// Whether `moves` are legal and end at the goal.
    pub(crate) fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.after(moves).is_ok_and(|end| end.is_solved())
    }

    /// The sum of every tile's distance from home, which no solution can beat.
    pub fn manhattan(&self) -> u32 {
        let tiles = self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| self.size.distance(cell, self.home(tile)) as u32).sum()
    }

    /// Tells by parity whether the goal can be reached.
    pub fn check_solvable(&self) -> Result<(), Unsolvable> {
        // A move is one swap with the gap and one step of the gap, so the two parities stay equal.
        let mut visited = vec![false; self.tiles.len()];
        let mut swaps = 0;
        for start in 0..self.tiles.len() {
            let mut cell = start;
            while !std::mem::replace(&mut visited[cell], true) {
                cell = self.home(self.tiles[cell]);
                swaps += usize::from(cell != start);
            }
        }
        if swaps % 2 == self.size.distance(self.gap, self.home(0)) % 2 {
            return Ok(());
        }
        // Any two tiles would do, but misplaced ones are more likely to be the typing mistake.
        let mut cells: Vec<usize> =
            (0..self.tiles.len()).rev().filter(|&cell| cell != self.gap).collect();
        cells.sort_by_key(|&cell| self.is_home(cell));
        let (a, b) = (self.tiles[cells[0]], self.tiles[cells[1]]);
        Err(Unsolvable { swap: (a.min(b), a.max(b)) })
    }
}

fn check_size(size: Size) -> Result<(), BoardError> {
    if size.sides_within(&SIDES) { Ok(()) } else { Err(BoardError::Size(size)) }
}

/// A string: the board as it is displayed.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.to_string())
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
        for (cell, tile) in self.tiles.iter().enumerate() {
            match (cell, cell % self.size.width) {
                (0, _) => write!(f, "{tile}")?,
                (_, 0) => write!(f, "/{tile}")?,
                _ => write!(f, " {tile}")?,
            }
        }
        Ok(())
    }
}
