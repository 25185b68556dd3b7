//! Making boards that reasoning alone finishes, at a chosen level.
//!
//! Drops are scattered, the reasoner grades the result, and one drop at a time is moved until the
//! grade is right. Every step of the reasoner holds in every solution, so a board that it finishes
//! has only one.
//!
//! A seed must give the same board in every release. Nothing here or in the reasoner uses floating
//! point or a clock, and any change to a draw, a constant or the order of steps changes the boards.

use std::ops::RangeInclusive;

use super::board::MAX_DROPS;
use super::reason::{Difficulty, Reasoner, techniques};
use super::stain::stain;
use super::{Board, DropSize, InkDrop, Level};
use crate::rng::Rng;
use crate::text::counted;
use crate::{Budget, Size};

/// The lengths that a generated board's side may have.
const SIDES: RangeInclusive<usize> = 3..=24;
/// How many layouts one attempt grades, besides two for each pile.
const BASE_TRIALS: u32 = 150;
/// After this many trials with no layout easy enough, piles are also merged.
const TRIALS_BEFORE_MERGING: u32 = BASE_TRIALS / 4;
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

/// Makes a board. The same arguments give the same board on every platform and in every release.
///
/// Without `drops`, their number suits the level. Without `level`, it is whatever suits the drops;
/// with neither it is medium, or easy on a cloth too small for that.
pub fn generate(
    size: Size,
    drops: Option<u32>,
    level: Option<Level>,
    seed: u64,
) -> Result<Generated, GenerateError> {
    if !size.sides_within(&SIDES) {
        return Err(GenerateError::Size(size));
    }
    if let Some(drops) = drops.filter(|drops| !(1..=MAX_DROPS).contains(drops)) {
        return Err(GenerateError::Drops(drops));
    }
    let target = level.or(drops.is_none().then_some(Level::Medium));
    let mut search = LayoutSearch { size, target, rng: Rng::new(seed), best: None };
    for attempt in 0..MAX_ATTEMPTS {
        // A small cloth needs more than its share of drops to become hard.
        let usual = usual_drops(size, target.unwrap_or(Level::Expert)) + attempt / 2;
        search.attempt(drops.unwrap_or(usual));
        if search.has_reached_target() {
            break;
        }
    }
    // If no layout was easy enough, one pile of small drops always is.
    let (difficulty, solution) = search.best.unwrap_or_else(|| {
        let pile = InkDrop { x: size.width / 2, y: size.height / 2, size: DropSize::Small };
        (Difficulty::ZERO, vec![pile; drops.unwrap_or(1) as usize])
    });
    match level {
        Some(level) if level != difficulty.level() => {
            Err(GenerateError::Level { size, drops, level, hardest: difficulty.level() })
        }
        _ => Ok(Generated { board: stain(size, &solution), solution, level: difficulty.level() }),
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

enum Grade {
    /// Reasoning finishes it, within the level.
    WithinLevel(Difficulty),
    /// It is beyond the level, and these piles of the layout were not reached.
    TooHard(Vec<usize>),
}

/// Hill climbing over layouts, toward a level.
struct LayoutSearch {
    size: Size,
    target: Option<Level>,
    rng: Rng,
    /// The hardest board so far that is within the level, as its solution.
    best: Option<(Difficulty, Vec<InkDrop>)>,
}

impl LayoutSearch {
    fn has_reached_target(&self) -> bool {
        let Some((difficulty, _)) = self.best else { return false };
        self.target.is_none_or(|target| difficulty.level() == target)
    }

    /// Scatters drops, makes the layout easier until it is within the level, and then harder until
    /// it is typical of the level.
    fn attempt(&mut self, drops: u32) {
        let spots = drops.min(self.size.cells() as u32 * MAX_PILES_PER_100_CELLS / 100);
        let mut layout: Layout = (0..spots).map(|_| (self.random_drop(), 1)).collect();
        for _ in spots..drops {
            let pile = self.rng.below(layout.len());
            layout[pile].1 += 1;
        }
        let mut accepted: Option<(Difficulty, Layout)> = None;
        for trial in 0..BASE_TRIALS + 2 * spots {
            match self.grade(&layout) {
                Grade::WithinLevel(difficulty) => {
                    if self.target.is_none_or(|target| typical(target).contains(&difficulty)) {
                        return;
                    }
                    if accepted.as_ref().is_none_or(|(hardest, _)| difficulty >= *hardest) {
                        accepted = Some((difficulty, layout.clone()));
                    }
                }
                Grade::TooHard(unsolved) if accepted.is_none() => {
                    self.make_easier(&mut layout, &unsolved, trial)
                }
                Grade::TooHard(_) => {}
            }
            if let Some((_, accepted)) = &accepted {
                layout.clone_from(accepted);
                self.make_harder(&mut layout);
            }
        }
    }

    fn grade(&mut self, layout: &Layout) -> Grade {
        let mut densities = vec![0; self.size.cells()];
        for &(drop, copies) in layout {
            for cell in drop.cells(self.size) {
                densities[cell] += copies;
            }
        }
        let drops = layout.iter().map(|&(_, copies)| copies).sum();
        let board = Board::new(self.size, drops, densities).expect("the limits were checked");

        let ceiling = self.target.unwrap_or(Level::Expert);
        let budget = Budget::unlimited();
        let meter = budget.start();
        let mut reasoner = Reasoner::new(&board, techniques::for_generating(ceiling), &meter);
        while !reasoner.is_done() {
            let derivation = reasoner.find_next();
            if let Some(derivation) = &derivation {
                reasoner.apply(derivation);
            }
            if derivation.is_none() || reasoner.difficulty().level() > ceiling {
                let unreached = |&pile: &usize| reasoner.is_open(layout[pile].0);
                return Grade::TooHard((0..layout.len()).filter(unreached).collect());
            }
        }
        let difficulty = reasoner.difficulty();
        if self.best.as_ref().is_none_or(|(hardest, _)| difficulty > *hardest) {
            self.best = Some((difficulty, reasoner.placed()));
        }
        Grade::WithinLevel(difficulty)
    }

    /// Moves one of the `unsolved` piles. If moving has not helped for long, it merges two piles.
    fn make_easier(&mut self, layout: &mut Layout, unsolved: &[usize], trial: u32) {
        let pile = match unsolved.len() {
            0 => self.rng.below(layout.len()),
            piles => unsolved[self.rng.below(piles)],
        };
        if trial >= TRIALS_BEFORE_MERGING && trial.is_multiple_of(2) && layout.len() > 1 {
            let (_, copies) = layout.swap_remove(pile);
            let onto = self.rng.below(layout.len());
            layout[onto].1 += copies;
        } else {
            layout[pile].0 = self.random_drop();
        }
    }

    /// Moves a pile, or part of one, to overlap another.
    fn make_harder(&mut self, layout: &mut Layout) {
        let pile = self.rng.below(layout.len());
        let other = self.rng.below(layout.len());
        let drop = self.random_drop_near(layout[other].0);
        let moved = 1 + self.rng.below(layout[pile].1 as usize) as u32;
        layout[pile].1 -= moved;
        layout.push((drop, moved));
        layout.retain(|&(_, copies)| copies > 0);
    }

    fn random_drop(&mut self) -> InkDrop {
        self.random_drop_in(0..=self.size.width - 1, 0..=self.size.height - 1)
    }

    fn random_drop_near(&mut self, InkDrop { x, y, .. }: InkDrop) -> InkDrop {
        let around =
            |centre: usize| centre.saturating_sub(OVERLAP_DISTANCE)..=centre + OVERLAP_DISTANCE;
        self.random_drop_in(around(x), around(y))
    }

    fn random_drop_in(
        &mut self,
        columns: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> InkDrop {
        loop {
            let [x, y] = [&columns, &rows]
                .map(|range| range.start() + self.rng.below(range.end() - range.start() + 1));
            let drop = InkDrop { x, y, size: DropSize::ALL[self.rng.below(DropSize::ALL.len())] };
            if drop.lies_on(self.size) {
                return drop;
            }
        }
    }
}
