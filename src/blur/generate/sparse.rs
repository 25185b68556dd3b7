//! The search for a sparse board.
//!
//! An attempt chooses the cells that have a number, and adds drops for as long as the board can be
//! finished at the level's depth. It then moves a drop or a pair of numbers at a time, keeping each
//! move that leaves the board no further from the level's mark.

use super::Generated;
use super::symmetry::Symmetry;
use crate::blur::reason::depth::{EXPERT_STEPS, Forcing, MAX_DEPTH, Numbers};
use crate::blur::stain::{board_left, faded_stain};
use crate::blur::{Board, DropSize, InkDrop, Level};
use crate::rng::Rng;
use crate::search::Meter;
use crate::{Budget, Size};

/// The search gives up after this much work. Looking for steps costs the cloth's cells, times the
/// square of the depth.
const MAX_WORK: usize = 100_000_000;
/// An attempt ends after this many new drops in a row have made the board too hard.
const TRIES_PER_DROP: u32 = 60;
/// An attempt ends after this many moves in a row that bring the board no nearer.
const PATIENCE: u32 = 250;
/// What a missing deep step counts against a board. A blemish counts 1.
const STEP_PENALTY: usize = 3;
/// After each of this many failed attempts, one more blemish is good enough.
const ATTEMPTS_PER_BLEMISH: usize = 4;
/// A cloth that is larger than usual may have a blemish for each of this many further cells.
const CELLS_PER_BLEMISH: usize = 10;

/// What a level asks of a new board.
struct Mark {
    side: usize,
    /// On a square of that side. Other cloths get drops and numbers in proportion.
    drops: usize,
    numbers: usize,
    /// No step is deeper.
    depth: usize,
    /// In whatever order the drops are found, at least this many steps are that deep.
    deep_steps: usize,
    /// A board that falls short of `deep_steps` may still have its level with this many.
    fewest_deep_steps: usize,
    /// How many of the deepest steps should get no help from the count of drops, which otherwise
    /// gives most of them.
    uncounted_steps: usize,
    /// The first step should be no deeper, so that there is a place to start.
    opening: usize,
    /// The most other drops that a step should have to weigh.
    rivals: usize,
}

impl Mark {
    const fn of(level: Level) -> Self {
        let easy = Self {
            side: 6,
            drops: 4,
            numbers: 14,
            depth: 1,
            deep_steps: 0,
            fewest_deep_steps: 0,
            uncounted_steps: 0,
            opening: 1,
            rivals: 1,
        };
        let larger = Self { side: 7, numbers: 19, ..easy };
        match level {
            Level::Easy => easy,
            Level::Medium => {
                Self { drops: 6, depth: 2, deep_steps: 3, fewest_deep_steps: 2, ..larger }
            }
            Level::Hard => {
                Self { drops: 7, depth: MAX_DEPTH, deep_steps: 2, fewest_deep_steps: 1, ..larger }
            }
            Level::Expert => Self {
                drops: 8,
                depth: MAX_DEPTH,
                deep_steps: EXPERT_STEPS,
                fewest_deep_steps: EXPERT_STEPS,
                uncounted_steps: 2,
                opening: 2,
                rivals: 2,
                ..larger
            },
        }
    }

    fn scaled(&self, amount: usize, size: Size) -> usize {
        (amount * size.cells()).div_ceil(self.side * self.side)
    }
}

pub(super) fn usual_size(level: Level) -> Size {
    let side = Mark::of(level).side;
    Size::new(side, side)
}

pub(super) fn usual_drops(size: Size, level: Level) -> u32 {
    let mark = Mark::of(level);
    mark.scaled(mark.drops, size).max(mark.deep_steps + 1) as u32
}

/// A board of this level, if one is found.
pub(super) fn search(size: Size, drops: Option<u32>, level: Level, seed: u64) -> Option<Generated> {
    let drops = drops.unwrap_or_else(|| usual_drops(size, level)) as usize;
    let spots: Vec<_> = DropSize::ALL.into_iter().flat_map(|shape| shape.spots(size)).collect();
    let mark = Mark::of(level);
    if drops > spots.len().min(size.cells() / 2) || drops <= mark.fewest_deep_steps {
        return None;
    }
    let budget = Budget::unlimited();
    let (rng, meter) = (Rng::new(seed), budget.start());
    let mut search = Search { size, level, mark, spots, rng, meter, work: 0 };
    let mut best: Option<(usize, Generated)> = None;
    for attempt in 0.. {
        if let Some((draft, grade)) = search.grow(drops).and_then(|draft| search.climb(draft))
            && grade.deep_steps >= search.mark.fewest_deep_steps
            && best.as_ref().is_none_or(|(penalty, _)| grade.penalty < *penalty)
        {
            let board = draft.board(size);
            best = Some((grade.penalty, Generated { board, solution: grade.solution, level }));
        }
        let tolerance = attempt / ATTEMPTS_PER_BLEMISH;
        if search.is_spent() || best.as_ref().is_some_and(|&(penalty, _)| penalty <= tolerance) {
            break;
        }
    }
    best.map(|(_, generated)| generated)
}

#[derive(Clone)]
struct Draft {
    /// No two share a spot.
    drops: Vec<InkDrop>,
    has_number: Vec<bool>,
}

impl Draft {
    fn board(&self, size: Size) -> Board {
        faded_stain(size, &self.drops, |cell| !self.has_number[cell])
    }

    /// Gives or takes the number of a cell and of the one opposite.
    fn set_pair(&mut self, size: Size, cell: usize, has_number: bool) {
        let (x, y) = Symmetry::HalfTurn.image(size, size.xy(cell));
        self.has_number[cell] = has_number;
        self.has_number[size.cell(x, y)] = has_number;
    }
}

struct Grade {
    /// The drops, in an order in which they can be found.
    solution: Vec<InkDrop>,
    /// No order of finding the drops has fewer steps of the level's depth.
    deep_steps: usize,
    /// How far the board is from the mark.
    penalty: usize,
}

struct Search<'a> {
    size: Size,
    level: Level,
    mark: Mark,
    /// Every drop that lies on the cloth.
    spots: Vec<InkDrop>,
    rng: Rng,
    meter: Meter<'a>,
    work: usize,
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.work >= MAX_WORK
    }

    /// Numbers in a pattern, and this many drops that can be found from them.
    fn grow(&mut self, drops: usize) -> Option<Draft> {
        let cells = self.size.cells();
        let mut draft = Draft { drops: Vec::new(), has_number: vec![false; cells] };
        // A crowded cloth needs more numbers.
        let crowding = drops.saturating_sub(usual_drops(self.size, self.level) as usize);
        let numbers = self.mark.scaled(self.mark.numbers, self.size) + 2 * crowding;
        let numbers = numbers.min((cells - 1) / 2);
        while draft.has_number.iter().filter(|&&has_number| has_number).count() + 1 < numbers {
            draft.set_pair(self.size, self.rng.below(cells), true);
        }
        let mut failures = 0;
        while draft.drops.len() < drops {
            if failures == TRIES_PER_DROP || self.is_spent() {
                return None;
            }
            draft.drops.push(self.spots[self.rng.below(self.spots.len())]);
            if self.grade(&draft, usize::MAX).is_some() {
                failures = 0;
            } else {
                draft.drops.pop();
                failures += 1;
            }
        }
        Some(draft)
    }

    /// Changes a draft until it meets the mark, or stops getting nearer.
    fn climb(&mut self, mut draft: Draft) -> Option<(Draft, Grade)> {
        let mut grade = self.grade(&draft, usize::MAX)?;
        let mut patience = PATIENCE;
        while grade.penalty > 0 && patience > 0 && !self.is_spent() {
            patience -= 1;
            let changed = self.change(&draft);
            if let Some(new_grade) = self.grade(&changed, grade.penalty) {
                if new_grade.penalty < grade.penalty {
                    patience = PATIENCE;
                }
                (draft, grade) = (changed, new_grade);
            }
        }
        Some((draft, grade))
    }

    /// Moves a pair of numbers, or a drop.
    fn change(&mut self, draft: &Draft) -> Draft {
        let mut changed = draft.clone();
        if self.rng.below(2) == 0 {
            // The first half has one cell of each pair, and not the centre, which is alone.
            let half = 0..self.size.cells() / 2;
            for has_number in [true, false] {
                let cells: Vec<_> =
                    half.clone().filter(|&cell| draft.has_number[cell] == has_number).collect();
                changed.set_pair(self.size, cells[self.rng.below(cells.len())], !has_number);
            }
        } else {
            let moved = &mut changed.drops[self.rng.below(draft.drops.len())];
            let reach = [1, 1, usize::MAX][self.rng.below(3)];
            let is_near =
                |spot: &&InkDrop| spot.x.abs_diff(moved.x).max(spot.y.abs_diff(moved.y)) <= reach;
            let near: Vec<_> = self.spots.iter().filter(is_near).collect();
            *moved = *near[self.rng.below(near.len())];
        }
        changed
    }

    /// `None` if the board is beyond the level, or has more penalty than `limit`.
    ///
    /// Each round places every drop that the fewest numbers force. A player who takes them one at
    /// a time knows no more after as many steps, so needs at least as many of the deepest.
    fn grade(&mut self, draft: &Draft, limit: usize) -> Option<Grade> {
        self.work += self.size.cells();
        if distinct(draft.drops.iter().copied()).len() < draft.drops.len() {
            return None;
        }
        let board = draft.board(self.size);
        let spare_cells = self.size.cells().saturating_sub(usual_size(self.level).cells());
        let allowed = spare_cells / CELLS_PER_BLEMISH;
        let mut blemishes = self.blemishes(draft, &board);
        if blemishes.saturating_sub(allowed) > limit {
            return None;
        }
        let (mut solution, mut deep_steps, mut uncounted_steps) = (Vec::new(), 0, 0);
        let mut left = board.clone();
        while left.drops() > 0 {
            let forcings = self.shallowest(&left)?;
            let depth = forcings[0].depth();
            // The last drop covers all the ink left, so it is easy however many numbers it takes.
            if depth == self.mark.depth && left.drops() > 1 {
                deep_steps += 1;
                uncounted_steps += usize::from(!forcings.iter().any(Forcing::counts_drops));
            }
            blemishes += usize::from(solution.is_empty() && depth > self.mark.opening);
            blemishes +=
                usize::from(!forcings.iter().any(|forcing| forcing.is_plain(self.mark.rivals)));
            let drops = distinct(forcings.iter().map(|forcing| forcing.drop));
            left = board_left(&left, &drops)?;
            solution.extend(drops);
        }
        blemishes += self.mark.uncounted_steps.saturating_sub(uncounted_steps);
        let missing_steps = self.mark.deep_steps.saturating_sub(deep_steps);
        let penalty = blemishes.saturating_sub(allowed) + STEP_PENALTY * missing_steps;
        if penalty > limit || (self.level == Level::Hard && self.may_take(EXPERT_STEPS, &board)) {
            return None;
        }
        Some(Grade { solution, deep_steps, penalty })
    }

    /// The steps with the fewest numbers, if there are any within the level.
    fn shallowest(&mut self, board: &Board) -> Option<Vec<Forcing>> {
        let numbers = Numbers::new(board);
        (1..=self.mark.depth).find_map(|depth| {
            self.work += self.size.cells() * depth * depth;
            Some(numbers.forcings(depth, &self.meter)).filter(|forcings| !forcings.is_empty())
        })
    }

    /// Whether a player who always takes a shallowest step may meet this many of the deepest.
    fn may_take(&mut self, deep_steps: usize, board: &Board) -> bool {
        if deep_steps == 0 {
            return true;
        }
        let forcings = (board.drops() as usize >= deep_steps).then(|| self.shallowest(board));
        let Some(forcings) = forcings.flatten() else { return false };
        let drops = distinct(forcings.iter().map(|forcing| forcing.drop));
        let mut after = |drops: &[InkDrop], deep_steps| {
            board_left(board, drops).is_some_and(|left| self.may_take(deep_steps, &left))
        };
        if forcings[0].depth() == MAX_DEPTH {
            drops.iter().any(|&drop| after(&[drop], deep_steps - 1))
        } else {
            after(&drops, deep_steps)
        }
    }

    /// What makes a board dull, whatever its steps.
    fn blemishes(&self, draft: &Draft, board: &Board) -> usize {
        let numbers = || board.cells().flatten();
        let zeros = numbers().filter(|&ink| ink == 0).count();
        let extra_zeros = zeros.saturating_sub(numbers().count() * 2 / 5);
        let [small, medium, large] =
            DropSize::ALL.map(|size| draft.drops.iter().filter(|drop| drop.size == size).count());
        let of_one_size = small.max(medium).saturating_sub((draft.drops.len() * 2).div_ceil(3));
        // Smaller drops fit inside a large one, so fewer than three numbers hardly ever force it.
        let lacks_large = self.mark.depth == MAX_DEPTH && large == 0;
        let is_barely_seen = |drop: &&InkDrop| {
            drop.cells(self.size).filter(|&cell| draft.has_number[cell]).count() < 2
        };
        let barely_seen = draft.drops.iter().filter(is_barely_seen).count();
        // Only one drop can cover a corner, so ink there gives it away.
        let (width, cells) = (self.size.width, self.size.cells());
        let corners = [0, width - 1, cells - width, cells - 1].into_iter();
        let inked_corners = corners.filter(|&cell| board.density(cell) > Some(0)).count();
        let free_drops = inked_corners.saturating_sub(1);
        extra_zeros + of_one_size + usize::from(lacks_large) + barely_seen + free_drops
    }
}

fn distinct(drops: impl Iterator<Item = InkDrop>) -> Vec<InkDrop> {
    let mut drops: Vec<_> = drops.collect();
    drops.sort_unstable();
    drops.dedup();
    drops
}
