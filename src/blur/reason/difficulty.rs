//! How much reasoning a board takes, and the level that this earns.

use std::iter::Sum;
use std::ops::AddAssign;

use crate::blur::Level;

/// The cost of some steps. It is ordered by points, and then by comparisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::blur) struct Difficulty {
    /// Points for the techniques beyond "darker neighbour".
    pub points: u32,
    /// How often neighbours had to be compared.
    pub comparisons: u32,
}

impl Difficulty {
    pub const ZERO: Self = Self::points(0);
    /// The fewest points of a hard board.
    pub const HARD_POINTS: u32 = 4;
    /// The fewest points of an expert board.
    pub const EXPERT_POINTS: u32 = 20;

    pub const fn points(points: u32) -> Self {
        Self { points, comparisons: 0 }
    }

    pub const fn comparisons(comparisons: u32) -> Self {
        Self { points: 0, comparisons }
    }

    pub fn level(self) -> Level {
        match (self.points, self.comparisons) {
            (0, 0) => Level::Easy,
            (..Self::HARD_POINTS, _) => Level::Medium,
            (..Self::EXPERT_POINTS, _) => Level::Hard,
            _ => Level::Expert,
        }
    }
}

impl AddAssign for Difficulty {
    fn add_assign(&mut self, other: Self) {
        self.points += other.points;
        self.comparisons += other.comparisons;
    }
}

impl Sum for Difficulty {
    fn sum<I: Iterator<Item = Self>>(steps: I) -> Self {
        let mut total = Self::ZERO;
        for step in steps {
            total += step;
        }
        total
    }
}
