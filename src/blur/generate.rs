//! Making boards that reasoning alone finishes, at a chosen level.
//!
//! Drops are scattered, the reasoner grades the result, and one drop at a time is moved until the
//! grade is right. Every step of the reasoner holds in every solution, so a board that it finishes
//! has only one.
//!
//! A seed must give the same board for good. Nothing here or in the reasoner uses floating point
//! or a clock, and any change to a draw, a constant or the order of steps changes the boards.

use std::ops::RangeInclusive;

use super::board::MAX_DROPS;
use super::check::{paint, plural};
use super::reason::{Effort, Reasoner, Technique};
use super::{Board, DropSize, InkDrop, Level};
use crate::rng::Rng;
use crate::{Budget, Size};

/// The lengths that a generated board's side may have.
const SIDES: RangeInclusive<usize> = 3..=24;
/// How many layouts one climb grades, and how many climbs are made before refusing.
const TRIALS: u32 = 150;
const CLIMBS: u32 = 24;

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
    drops.map(|drops| format!(" with {drops} drop{}", plural(drops as usize))).unwrap_or_default()
}

fn advice(size: Size, drops: Option<u32>, level: Level, hardest: Level) -> String {
    let usual = usual_drops(size, level);
    if size.width.min(size.height) >= 7 && drops.is_some_and(|drops| drops < usual) {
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
    let aim = level.or(drops.is_none().then_some(Level::Medium));
    let mut climber = Climber { size, aim, rng: Rng::new(seed), best: None };
    for climb in 0..CLIMBS {
        // A small cloth needs more than its share of drops to become hard.
        let usual = usual_drops(size, aim.unwrap_or(Level::Expert)) + climb / 2;
        climber.climb(drops.unwrap_or(usual));
        if climber
            .best
            .as_ref()
            .is_some_and(|&(effort, _)| aim.is_none_or(|aim| effort.level() == aim))
        {
            break;
        }
    }
    let (effort, solution) = climber.best.unwrap_or_else(|| {
        let pile = InkDrop { x: size.width / 2, y: size.height / 2, size: DropSize::Small };
        (Effort::default(), vec![pile; drops.unwrap_or(1) as usize])
    });
    match level {
        Some(level) if level != effort.level() => {
            Err(GenerateError::Level { size, drops, level, hardest: effort.level() })
        }
        _ => Ok(Generated { board: stain(size, &solution), solution, level: effort.level() }),
    }
}

/// The number of drops at which a level comes naturally.
fn usual_drops(size: Size, level: Level) -> u32 {
    let on_ten_by_ten = [5, 13, 20, 30][level as usize];
    (size.cells() as u32 * on_ten_by_ten / 100).max(2 + 2 * level as u32)
}

/// The efforts that are typical of a level, and not just inside it.
fn typical(level: Level) -> RangeInclusive<Effort> {
    let effort = |points, comparisons| Effort { points, comparisons };
    match level {
        Level::Easy => effort(0, 0)..=effort(0, 0),
        Level::Medium => effort(0, 3)..=effort(0, u32::MAX),
        Level::Hard => {
            effort(Effort::HARD_POINTS + 2, 0)..=effort(Effort::EXPERT_POINTS - 5, u32::MAX)
        }
        Level::Expert => effort(Effort::EXPERT_POINTS + 8, 0)..=effort(u32::MAX, u32::MAX),
    }
}

pub(super) fn stain(size: Size, drops: &[InkDrop]) -> Board {
    Board::new(size, drops.len() as u32, paint(size, drops)).expect("the limits were checked")
}

/// Spots, and how many drops lie on each.
type Layout = Vec<(InkDrop, u32)>;

enum Grade {
    /// Reasoning finishes it, within the level.
    Fair(Effort),
    /// It is beyond the level, and these piles of the layout were not reached.
    TooHard(Vec<usize>),
}

struct Climber {
    size: Size,
    aim: Option<Level>,
    rng: Rng,
    /// The hardest fair board so far, as its solution.
    best: Option<(Effort, Vec<InkDrop>)>,
}

impl Climber {
    /// Scatters drops, eases the layout until it is fair, then tightens it until it is typical of
    /// the level.
    fn climb(&mut self, drops: u32) {
        // Reasoning cannot untangle more spots than this, so further drops pile up.
        let spots = drops.min(self.size.cells() as u32 * 2 / 5);
        let mut layout: Layout = (0..spots).map(|_| (self.anywhere(), 1)).collect();
        for _ in spots..drops {
            let pile = self.rng.below(layout.len());
            layout[pile].1 += 1;
        }
        let mut fair: Option<(Effort, Layout)> = None;
        for trial in 0..TRIALS + 2 * spots {
            match self.grade(&layout) {
                Grade::Fair(effort) => {
                    if self.aim.is_none_or(|aim| typical(aim).contains(&effort)) {
                        return;
                    }
                    if fair.as_ref().is_none_or(|(most, _)| effort >= *most) {
                        fair = Some((effort, layout.clone()));
                    }
                }
                Grade::TooHard(knot) if fair.is_none() => self.ease(&mut layout, &knot, trial),
                Grade::TooHard(_) => {}
            }
            if let Some((_, fair)) = &fair {
                layout.clone_from(fair);
                self.tighten(&mut layout);
            }
        }
    }

    fn grade(&mut self, layout: &Layout) -> Grade {
        let mut densities = vec![0; self.size.cells()];
        for &(drop, copies) in layout {
            drop.cells(self.size).for_each(|cell| densities[cell] += copies);
        }
        let drops = layout.iter().map(|&(_, copies)| copies).sum();
        let board = Board::new(self.size, drops, densities).expect("the limits were checked");

        // A harder technique is only tried when the easier ones are stuck, so knowing fewer does
        // not change the grade of a board that gets finished. Chains are left to imported boards.
        let ceiling = self.aim.unwrap_or(Level::Expert);
        let hardest = match ceiling {
            Level::Easy => Technique::TwoTips,
            Level::Medium => Technique::DarkerNeighbour,
            Level::Hard | Level::Expert => Technique::DeadEnd,
        };
        let budget = Budget::unlimited();
        let meter = budget.start();
        let mut reasoner = Reasoner::new(&board, hardest, &meter);
        while !reasoner.is_done() {
            let advance = reasoner.find();
            advance.iter().for_each(|advance| reasoner.take(advance));
            if advance.is_none() || reasoner.effort().level() > ceiling {
                let unreached = |&pile: &usize| reasoner.is_open(layout[pile].0);
                return Grade::TooHard((0..layout.len()).filter(unreached).collect());
            }
        }
        let effort = reasoner.effort();
        if self.best.as_ref().is_none_or(|(most, _)| effort > *most) {
            self.best = Some((effort, reasoner.placed()));
        }
        Grade::Fair(effort)
    }

    /// Takes a pile out of the knot. When moving them has not helped, it joins another pile.
    fn ease(&mut self, layout: &mut Layout, knot: &[usize], trial: u32) {
        let pile = match knot.len() {
            0 => self.rng.below(layout.len()),
            piles => knot[self.rng.below(piles)],
        };
        if trial >= TRIALS / 4 && trial.is_multiple_of(2) && layout.len() > 1 {
            let (_, copies) = layout.swap_remove(pile);
            let onto = self.rng.below(layout.len());
            layout[onto].1 += copies;
        } else {
            layout[pile].0 = self.anywhere();
        }
    }

    /// Moves a pile, or part of one, to overlap another.
    fn tighten(&mut self, layout: &mut Layout) {
        let (pile, other) = (self.rng.below(layout.len()), self.rng.below(layout.len()));
        let drop = self.near(layout[other].0);
        let moved = 1 + self.rng.below(layout[pile].1 as usize) as u32;
        layout[pile].1 -= moved;
        layout.push((drop, moved));
        layout.retain(|&(_, copies)| copies > 0);
    }

    fn anywhere(&mut self) -> InkDrop {
        self.within(0..=self.size.width - 1, 0..=self.size.height - 1)
    }

    fn near(&mut self, InkDrop { x, y, .. }: InkDrop) -> InkDrop {
        self.within(x.saturating_sub(2)..=x + 2, y.saturating_sub(2)..=y + 2)
    }

    fn within(&mut self, columns: RangeInclusive<usize>, rows: RangeInclusive<usize>) -> InkDrop {
        loop {
            let [x, y] = [&columns, &rows]
                .map(|range| range.start() + self.rng.below(range.end() - range.start() + 1));
            let drop = InkDrop { x, y, size: DropSize::ALL[self.rng.below(3)] };
            if drop.lies_on(self.size) {
                return drop;
            }
        }
    }
}
