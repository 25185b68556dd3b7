//! A model fitted to one size of board, and what each move does to the score.

use std::array::from_fn;

use super::grid::{self, Grid, REACH};
use super::lanes::{Lanes, Row, Travel};
use super::model::{self, Class, Model, PER_CLASS, SLOTS, TRAVELS, UNITS, WALL, Way};
use crate::Size;
use crate::slide::Move;

/// Hidden units and their outputs are integers, in these fractions of one.
const HIDDEN_SCALE: f32 = 256.0;
const OUTPUT_SCALE: f32 = 1024.0;

/// What a window's place on the board adds to its network. All zero off the board.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Window {
    bias: Row,
    outputs: Row,
}

/// The model's inputs. There is room for any [`Class`], which saves the bounds checks.
#[repr(align(64))]
struct Inputs([i16; Class::MAX as usize + PER_CLASS]);

impl Inputs {
    #[inline(always)]
    fn row(&self, class: Class, slot: usize) -> &Row {
        self.0[model::input(class, slot)..].first_chunk().expect("there is room")
    }
}

pub struct Scorer {
    size: Size,
    inputs: Box<Inputs>,
    /// By the spot at the centre.
    windows: Vec<Window>,
    /// By the spot where the tile belongs.
    travel_weights: Vec<Travel>,
    /// By way, in reading order. They may wrap around, as only small differences are used.
    travels: Vec<Travel>,
}

#[inline]
fn rounded(value: f32, scale: f32) -> i16 {
    (value * scale + 0.5f32.copysign(value)) as i32 as i16
}

fn all_rounded<const N: usize>(values: [f32; N], scale: f32) -> [i16; N] {
    from_fn(|n| rounded(values[n], scale))
}

/// A move that can be made, and what it changes.
pub struct Change {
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

/// The slot that a cell has in a window, given its offset from the centre.
#[inline]
fn slot(dx: i8, dy: i8) -> Option<usize> {
    (dx.abs() <= 1 && dy.abs() <= 1).then_some((3 * dy + dx + 4) as usize)
}

impl Scorer {
    pub fn new(model: &Model, size: Size) -> Self {
        let mut inputs = Box::new(Inputs([0; _]));
        for (input, &value) in inputs.0.iter_mut().zip(&model.values[..model::INPUTS]) {
            *input = rounded(value, HIDDEN_SCALE);
        }
        let mut windows = vec![Window { bias: [0; UNITS], outputs: [0; UNITS] }; grid::spots(size)];
        let mut travel_weights = vec![[0; TRAVELS]; grid::spots(size)];
        for cell in 0..size.cells() {
            let (spot, knots) = (grid::spot(size, cell), model::knots(size, cell));
            windows[spot] = Window {
                bias: all_rounded(model.blend(&knots, model::BIAS), HIDDEN_SCALE),
                outputs: all_rounded(model.blend(&knots, model::OUTPUT), OUTPUT_SCALE),
            };
            travel_weights[spot] = all_rounded(model.blend(&knots, model::TRAVEL), OUTPUT_SCALE);
        }
        let lengths = |side: usize| -(side as i8)..side as i8;
        let travels = lengths(size.height)
            .flat_map(|dy| lengths(size.width).map(move |dx| [dx, dy]))
            .map(|way| all_rounded(model::travel(way, model::per_side(size)), HIDDEN_SCALE))
            .collect();
        Self { size, inputs, windows, travel_weights, travels }
    }

    /// What each legal move would change, leaving out the one that undoes `last`, and if
    /// `homeward`, those that take a tile away from home.
    #[inline(always)]
    pub fn changes<L: Lanes>(
        &self,
        grid: &Grid,
        last: Option<Move>,
        homeward: bool,
        mut take: impl FnMut(Change),
    ) {
        let view = View {
            scorer: self,
            inputs: &self.inputs,
            grid,
            classes: around(&grid.classes, grid.gap),
            windows: around(&self.windows, grid.gap),
            back: last.map(Move::opposite),
            homeward,
        };
        // Spelled out, so that each is compiled with its own constant offsets.
        let hidden: [[L; 3]; 3] = [view.sum_row(-1), view.sum_row(0), view.sum_row(1)];
        view.offer(Move::Up, &hidden, &mut take);
        view.offer(Move::Down, &hidden, &mut take);
        view.offer(Move::Left, &hidden, &mut take);
        view.offer(Move::Right, &hidden, &mut take);
    }

    #[inline(always)]
    fn travel(&self, [dx, dy]: Way) -> &Travel {
        let column = self.size.width.wrapping_add_signed(dx.into());
        let row = self.size.height.wrapping_add_signed(dy.into());
        &self.travels[row * 2 * self.size.width + column]
    }
}

/// One position as seen from its gap. Offsets are counted from there.
struct View<'a> {
    scorer: &'a Scorer,
    inputs: &'a Inputs,
    grid: &'a Grid,
    classes: &'a Around<Class>,
    windows: &'a Around<Window>,
    back: Option<Move>,
    homeward: bool,
}

/// One move being scored.
struct Slide<'a, L> {
    step: Way,
    /// The tile's class before and after.
    classes: [Class; 2],
    /// The hidden units of the nine windows that hold the gap, which every move needs.
    hidden: &'a [[L; 3]; 3],
}

impl View<'_> {
    #[inline(always)]
    fn sum_row<L: Lanes>(&self, y: i8) -> [L; 3] {
        [self.sum_inputs([-1, y]), self.sum_inputs([0, y]), self.sum_inputs([1, y])]
    }

    #[inline(always)]
    fn sum_inputs<L: Lanes>(&self, centre: Way) -> L {
        let centre = grid::shifted(REACH, centre);
        let mut hidden = L::load(&self.windows[centre].bias);
        for slot in 0..SLOTS {
            let spot = grid::slot_spot(centre, slot);
            if spot != REACH {
                hidden = hidden.plus(self.inputs.row(self.classes[spot], slot));
            }
        }
        hidden
    }

    #[inline(always)]
    fn offer<L: Lanes>(
        &self,
        direction: Move,
        hidden: &[[L; 3]; 3],
        take: &mut impl FnMut(Change),
    ) {
        let step = grid::gap_step(direction);
        let class = self.classes[grid::shifted(REACH, step)];
        let source = grid::shifted(self.grid.gap, step);
        let old = self.grid.ways[source];
        let manhattan = grid::manhattan_change(old, step);
        if (class == WALL) | (self.back == Some(direction)) | (self.homeward & (manhattan > 0)) {
            return;
        }
        let (home, new) = (grid::shifted(source, old), [old[0] + step[0], old[1] + step[1]]);
        let slide = Slide { step, classes: [class, model::class(new)], hidden };
        let scorer = self.scorer;
        let mut sum =
            L::start(scorer.travel(old), scorer.travel(new), &scorer.travel_weights[home]);
        sum = self.add_line(sum, &slide, -1);
        sum = self.add_line(sum, &slide, 0);
        sum = self.add_line(sum, &slide, 1);
        sum = self.add_line(sum, &slide, 2);
        let score = L::total(sum) as f32 * (1.0 / (HIDDEN_SCALE * OUTPUT_SCALE));
        take(Change { direction, source, home, score, manhattan });
    }

    /// Twelve windows see a move. This adds the three whose centres are `ahead` steps on.
    #[inline(always)]
    fn add_line<L: Lanes>(&self, sum: L::Sum, slide: &Slide<L>, ahead: i8) -> L::Sum {
        let [dx, dy] = slide.step;
        let [x, y] = [dx * ahead, dy * ahead];
        let sum = self.add_window(sum, slide, [x - dy, y - dx]);
        let sum = self.add_window(sum, slide, [x, y]);
        self.add_window(sum, slide, [x + dy, y + dx])
    }

    #[inline(always)]
    fn add_window<L: Lanes>(&self, sum: L::Sum, slide: &Slide<L>, [x, y]: Way) -> L::Sum {
        let old = match slot(x, y) {
            Some(window) => slide.hidden[window / 3][window % 3],
            None => self.sum_inputs([x, y]),
        };
        let mut new = old;
        if let Some(slot) = slot(slide.step[0] - x, slide.step[1] - y) {
            new = new.minus(self.inputs.row(slide.classes[0], slot));
        }
        if let Some(slot) = slot(-x, -y) {
            new = new.plus(self.inputs.row(slide.classes[1], slot));
        }
        old.add_rise(new, &self.windows[grid::shifted(REACH, [x, y])].outputs, sum)
    }
}
