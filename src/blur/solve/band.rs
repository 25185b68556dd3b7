//! A symmetric, positive definite matrix whose entries lie near the diagonal.

use std::iter::Sum;

use num_traits::{Float, NumAssign};

use super::vector::widest;

pub(super) trait Real: Float + NumAssign + Sum {}
impl<T: Float + NumAssign + Sum> Real for T {}

/// Rows are handled this many entries at a time, which the compiler turns into vector code.
const LANES: usize = 16;

#[derive(Default)]
pub(super) struct Band<T> {
    order: usize,
    /// How far from the diagonal the entries reach.
    reach: usize,
    /// For each row, the entries from the diagonal rightward, and then zeros.
    upper: Vec<T>,
    /// For each row of the inverse, the entries within reach on both sides.
    inverse: Vec<T>,
}

impl<T: Real> Band<T> {
    /// Starts afresh as a multiple of the identity.
    pub fn reset(&mut self, order: usize, reach: usize, diagonal: T) {
        (self.order, self.reach) = (order, reach.next_multiple_of(LANES));
        let stride = self.stride();
        self.upper.clear();
        self.upper.resize((order + self.reach) * stride, T::zero());
        self.upper.iter_mut().step_by(stride).for_each(|entry| *entry = diagonal);
    }

    fn stride(&self) -> usize {
        self.reach + LANES
    }

    /// Adds `weight` wherever both row and column are among `rows`, which must ascend.
    pub fn add_block(&mut self, rows: &[u16], weight: T) {
        let stride = self.stride();
        for (index, &row) in rows.iter().enumerate() {
            let entries = &mut self.upper[usize::from(row) * stride..];
            rows[index..].iter().for_each(|&column| entries[usize::from(column - row)] += weight);
        }
    }

    /// Factors it as `L·D·Lᵀ` in place. Pivots are kept at `least` or more, whatever the rounding.
    pub fn factor(&mut self, least: T) {
        widest(
            #[inline(always)]
            || self.eliminate(least),
        );
    }

    #[inline(always)]
    fn eliminate(&mut self, least: T) {
        let (stride, reach) = (self.stride(), self.reach);
        for row in 0..self.order {
            let (pivot, below) = self.upper[row * stride..].split_at_mut(stride);
            let scale = pivot[0].max(least).recip();
            for (step, target) in (1..=reach).zip(below.chunks_exact_mut(stride)) {
                let ratio = flushed(pivot[step] * scale);
                if ratio != T::zero() {
                    let length = (reach + 1 - step).next_multiple_of(LANES);
                    subtract(&mut target[..length], ratio, &pivot[step..]);
                }
                pivot[step] = ratio;
            }
            pivot[0] = scale;
        }
    }

    /// The inverse times the first of `values`, once factored.
    pub fn solve(&self, values: &[T]) -> Vec<T> {
        let mut values = values[..self.order].to_vec();
        let rows = || self.upper.chunks_exact(self.stride()).take(self.order).enumerate();
        values.resize(self.order + self.reach, T::zero());
        for (row, factors) in rows() {
            let value = flushed(values[row]);
            subtract(&mut values[row + 1..][..self.reach], value, &factors[1..]);
        }
        for (row, factors) in rows().rev() {
            let later = dot(&values[row + 1..][..self.reach], &factors[1..]);
            values[row] = flushed(values[row] * factors[0] - later);
        }
        values.truncate(self.order);
        values
    }

    /// Works out the inverse within the band, once factored, by Takahashi's recurrence.
    pub fn invert(&mut self) {
        widest(
            #[inline(always)]
            || self.recur(),
        );
    }

    #[inline(always)]
    fn recur(&mut self) {
        let (stride, reach) = (self.stride(), self.reach);
        let wide = 2 * reach + 1;
        self.inverse.clear();
        self.inverse.resize((self.order + reach) * wide, T::zero());
        for row in (0..self.order).rev() {
            let factors = &self.upper[row * stride..][..=reach];
            let (this, below) = self.inverse[row * wide..].split_at_mut(wide);
            let (diagonal, right) = this[reach..].split_at_mut(1);
            for (chunk, sums) in right.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let mut sum = [T::zero(); LANES];
                // Each row starts one entry further left, so the columns line up at this stride.
                let rows = below[reach + chunk * LANES..].chunks(wide - 1);
                for (&factor, entries) in factors[1..].iter().zip(rows) {
                    subtract(&mut sum, factor, entries);
                }
                *sums = sum.map(flushed);
            }
            diagonal[0] = factors[0] - dot(right, &factors[1..]);
            for (step, &entry) in right.iter().enumerate() {
                below[step * wide + reach - 1 - step] = entry;
            }
        }
    }

    /// The sum of the inverse's entries whose row and column are both among `rows`.
    pub fn inverse_block(&self, rows: &[u16]) -> T {
        let from_diagonal = |(index, &row): (usize, &u16)| {
            let entries = &self.inverse[usize::from(row) * (2 * self.reach + 1) + self.reach..];
            let beside = rows[index + 1..].iter().map(|&column| entries[usize::from(column - row)]);
            beside.fold(entries[0], |sum, entry| sum + entry + entry)
        };
        rows.iter().enumerate().map(from_diagonal).sum()
    }

    /// Roughly the multiplications in one factoring.
    pub fn work(&self) -> u64 {
        (self.order * self.reach * self.reach / 2) as u64
    }
}

/// Drops what is too small to matter. That saves work, and avoids slow subnormal numbers.
fn flushed<T: Real>(value: T) -> T {
    if value.abs() < T::epsilon() * T::epsilon() { T::zero() } else { value }
}

#[inline(always)]
fn subtract<T: Real>(target: &mut [T], times: T, source: &[T]) {
    let source = source[..target.len()].as_chunks::<LANES>().0;
    for (target, source) in target.as_chunks_mut::<LANES>().0.iter_mut().zip(source) {
        *target = std::array::from_fn(|lane| target[lane] - times * source[lane]);
    }
}

#[inline(always)]
fn dot<T: Real>(first: &[T], second: &[T]) -> T {
    let mut sums = [T::zero(); LANES];
    for (first, second) in first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + first[lane] * second[lane]);
    }
    sums.into_iter().sum()
}
