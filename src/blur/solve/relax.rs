//! Bounds from the linear relaxation, in which a spot may hold part of a drop.
//!
//! Any weighted sum of the equations is another equation. An interior-point method finds weights
//! for which no unknown counts negatively and the value is nil or less, and that empties spots or
//! refutes the board. The weights are found in floating point, but then rounded, and the sum is
//! made and used in whole numbers. Bad weights can only make it weak.

use super::band::Band;
use super::model::{Model, Refuted};
use super::window::{Member, Window};
use crate::blur::cloth::Cloth;
use crate::search::Meter;

const MOST_STEPS: usize = 30;
/// Added to the diagonal, since some equations repeat others.
const RIDGE: f64 = 1e-9;
/// The largest weight, once rounded.
const SCALE: f64 = (1u64 << 40) as f64;

#[derive(Clone, Copy)]
pub(super) struct Relaxation<'a> {
    pub cloth: &'a Cloth,
    pub windows: &'a [Window],
}

impl Relaxation<'_> {
    /// Tightens the bounds, window by window, for as long as that pays.
    pub fn tighten(self, model: &mut Model, meter: &Meter) -> Result<(), Refuted> {
        let mut last_open = vec![usize::MAX; self.windows.len()];
        let mut band = Band::default();
        let mut busy = true;
        while std::mem::take(&mut busy) {
            for (window, last_open) in self.windows.iter().zip(&mut last_open) {
                if !model.propagate(meter)? || meter.exhausted() {
                    return Ok(());
                }
                let open = window.open(model).count();
                if (1..*last_open - *last_open / 10).contains(&open) {
                    (*last_open, busy) = (open, true);
                    self.follow_path(window, &mut band, model, meter)?;
                }
            }
        }
        Ok(())
    }

    fn follow_path(
        self,
        window: &Window,
        band: &mut Band<f64>,
        model: &mut Model,
        meter: &Meter,
    ) -> Result<(), Refuted> {
        let mut path = Path::new(self.cloth, window, model, self.windows.len() == 1);
        for _ in 0..MOST_STEPS {
            let moving = path.step(band);
            path.apply(self.cloth, model)?;
            let lasted = meter.spend(band.work() / 2500 + path.open.len() as u64 / 2)
                && model.propagate(meter)?;
            // With half of the unknowns gone, a fresh start is cheaper and more precise.
            if !lasted || !moving || window.open(model).count() < path.open.len().div_ceil(2) {
                break;
            }
        }
        Ok(())
    }
}

/// Mehrotra's predictor and corrector, on `A·x = b, x ≥ 0` and its dual `Aᵀ·y + s = 0, s ≥ 0`.
///
/// The last equation counts the drops. It is all zeros unless the window is the whole cloth.
struct Path<'a> {
    window: &'a Window,
    open: Vec<&'a Member>,
    counted: f64,
    b: Vec<f64>,
    x: Vec<f64>,
    y: Vec<f64>,
    s: Vec<f64>,
}

impl<'a> Path<'a> {
    fn new(cloth: &Cloth, window: &'a Window, model: &Model, whole: bool) -> Self {
        let counted = f64::from(whole);
        let mut b = window.ink(cloth);
        b.push(counted * f64::from(cloth.drops_left()));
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
    fn paint(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut ink = vec![0.0; self.b.len()];
        for (member, value) in self.open.iter().zip(values) {
            member.add_to(&mut ink, value);
            ink[self.window.cells.len()] += self.counted * value;
        }
        ink
    }

    /// `Aᵀ·weights`.
    fn weigh(&self, weights: &[f64]) -> Vec<f64> {
        let count = self.counted * weights[self.window.cells.len()];
        self.open.iter().map(|member| member.sum(weights) + count).collect()
    }

    /// Takes a step, and says whether another is worth taking.
    fn step(&mut self, band: &mut Band<f64>) -> bool {
        let (cells, unknowns) = (self.window.cells.len(), 0..self.open.len());
        let (x, s) = (&self.x, &self.s);
        let ratio: Vec<_> = x.iter().zip(s).map(|(x, s)| x / s).collect();
        let ridge = RIDGE * ratio.iter().sum::<f64>() / ratio.len() as f64;
        band.reset(cells, self.window.reach, ridge);
        self.open
            .iter()
            .zip(&ratio)
            .for_each(|(member, &ratio)| band.add_block(member.rows(), ratio));
        band.factor(ridge);

        // The count touches every unknown, so it is eliminated apart from the band.
        let border = self.paint(ratio.iter().copied());
        let through = band.solve(&border);
        let corner = self.counted * (border[cells] - dot(&border, &through)).max(0.0) + ridge;

        let (painted, weighed) = (self.paint(x.iter().copied()), self.weigh(&self.y));
        let direction = |products: &dyn Fn(usize) -> f64| {
            let free = |i: usize| products(i) / s[i] + ratio[i] * (weighed[i] + s[i]);
            let mut miss = self.paint(unknowns.clone().map(free));
            (0..=cells).for_each(|row| miss[row] = self.b[row] - painted[row] - miss[row]);
            let mut dy = band.solve(&miss);
            let count = self.counted * (miss[cells] - dot(&border, &dy)) / corner;
            dy.iter_mut().zip(&through).for_each(|(dy, through)| *dy -= count * through);
            dy.push(count);
            let pull = self.weigh(&dy);
            let dx: Vec<_> = unknowns.clone().map(|i| free(i) + ratio[i] * pull[i]).collect();
            let ds: Vec<_> = unknowns.clone().map(|i| -weighed[i] - s[i] - pull[i]).collect();
            (dx, dy, ds)
        };

        let gap = dot(x, s);
        let (dx, _, ds) = direction(&|i| -x[i] * s[i]);
        let length = reach(x, &dx).min(reach(s, &ds));
        let aim = (1.0 - length).powi(2) * gap / x.len() as f64;
        let (dx, dy, ds) = direction(&|i| aim - x[i] * s[i] - length * dx[i] * ds[i]);

        let (primal, dual) = (reach(x, &dx), reach(s, &ds));
        for (values, by, length) in
            [(&mut self.x, dx, primal), (&mut self.y, dy, dual), (&mut self.s, ds, dual)]
        {
            values.iter_mut().zip(by).for_each(|(value, by)| *value += 0.97 * length * by);
        }
        (1e-6..1e12).contains(&dot(&self.x, &self.s))
    }

    /// Rounds the weights, and bounds the unknowns by the sum of the equations.
    fn apply(&self, cloth: &Cloth, model: &mut Model) -> Result<(), Refuted> {
        let largest = self.y.iter().fold(f64::MIN_POSITIVE, |largest, y| largest.max(y.abs()));
        let rounded = |y: &f64| (-y / largest * SCALE).clamp(-SCALE, SCALE) as i64;
        let weights: Vec<_> = self.y.iter().map(rounded).collect();
        let count = if self.counted == 1.0 { weights[self.window.cells.len()] } else { 0 };

        let times = |weight: i64, value: u32| i128::from(weight) * i128::from(value);
        let inks =
            weights.iter().zip(&self.window.cells).map(|(&by, &cell)| times(by, cloth.ink(cell)));
        let terms = self.window.members.iter().map(|m| (m.unknown, m.sum(&weights) + count));
        model.bound_by(terms.collect(), inks.sum::<i128>() + times(count, cloth.drops_left()))
    }
}

/// How much of a step, up to all of it, keeps every value positive.
fn reach(values: &[f64], step: &[f64]) -> f64 {
    values.iter().zip(step).fold(1.0, |most: f64, (value, by)| most.max(-by / value)).recip()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}
