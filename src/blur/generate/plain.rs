//! The search for a plain board.
//!
//! Drops are scattered, the reasoner grades the result, and one drop at a time is moved until the
//! grade is right.

use std::ops::RangeInclusive;

use super::{
    Layout, MAX_ATTEMPTS, MAX_PILES_PER_100_CELLS, OVERLAP_DISTANCE, reason_within, typical,
    usual_drops,
};
use crate::blur::reason::Difficulty;
use crate::blur::{Board, DropSize, InkDrop, Level};
use crate::rng::Rng;
use crate::{Budget, Size};

/// How many layouts one attempt grades, besides two for each pile.
const BASE_TRIALS: u32 = 150;
/// After this many trials with no layout easy enough, piles are also merged.
const TRIALS_BEFORE_MERGING: u32 = BASE_TRIALS / 4;

/// The hardest board found that is within the level, as its solution.
pub(super) fn search(
    size: Size,
    drops: Option<u32>,
    target: Option<Level>,
    seed: u64,
) -> (Difficulty, Vec<InkDrop>) {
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
    search.best.unwrap_or_else(|| {
        let pile = InkDrop { x: size.width / 2, y: size.height / 2, size: DropSize::Small };
        (Difficulty::ZERO, vec![pile; drops.unwrap_or(1) as usize])
    })
}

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
        let reasoner = match reason_within(ceiling, &board, &meter) {
            Ok(reasoner) => reasoner,
            Err(stuck) => {
                let unreached = |&pile: &usize| stuck.is_open(layout[pile].0);
                return Grade::TooHard((0..layout.len()).filter(unreached).collect());
            }
        };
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
