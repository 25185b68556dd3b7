//! The search for a faded or a tough board.
//!
//! An attempt chooses the faded cells and the shape of the stain. It adds drops for as long as
//! reasoning can finish the board, and then moves them, keeping each move that leaves the board no
//! further from what was asked for.

use std::cmp::Reverse;

use super::composition::Composition;
use super::guesser::Guesser;
use super::{
    Generated, Layout, MAX_ATTEMPTS, MAX_PILES_PER_100_CELLS, Variant, fading, reason_within,
    typical, usual_drops,
};
use crate::blur::multiset::unpiled;
use crate::blur::reason::Difficulty;
use crate::blur::stain::{faded_stain, paint};
use crate::blur::{Board, InkDrop, Level};
use crate::rng::Rng;
use crate::{Budget, Size};

/// On a cloth of at most this many cells, hard boards are rare and attempts are quick.
const SMALL_CLOTH: usize = 49;
const ATTEMPTS_ON_SMALL_CLOTH: u32 = 4 * MAX_ATTEMPTS;
/// An attempt ends after this many moves in a row that bring the board no nearer.
const PATIENCE: u32 = 70;
/// After this many new drops in a row have made the board too hard, they join a pile instead.
/// After twice as many, the attempt ends.
const TRIES_PER_DROP: u32 = 12;
/// A tough board beats this many games of the guesser.
const GUESSER_GAMES: u64 = 20;
/// What a missing point of difficulty counts against a board, and what a faded cell too few does.
/// An undo that the guesser has to spare counts 1.
const DIFFICULTY_PENALTY: u32 = 8;
const FADING_PENALTY: u32 = 200;
/// Each failed attempt makes this much more penalty good enough, which bounds the time taken.
const TOLERANCE_PER_ATTEMPT: u32 = 6;
/// The fewest faded cells that should be clean, so that a faded cell says nothing of its ink.
const CLEAN_FADED_CELLS: usize = 2;

/// The undos that the guesser is given. They are above those promised, to leave a margin.
fn guesser_undos(level: Level) -> u32 {
    match level {
        Level::Easy => 0,
        Level::Medium => 2,
        Level::Hard => 7,
        Level::Expert => 22,
    }
}

/// The board nearest to what was asked for, unless no faded one was found.
pub(super) fn search(
    size: Size,
    drops: Option<u32>,
    target: Option<Level>,
    variant: Variant,
    seed: u64,
) -> Option<Generated> {
    let mut search = Search {
        size,
        target,
        variant,
        rng: Rng::new(seed),
        composition: Composition::free(size),
        is_faded: vec![false; size.cells()],
        best: None,
    };
    let attempts = if size.cells() <= SMALL_CLOTH { ATTEMPTS_ON_SMALL_CLOTH } else { MAX_ATTEMPTS };
    for attempt in 0..attempts {
        if variant.is_faded {
            search.is_faded = fading::pattern(size, &mut search.rng);
        }
        if variant.is_tough {
            let may_pair = drops.is_none_or(|drops| drops.is_multiple_of(2));
            search.composition = Composition::random(size, may_pair, &mut search.rng);
        }
        let drops = drops.unwrap_or_else(|| search.choose_drops(attempt));
        if let Some(layout) = search.grow(drops) {
            search.climb(layout);
        }
        let tolerance = (attempt * TOLERANCE_PER_ATTEMPT).min(FADING_PENALTY - 1);
        let good_enough = (target, Reverse(tolerance));
        if search.best.as_ref().is_some_and(|(rank, _)| *rank >= good_enough) {
            break;
        }
    }
    search.best.map(|(_, generated)| generated)
}

/// The level, if one was asked for, counts before the penalty.
type Rank = (Option<Level>, Reverse<u32>);

struct Search {
    size: Size,
    target: Option<Level>,
    variant: Variant,
    rng: Rng,
    composition: Composition,
    is_faded: Vec<bool>,
    /// The best board so far that is faded enough.
    best: Option<(Rank, Generated)>,
}

impl Search {
    fn ceiling(&self) -> Level {
        self.target.unwrap_or(Level::Expert)
    }

    fn choose_drops(&mut self, attempt: u32) -> u32 {
        // Fading makes a board harder by itself.
        let per_100 =
            if self.variant.is_faded && self.ceiling() > Level::Easy { 70..95 } else { 80..120 };
        let per_100 = per_100.start + self.rng.below(per_100.len()) as u32;
        // A small cloth needs more than its share of drops to become hard.
        (usual_drops(self.size, self.ceiling()) * per_100).div_ceil(100) + attempt / 4
    }

    /// A layout of this many drops that reasoning finishes within the level.
    fn grow(&mut self, drops: u32) -> Option<Layout> {
        let repeats = self.composition.repeats();
        let most_piles = self.size.cells() as u32 * MAX_PILES_PER_100_CELLS / 100 / repeats;
        let mut layout = Layout::new();
        let (mut left, mut failures) = (drops.div_ceil(repeats), 0);
        while left > 0 {
            let drop = match layout.len() {
                _ if failures == 2 * TRIES_PER_DROP => return None,
                piles @ 1.. if failures >= TRIES_PER_DROP => layout[self.rng.below(piles)].0,
                _ => self.composition.random_drop(&mut self.rng),
            };
            let copies = left.div_ceil(most_piles - layout.len() as u32);
            layout.push((drop, copies));
            if self.solve(&self.board(&self.drops(&layout))).is_some() {
                left -= copies;
                failures = 0;
            } else {
                layout.pop();
                failures += 1;
            }
        }
        Some(layout)
    }

    /// Moves drops until the board is all that was asked for, or stops getting nearer.
    fn climb(&mut self, mut layout: Layout) {
        let Some(mut penalty) = self.penalty(&layout, u32::MAX) else { return };
        let mut patience = PATIENCE;
        while penalty > 0 && patience > 0 {
            patience -= 1;
            let moved = self.move_drops(&layout);
            if let Some(lower) = self.penalty(&moved, penalty) {
                if lower < penalty {
                    patience = PATIENCE;
                }
                layout = moved;
                penalty = lower;
            }
        }
    }

    /// Moves a pile, or part of one, to overlap another.
    fn move_drops(&mut self, layout: &Layout) -> Layout {
        let mut layout = layout.clone();
        let pile = self.rng.below(layout.len());
        let other = self.rng.below(layout.len());
        let drop = self.composition.random_drop_near(layout[other].0, &mut self.rng);
        let moved = 1 + self.rng.below(layout[pile].1 as usize) as u32;
        layout[pile].1 -= moved;
        layout.push((drop, moved));
        layout.retain(|&(_, copies)| copies > 0);
        layout
    }

    /// How far a layout is from what was asked for, if it is within the level and no further than
    /// `limit`. The cheap parts are counted first.
    fn penalty(&mut self, layout: &Layout, limit: u32) -> Option<u32> {
        let within_limit = |penalty: u32| (penalty <= limit).then_some(penalty);
        let drops = self.drops(layout);
        let (inked_missing, clean_missing) = self.faded_cells_missing(&drops);
        let mut penalty = within_limit(FADING_PENALTY * (inked_missing + clean_missing) as u32)?;

        let board = self.board(&drops);
        if self.variant.is_tough {
            let mut guesser = Guesser::new(&board);
            for game in 0..GUESSER_GAMES {
                let spare = guesser.play(game, guesser_undos(self.ceiling()));
                penalty = within_limit(penalty + spare.map_or(0, |spare| spare + 1))?;
            }
        }

        let (difficulty, solution) = self.solve(&board)?;
        let wanted = self.target.map_or(Difficulty::ZERO, |target| *typical(target).start());
        penalty += DIFFICULTY_PENALTY * wanted.points.saturating_sub(difficulty.points);
        penalty += DIFFICULTY_PENALTY * wanted.comparisons.saturating_sub(difficulty.comparisons);

        let level = difficulty.level();
        let rank = (self.target.and(Some(level)), Reverse(penalty));
        if inked_missing == 0 && self.best.as_ref().is_none_or(|(best, _)| rank > *best) {
            self.best = Some((rank, Generated { board, solution, level }));
        }
        within_limit(penalty)
    }

    /// How many more inked cells, and clean ones, should be faded.
    fn faded_cells_missing(&self, drops: &[InkDrop]) -> (usize, usize) {
        if !self.variant.is_faded {
            return (0, 0);
        }
        let ink = paint(self.size, drops);
        let faded = ink.iter().zip(&self.is_faded).filter(|&(_, &is_faded)| is_faded);
        let faded_clean = faded.clone().filter(|&(&ink, _)| ink == 0).count();
        let faded_inked = faded.count() - faded_clean;
        let inked = ink.iter().filter(|&&ink| ink > 0).count();
        (
            inked.div_ceil(4).saturating_sub(faded_inked),
            CLEAN_FADED_CELLS.saturating_sub(faded_clean),
        )
    }

    fn drops(&self, layout: &Layout) -> Vec<InkDrop> {
        unpiled(&self.composition.piles(layout)).collect()
    }

    fn board(&self, drops: &[InkDrop]) -> Board {
        faded_stain(self.size, drops, |cell| self.is_faded[cell])
    }

    /// The difficulty and the solution, if reasoning finds it within the level.
    fn solve(&self, board: &Board) -> Option<(Difficulty, Vec<InkDrop>)> {
        let budget = Budget::unlimited();
        let meter = budget.start();
        let reasoner = reason_within(self.ceiling(), board, &meter).ok()?;
        Some((reasoner.difficulty(), reasoner.placed()))
    }
}
