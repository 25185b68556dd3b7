//! Bounds from the linear relaxation, in which a spot may hold part of a drop.
//!
//! Any weighted sum of the equations is another equation. An interior-point method finds weights
//! for which no unknown counts negatively and the value is zero or less, and that empties spots or
//! refutes the board. The weights are found in floating point, but then rounded, and the sum is
//! made and used in whole numbers. Bad weights can only make it weak.

use std::ops::Range;

use super::band::Band;
use super::model::{Model, Refuted};
use super::window::{Member, Window};
use crate::blur::candidates::Candidates;
use crate::search::Meter;

/// The most interior-point steps in one window.
const MAX_STEPS: usize = 30;
/// A step goes this share of the way to the boundary, so that the point stays inside.
const STEP_SHARE: f64 = 0.97;
/// Below this range the duality gap has converged, and above it the method has diverged.
const USEFUL_GAP: Range<f64> = 1e-6..1e12;
/// This many multiplications in a factoring count as one node of the budget.
const MULTIPLICATIONS_PER_NODE: u64 = 2500;
/// Added to the diagonal, since some equations repeat others.
const RIDGE: f64 = 1e-9;
/// The largest weight, once rounded.
const SCALE: f64 = (1u64 << 40) as f64;

#[derive(Clone, Copy)]
pub(super) struct Relaxation<'a> {
    pub candidates: &'a Candidates,
    pub windows: &'a [Window],
}

impl Relaxation<'_> {
    /// Tightens the bounds, window by window, until no window closes a tenth of its open unknowns.
    pub fn tighten(self, model: &mut Model, meter: &Meter) -> Result<(), Refuted> {
        let mut last_open = vec![usize::MAX; self.windows.len()];
        let mut band = Band::default();
        let mut any_changed = true;
        while std::mem::take(&mut any_changed) {
            for (window, last_open) in self.windows.iter().zip(&mut last_open) {
                if !model.propagate(meter)? || meter.exhausted() {
                    return Ok(());
                }
                let open = window.open(model).count();
                if (1..*last_open - *last_open / 10).contains(&open) {
                    *last_open = open;
                    any_changed = true;
                    self.tighten_window(window, &mut band, model, meter)?;
                }
            }
        }
        Ok(())
    }

    fn tighten_window(
        self,
        window: &Window,
        band: &mut Band<f64>,
        model: &mut Model,
        meter: &Meter,
    ) -> Result<(), Refuted> {
        // A spot that lies wholly on faded cells is in no window.
        let is_whole = self.windows.len() == 1 && window.members.len() == model.spots().len();
        let mut point = InteriorPoint::new(self.candidates, window, model, is_whole);
        for _ in 0..MAX_STEPS {
            let is_converging = point.step(band);
            point.apply(self.candidates, model)?;
            let has_budget = meter
                .spend(band.work() / MULTIPLICATIONS_PER_NODE + point.open.len() as u64 / 2)
                && model.propagate(meter)?;
            // With half of the unknowns gone, a fresh start is cheaper and more precise.
            if !has_budget
                || !is_converging
                || window.open(model).count() < point.open.len().div_ceil(2)
            {
                break;
            }
        }
        Ok(())
    }
}

/// Mehrotra's predictor and corrector, on `A·x = b, x ≥ 0` and its dual `Aᵀ·y + s = 0, s ≥ 0`.
///
/// The last equation counts the drops. It is all zeros unless the window holds every unknown.
struct InteriorPoint<'a> {
    window: &'a Window,
    open: Vec<&'a Member>,
    /// The coefficient of every unknown in the last equation: 1 or 0.
    counted: f64,
    b: Vec<f64>,
    x: Vec<f64>,
    y: Vec<f64>,
    s: Vec<f64>,
}

impl<'a> InteriorPoint<'a> {
    fn new(candidates: &Candidates, window: &'a Window, model: &Model, whole: bool) -> Self {
        let counted = f64::from(whole);
        let mut b = window.ink(candidates);
        b.push(counted * f64::from(candidates.drops_left()));
        for member in &window.members {
            let placed = f64::from(model.bounds()[member.unknown][0]);
            member.add_to(&mut b, -placed);
            b[window.cells.len()] -= counted * placed;
        }
        let open: Vec<_> = window.open(model).collect();
        let start = |member: &&Member| {
            let [lower, upper] = model.bounds()[member.unknown];
            f64::from(upper - lower) / 2.0
        };
        let x: Vec<_> = open.iter().map(start).collect();
        let s = x.iter().map(|x| x.recip()).collect();
        Self { window, counted, x, y: vec![0.0; b.len()], s, b, open }
    }

    /// `A·values`.
    fn times_a(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut ink = vec![0.0; self.b.len()];
        for (member, value) in self.open.iter().zip(values) {
            member.add_to(&mut ink, value);
            ink[self.window.cells.len()] += self.counted * value;
        }
        ink
    }

    /// `Aᵀ·weights`.
    fn times_a_transposed(&self, weights: &[f64]) -> Vec<f64> {
        let count = self.counted * weights[self.window.cells.len()];
        self.open.iter().map(|member| member.sum(weights) + count).collect()
    }

    /// Takes a step, and says whether another is worth taking.
    fn step(&mut self, band: &mut Band<f64>) -> bool {
        let cells = self.window.cells.len();
        let unknowns = 0..self.open.len();
        let (x, s) = (&self.x, &self.s);
        let ratio: Vec<_> = x.iter().zip(s).map(|(x, s)| x / s).collect();
        let ridge = RIDGE * ratio.iter().sum::<f64>() / ratio.len() as f64;
        band.reset(cells, self.window.bandwidth, ridge);
        for (member, &ratio) in self.open.iter().zip(&ratio) {
            band.add_block(member.rows(), ratio);
        }
        band.factor(ridge);

        // The count touches every unknown, so it is eliminated apart from the band.
        let border = self.times_a(ratio.iter().copied());
        let through = band.solve(&border);
        let corner = self.counted * (border[cells] - dot(&border, &through)).max(0.0) + ridge;

        let ax = self.times_a(x.iter().copied());
        let aty = self.times_a_transposed(&self.y);
        // The Newton direction that changes each `x[i] * s[i]` by `products(i)`.
        let direction = |products: &dyn Fn(usize) -> f64| {
            let free = |i: usize| products(i) / s[i] + ratio[i] * (aty[i] + s[i]);
            let mut residual = self.times_a(unknowns.clone().map(free));
            for row in 0..=cells {
                residual[row] = self.b[row] - ax[row] - residual[row];
            }
            let mut dy = band.solve(&residual);
            let count = self.counted * (residual[cells] - dot(&border, &dy)) / corner;
            for (dy, through) in dy.iter_mut().zip(&through) {
                *dy -= count * through;
            }
            dy.push(count);
            let aty_change = self.times_a_transposed(&dy);
            let dx: Vec<_> = unknowns.clone().map(|i| free(i) + ratio[i] * aty_change[i]).collect();
            let ds: Vec<_> = unknowns.clone().map(|i| -aty[i] - s[i] - aty_change[i]).collect();
            (dx, dy, ds)
        };

        // The predictor aims at a gap of zero, and how far it gets sets the corrector's aim.
        let gap = dot(x, s);
        let (dx, _, ds) = direction(&|i| -x[i] * s[i]);
        let length = step_length(x, &dx).min(step_length(s, &ds));
        let target_gap = (1.0 - length).powi(2) * gap / x.len() as f64;
        let (dx, dy, ds) = direction(&|i| target_gap - x[i] * s[i] - length * dx[i] * ds[i]);

        let (primal, dual) = (step_length(x, &dx), step_length(s, &ds));
        for (values, by, length) in
            [(&mut self.x, dx, primal), (&mut self.y, dy, dual), (&mut self.s, ds, dual)]
        {
            for (value, by) in values.iter_mut().zip(by) {
                *value += STEP_SHARE * length * by;
            }
        }
        USEFUL_GAP.contains(&dot(&self.x, &self.s))
    }

    /// Rounds the weights, and bounds the unknowns by the sum of the equations.
    fn apply(&self, candidates: &Candidates, model: &mut Model) -> Result<(), Refuted> {
        let largest = self.y.iter().fold(f64::MIN_POSITIVE, |largest, y| largest.max(y.abs()));
        let rounded = |y: &f64| (-y / largest * SCALE).clamp(-SCALE, SCALE) as i64;
        let weights: Vec<_> = self.y.iter().map(rounded).collect();
        let count = if self.counted == 1.0 { weights[self.window.cells.len()] } else { 0 };

        let times = |weight: i64, value: u32| i128::from(weight) * i128::from(value);
        let inks = weights
            .iter()
            .zip(&self.window.cells)
            .map(|(&by, &cell)| times(by, candidates.ink(cell)));
        let terms = self.window.members.iter().map(|m| (m.unknown, m.sum(&weights) + count));
        model.bound_by(terms.collect(), inks.sum::<i128>() + times(count, candidates.drops_left()))
    }
}

/// How much of a step, up to all of it, keeps every value positive.
fn step_length(values: &[f64], step: &[f64]) -> f64 {
    values.iter().zip(step).fold(1.0, |most: f64, (value, by)| most.max(-by / value)).recip()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}
