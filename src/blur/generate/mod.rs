//! Making boards that reasoning alone finishes, at a chosen level.
//!
//! Every step of the reasoner holds in every solution, so a board that it finishes has only one.
//!
//! A seed must give the same board in every release. Nothing here or in the reasoner uses floating
//! point or a clock, and any change to a draw, a constant or the order of steps changes the boards.

mod composition;
mod fading;
mod guesser;
mod plain;
mod sparse;
mod symmetry;
mod varied;

use std::ops::RangeInclusive;

use super::board::{DEFAULT_SIZE, MAX_DROPS};
use super::reason::{Difficulty, Reasoner, techniques};
use super::stain::stain;
use super::{Board, InkDrop, Level};
use crate::Size;
use crate::search::Meter;
use crate::text::counted;

/// The lengths that a generated board's side may have.
const SIDES: RangeInclusive<usize> = 3..=24;
/// How many attempts are made before refusing.
const MAX_ATTEMPTS: u32 = 24;
/// The most piles for each 100 cells. Reasoning cannot separate more, so further drops join a pile.
const MAX_PILES_PER_100_CELLS: u32 = 40;
/// A pile is moved to within this many columns and rows of another, so that they likely overlap.
const OVERLAP_DISTANCE: usize = 2;
/// With a shorter side than this, a larger cloth is better advice than more drops.
const ROOMY_SIDE: usize = 7;

/// A board with exactly one solution, which reasoning finds without a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub board: Board,
    /// Its solution, in the order that reasoning finds the drops.
    pub solution: Vec<InkDrop>,
    /// Its grade.
    pub level: Level,
}

/// The ways in which a new board can differ from a plain one. The default is a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    is_faded: bool,
    is_tough: bool,
    is_sparse: bool,
}

impl Variant {
    /// Whether at least a quarter of the inked cells, and some clean ones, cannot be read.
    #[must_use]
    pub fn faded(self, is_faded: bool) -> Self {
        Self { is_faded, ..self }
    }

    /// Whether trying the largest drop that fits leads far astray. A small cloth or an easy level
    /// leaves little room for that, and gets the toughest board that is found.
    #[must_use]
    pub fn tough(self, is_tough: bool) -> Self {
        Self { is_tough, ..self }
    }

    /// Whether fewer than half of the cells have a number, in a symmetric pattern. The level then
    /// says how many numbers a step needs at once. It takes the place of faded and tough.
    #[must_use]
    pub fn sparse(self, is_sparse: bool) -> Self {
        Self { is_sparse, ..self }
    }

    /// The size that such a board has when none is asked for.
    pub fn usual_size(self, level: Option<Level>) -> Size {
        if self.is_sparse {
            sparse::usual_size(level.unwrap_or(Level::Medium))
        } else {
            DEFAULT_SIZE
        }
    }
}

/// Why no board was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side is too short or too long.
    #[error("the cloth is {0}, and each side of a new board must be from {min} to {max}", min = SIDES.start(), max = SIDES.end())]
    Size(Size),
    /// There are no drops, or more than the limit.
    #[error("a new board has from 1 to {MAX_DROPS} drops, not {0}")]
    Drops(u32),
    /// The cloth is too small for the level, or the drops too few.
    #[error("found no {level} {size} board{}; {}", with_drops(*drops), advice(*size, *drops, *level, *hardest))]
    #[non_exhaustive]
    Level {
        /// The size asked for.
        size: Size,
        /// The number of drops asked for.
        drops: Option<u32>,
        /// The level asked for.
        level: Level,
        /// The hardest level below it that was found.
        hardest: Level,
    },
    /// Whatever was faded, reasoning could not finish the board.
    #[error("found no faded {size} board{}; ask for fewer drops, or for a larger cloth", with_drops(*drops))]
    #[non_exhaustive]
    Faded {
        /// The size asked for.
        size: Size,
        /// The number of drops asked for.
        drops: Option<u32>,
    },
    /// The cloth is too small for a sparse board of the level, or the drops too few or too many.
    #[error("found no {}sparse {size} board{}; {}", level.map(|level| format!("{level} ")).unwrap_or_default(), with_drops(*drops), sparse_advice(*size, *drops, *level))]
    #[non_exhaustive]
    Sparse {
        /// The size asked for.
        size: Size,
        /// The number of drops asked for.
        drops: Option<u32>,
        /// The level asked for.
        level: Option<Level>,
    },
}

fn with_drops(drops: Option<u32>) -> String {
    drops.map(|drops| format!(" with {}", counted(drops, "drop"))).unwrap_or_default()
}

fn advice(size: Size, drops: Option<u32>, level: Level, hardest: Level) -> String {
    let usual = usual_drops(size, level);
    if size.width.min(size.height) >= ROOMY_SIDE && drops.is_some_and(|drops| drops < usual) {
        format!("ask for {hardest}, or for about {usual} drops")
    } else {
        format!("ask for {hardest}, or for a larger cloth")
    }
}

fn sparse_advice(size: Size, drops: Option<u32>, level: Option<Level>) -> String {
    let level = level.unwrap_or(Level::Medium);
    let usual = sparse::usual_drops(size, level);
    if drops.is_some_and(|drops| drops != usual) {
        format!("ask for about {}", counted(usual, "drop"))
    } else {
        format!("ask for a cloth nearer to {}", sparse::usual_size(level))
    }
}

/// Makes a board. The same arguments give the same board on every platform and in every release.
///
/// Without `drops`, their number suits the level. Without `level`, it is whatever suits the drops;
/// with neither it is medium (hard if it is tough), or easier on a cloth too small for that.
pub fn generate(
    size: Size,
    drops: Option<u32>,
    level: Option<Level>,
    variant: Variant,
    seed: u64,
) -> Result<Generated, GenerateError> {
    if !size.sides_within(&SIDES) {
        return Err(GenerateError::Size(size));
    }
    if let Some(drops) = drops.filter(|drops| !(1..=MAX_DROPS).contains(drops)) {
        return Err(GenerateError::Drops(drops));
    }
    if variant.is_sparse {
        // A crowded cloth may have no medium board, and a small one none but easy.
        let any = [Level::Medium, Level::Easy, Level::Hard];
        let mut levels = if level.is_some() { level.as_slice() } else { &any }.iter();
        let made = levels.find_map(|&level| sparse::search(size, drops, level, seed));
        return made.ok_or(GenerateError::Sparse { size, drops, level });
    }
    let usual_level = if variant.is_tough { Level::Hard } else { Level::Medium };
    let target = level.or(drops.is_none().then_some(usual_level));
    let made = if variant == Variant::default() {
        let (difficulty, solution) = plain::search(size, drops, target, seed);
        Generated { board: stain(size, &solution), solution, level: difficulty.level() }
    } else {
        varied::search(size, drops, target, variant, seed)
            .ok_or(GenerateError::Faded { size, drops })?
    };
    match level {
        Some(level) if level != made.level => {
            Err(GenerateError::Level { size, drops, level, hardest: made.level })
        }
        _ => Ok(made),
    }
}

/// The number of drops at which random layouts are often of this level.
fn usual_drops(size: Size, level: Level) -> u32 {
    let (per_100_cells, fewest) = match level {
        Level::Easy => (5, 2),
        Level::Medium => (13, 4),
        Level::Hard => (20, 6),
        Level::Expert => (30, 8),
    };
    (size.cells() as u32 * per_100_cells / 100).max(fewest)
}

/// The difficulties to aim for. They keep clear of a level's limits, so that levels feel distinct.
fn typical(level: Level) -> RangeInclusive<Difficulty> {
    let up_to = |points| Difficulty { points, comparisons: u32::MAX };
    match level {
        Level::Easy => Difficulty::ZERO..=Difficulty::ZERO,
        Level::Medium => Difficulty::comparisons(3)..=up_to(0),
        Level::Hard => {
            Difficulty::points(Difficulty::HARD_POINTS + 2)..=up_to(Difficulty::EXPERT_POINTS - 5)
        }
        Level::Expert => Difficulty::points(Difficulty::EXPERT_POINTS + 8)..=up_to(u32::MAX),
    }
}

/// Spots, and how many drops lie on each.
type Layout = Vec<(InkDrop, u32)>;

/// Reasons until the board is done, or else until that fails or goes beyond the level.
fn reason_within<'a>(
    ceiling: Level,
    board: &Board,
    meter: &'a Meter<'a>,
) -> Result<Reasoner<'a>, Box<Reasoner<'a>>> {
    let mut reasoner = Reasoner::new(board, techniques::for_generating(ceiling), meter);
    while !reasoner.is_done() {
        let derivation = reasoner.find_next();
        if let Some(derivation) = &derivation {
            reasoner.apply(derivation);
        }
        if derivation.is_none() || reasoner.difficulty().level() > ceiling {
            return Err(Box::new(reasoner));
        }
    }
    Ok(reasoner)
}
