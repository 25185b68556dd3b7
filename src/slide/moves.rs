//! Moves and their notation.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Size;

/// The most moves that one text may spell out. A repeat count could otherwise ask for any amount
/// of memory.
const MAX_MOVES: usize = 10_000_000;

/// The way that a tile slides into the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    /// The tile below the gap moves up.
    Up,
    /// The tile above the gap moves down.
    Down,
    /// The tile right of the gap moves left.
    Left,
    /// The tile left of the gap moves right.
    Right,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) const fn transposed(self) -> Self {
        match self {
            Self::Up => Self::Left,
            Self::Down => Self::Right,
            Self::Left => Self::Up,
            Self::Right => Self::Down,
        }
    }

    pub(crate) const fn axis(self) -> Axis {
        match self {
            Self::Up | Self::Down => Axis::Vertical,
            Self::Left | Self::Right => Axis::Horizontal,
        }
    }

    /// The tile's change of column and row.
    pub(crate) const fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    pub(crate) const fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

/// A pair of opposite directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    pub const fn other(self) -> Self {
        match self {
            Self::Vertical => Self::Horizontal,
            Self::Horizontal => Self::Vertical,
        }
    }

    /// Its moves, in the order of [`Move::ALL`].
    pub const fn moves(self) -> [Move; 2] {
        match self {
            Self::Vertical => [Move::Up, Move::Down],
            Self::Horizontal => [Move::Left, Move::Right],
        }
    }

    /// How far along this axis a cell is: its row, or its column.
    pub const fn line(self, size: Size, cell: usize) -> usize {
        match self {
            Self::Vertical => size.xy(cell).1,
            Self::Horizontal => size.xy(cell).0,
        }
    }
}

/// A sequence of moves, written as `R2DLU3`. Its length counts single tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moves(Vec<Move>);

impl Moves {
    /// Each move the other way: the gap's moves for the tiles', or the tiles' for the gap's.
    pub(crate) fn opposites(&self) -> Self {
        self.iter().map(|direction| direction.opposite()).collect()
    }

    /// The moves that undo these.
    pub(crate) fn undoing(&self) -> Self {
        self.iter().rev().map(|direction| direction.opposite()).collect()
    }
}

impl From<Vec<Move>> for Moves {
    fn from(moves: Vec<Move>) -> Self {
        Self(moves)
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunk_by(|a, b| a == b).try_for_each(|run| match run.len() {
            1 => write!(f, "{}", run[0].letter()),
            count => write!(f, "{}{count}", run[0].letter()),
        })
    }
}

/// Text that is not a sequence of [`Moves`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("moves, character {position}: {cause}")]
pub struct ParseMovesError {
    position: usize,
    cause: String,
}

impl FromStr for Moves {
    type Err = ParseMovesError;

    /// Reads either case, with or without spaces, commas and repeat counts.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
        let mut chars = (1..).zip(text.chars().map(crate::text::narrow)).peekable();
        let mut moves = Vec::new();
        while let Some((position, letter)) = chars.next() {
            if is_separator(letter) {
                continue;
            }
            let error = |cause| ParseMovesError { position, cause };
            let direction = Move::from_letter(letter).ok_or_else(|| {
                error(format!(
                    "{letter:?} is not a move; write U, D, L or R, then any count, as in R2DLU3"
                ))
            })?;
            while chars.next_if(|&(_, c)| c == ' ').is_some() {}
            let mut count: Option<usize> = None;
            while let Some(digit) = chars.peek().and_then(|&(_, c)| c.to_digit(10)) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                chars.next();
            }
            match count.unwrap_or(1) {
                0 => return Err(error("a repeat count is at least 1".into())),
                count if count > MAX_MOVES - moves.len() => {
                    return Err(error(format!("the limit is {MAX_MOVES} moves")));
                }
                count => moves.resize(moves.len() + count, direction),
            }
        }
        Ok(Self(moves))
    }
}
