//! A model fitted to one size of board, and what each move does to the score.

use std::array::from_fn;

use super::grid::{self, PaddedGrid, REACH};
use super::model::{self, Class, Offset, PER_CLASS, SLOTS, ScoreModel, TILE_FEATURES, UNITS, WALL};
use super::simd::{Lanes, TileFeatures, UnitRow};
use crate::Size;
use crate::slide::Move;

/// Hidden units and their outputs are fixed-point numbers, with these scales.
const HIDDEN_SCALE: f32 = 256.0;
const OUTPUT_SCALE: f32 = 1024.0;

/// The weights of a window's network that depend on where it is. All zero off the board.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct WindowWeights {
    bias: UnitRow,
    outputs: UnitRow,
}

/// The model's inputs. There is room for any [`Class`], which saves the bounds checks.
#[repr(align(64))]
struct Inputs([i16; Class::MAX as usize + PER_CLASS]);

impl Inputs {
    #[inline(always)]
    fn row(&self, class: Class, slot: usize) -> &UnitRow {
        self.0[model::input(class, slot)..].first_chunk().expect("there is room")
    }
}

pub struct Scorer {
    size: Size,
    inputs: Box<Inputs>,
    /// Indexed by the spot at the window's centre.
    windows: Vec<WindowWeights>,
    /// Indexed by the spot where the tile belongs.
    feature_weights: Vec<TileFeatures>,
    /// Indexed by offset, in reading order. Values may overflow, as only small differences are
    /// used.
    features: Vec<TileFeatures>,
}

#[inline]
fn rounded(value: f32, scale: f32) -> i16 {
    (value * scale + 0.5f32.copysign(value)) as i32 as i16
}

fn all_rounded<const N: usize>(values: [f32; N], scale: f32) -> [i16; N] {
    from_fn(|n| rounded(values[n], scale))
}

/// A move that can be made, and what it changes.
pub struct MoveEffect {
    pub direction: Move,
    /// Where the tile stands, and so where the gap goes.
    pub source: usize,
    /// Where the tile belongs.
    pub home: usize,
    pub score: f32,
    pub manhattan: i32,
}

/// The part of a table that lies around the gap.
type Around<T> = [T; 2 * REACH + 1];

#[inline]
fn around<T>(table: &[T], gap: usize) -> &Around<T> {
    table[gap - REACH..].first_chunk().expect("the grid has a margin")
}

/// A cell's index in a 3×3 window, in reading order, given its offset from the centre.
#[inline]
fn slot(dx: i8, dy: i8) -> Option<usize> {
    (dx.abs() <= 1 && dy.abs() <= 1).then_some((3 * (dy + 1) + (dx + 1)) as usize)
}

impl Scorer {
    pub fn new(model: &ScoreModel, size: Size) -> Self {
        let mut inputs = Box::new(Inputs([0; _]));
        for (input, &value) in inputs.0.iter_mut().zip(&model.values[..model::INPUTS]) {
            *input = rounded(value, HIDDEN_SCALE);
        }
        let mut windows =
            vec![WindowWeights { bias: [0; UNITS], outputs: [0; UNITS] }; grid::spot_count(size)];
        let mut feature_weights = vec![[0; TILE_FEATURES]; grid::spot_count(size)];
        for cell in 0..size.cells() {
            let (spot, knots) = (grid::spot(size, cell), model::knots(size, cell));
            windows[spot] = WindowWeights {
                bias: all_rounded(model.blend(&knots, model::BIAS), HIDDEN_SCALE),
                outputs: all_rounded(model.blend(&knots, model::OUTPUT), OUTPUT_SCALE),
            };
            feature_weights[spot] =
                all_rounded(model.blend(&knots, model::FEATURE_WEIGHTS), OUTPUT_SCALE);
        }
        let lengths = |side: usize| -(side as i8)..side as i8;
        let features = lengths(size.height)
            .flat_map(|dy| lengths(size.width).map(move |dx| [dx, dy]))
            .map(|offset| {
                all_rounded(model::tile_features(offset, model::per_side(size)), HIDDEN_SCALE)
            })
            .collect();
        Self { size, inputs, windows, feature_weights, features }
    }

    /// Calls `emit` with the effect of each legal move in the `wanted` directions, which are indexed
    /// by [`Move`]. With `closer_only`, it skips moves that take a tile further from home.
    #[inline(always)]
    pub fn changes<L: Lanes>(
        &self,
        grid: &PaddedGrid,
        wanted: [bool; 4],
        closer_only: bool,
        mut emit: impl FnMut(MoveEffect),
    ) {
        let neighbourhood = Neighbourhood {
            scorer: self,
            inputs: &self.inputs,
            grid,
            classes: around(&grid.classes, grid.gap),
            windows: around(&self.windows, grid.gap),
            wanted,
            closer_only,
        };
        // Unrolled, so that each call is compiled with constant offsets.
        let hidden: [[L; 3]; 3] =
            [neighbourhood.sum_row(-1), neighbourhood.sum_row(0), neighbourhood.sum_row(1)];
        neighbourhood.score_move(Move::Up, &hidden, &mut emit);
        neighbourhood.score_move(Move::Down, &hidden, &mut emit);
        neighbourhood.score_move(Move::Left, &hidden, &mut emit);
        neighbourhood.score_move(Move::Right, &hidden, &mut emit);
    }

    #[inline(always)]
    fn features_of(&self, [dx, dy]: Offset) -> &TileFeatures {
        let column = self.size.width.wrapping_add_signed(dx.into());
        let row = self.size.height.wrapping_add_signed(dy.into());
        &self.features[row * 2 * self.size.width + column]
    }
}

/// One position as seen from its gap. Offsets are counted from there.
struct Neighbourhood<'a> {
    scorer: &'a Scorer,
    inputs: &'a Inputs,
    grid: &'a PaddedGrid,
    classes: &'a Around<Class>,
    windows: &'a Around<WindowWeights>,
    wanted: [bool; 4],
    closer_only: bool,
}

/// One move being scored.
struct ScoredMove<'a, L> {
    step: Offset,
    /// The tile's class before and after.
    classes: [Class; 2],
    /// The hidden units of the nine windows that hold the gap, which every move needs.
    hidden: &'a [[L; 3]; 3],
}

impl Neighbourhood<'_> {
    #[inline(always)]
    fn sum_row<L: Lanes>(&self, y: i8) -> [L; 3] {
        [self.sum_inputs([-1, y]), self.sum_inputs([0, y]), self.sum_inputs([1, y])]
    }

    #[inline(always)]
    fn sum_inputs<L: Lanes>(&self, centre: Offset) -> L {
        let centre = grid::shifted(REACH, centre);
        let mut hidden = L::load(&self.windows[centre].bias);
        for slot in 0..SLOTS {
            let spot = grid::slot_spot(centre, slot);
            // The gap, which is at `REACH`, has no weights.
            if spot != REACH {
                hidden = hidden.plus(self.inputs.row(self.classes[spot], slot));
            }
        }
        hidden
    }

    /// Scores one move and emits it, unless it is illegal or skipped.
    #[inline(always)]
    fn score_move<L: Lanes>(
        &self,
        direction: Move,
        hidden: &[[L; 3]; 3],
        emit: &mut impl FnMut(MoveEffect),
    ) {
        let step = grid::gap_step(direction);
        let class = self.classes[grid::shifted(REACH, step)];
        let source = grid::shifted(self.grid.gap, step);
        let old = self.grid.offsets[source];
        let manhattan = grid::manhattan_change(old, step);
        // `|` and `&` make this one branch where `||` and `&&` would make several.
        if (class == WALL) | !self.wanted[direction as usize] | (self.closer_only & (manhattan > 0))
        {
            return;
        }
        let (home, new) = (grid::shifted(source, old), [old[0] + step[0], old[1] + step[1]]);
        let scored = ScoredMove { step, classes: [class, model::class(new)], hidden };
        let scorer = self.scorer;
        let mut sum = L::start(
            scorer.features_of(old),
            scorer.features_of(new),
            &scorer.feature_weights[home],
        );
        sum = self.add_line(sum, &scored, -1);
        sum = self.add_line(sum, &scored, 0);
        sum = self.add_line(sum, &scored, 1);
        sum = self.add_line(sum, &scored, 2);
        let score = L::total(sum) as f32 * (1.0 / (HIDDEN_SCALE * OUTPUT_SCALE));
        emit(MoveEffect { direction, source, home, score, manhattan });
    }

    /// A move changes twelve windows. This adds the three centred `ahead` steps from the gap.
    #[inline(always)]
    fn add_line<L: Lanes>(&self, sum: L::Sum, scored: &ScoredMove<L>, ahead: i8) -> L::Sum {
        let [dx, dy] = scored.step;
        let [x, y] = [dx * ahead, dy * ahead];
        let sum = self.add_window(sum, scored, [x - dy, y - dx]);
        let sum = self.add_window(sum, scored, [x, y]);
        self.add_window(sum, scored, [x + dy, y + dx])
    }

    #[inline(always)]
    fn add_window<L: Lanes>(&self, sum: L::Sum, scored: &ScoredMove<L>, [x, y]: Offset) -> L::Sum {
        let old = match slot(x, y) {
            Some(window) => scored.hidden[window / 3][window % 3],
            None => self.sum_inputs([x, y]),
        };
        let mut new = old;
        if let Some(slot) = slot(scored.step[0] - x, scored.step[1] - y) {
            new = new.minus(self.inputs.row(scored.classes[0], slot));
        }
        if let Some(slot) = slot(-x, -y) {
            new = new.plus(self.inputs.row(scored.classes[1], slot));
        }
        old.add_increase(new, &self.windows[grid::shifted(REACH, [x, y])].outputs, sum)
    }
}
