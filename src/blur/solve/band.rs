//! A symmetric, positive definite matrix whose entries lie near the diagonal.

use std::iter::Sum;

use num_traits::{Float, NumAssign};

use crate::simd::with_simd;

pub(super) trait Real: Float + NumAssign + Sum {}
impl<T: Float + NumAssign + Sum> Real for T {}

/// Rows are handled this many entries at a time, which the compiler turns into vector code.
const LANES: usize = 16;

#[derive(Default)]
pub(super) struct Band<T> {
    order: usize,
    /// How far from the diagonal the entries reach.
    bandwidth: usize,
    /// For each row, the entries from the diagonal rightward, and then zeros.
    upper: Vec<T>,
    /// For each row of the inverse, the entries within the band on both sides.
    inverse: Vec<T>,
}

impl<T: Real> Band<T> {
    /// Starts afresh as a multiple of the identity.
    pub fn reset(&mut self, order: usize, bandwidth: usize, diagonal: T) {
        self.order = order;
        self.bandwidth = bandwidth.next_multiple_of(LANES);
        let stride = self.stride();
        self.upper.clear();
        self.upper.resize((order + self.bandwidth) * stride, T::zero());
        for entry in self.upper.iter_mut().step_by(stride) {
            *entry = diagonal;
        }
    }

    fn stride(&self) -> usize {
        self.bandwidth + LANES
    }

    /// Adds `weight` wherever both row and column are among `rows`, which must ascend.
    pub fn add_block(&mut self, rows: &[u16], weight: T) {
        let stride = self.stride();
        for (index, &row) in rows.iter().enumerate() {
            let entries = &mut self.upper[usize::from(row) * stride..];
            for &column in &rows[index..] {
                entries[usize::from(column - row)] += weight;
            }
        }
    }

    /// Factors it as `L·D·Lᵀ` in place. Pivots are kept at `min_pivot` or more, whatever the
    /// rounding.
    pub fn factor(&mut self, min_pivot: T) {
        with_simd(
            #[inline(always)]
            || self.eliminate(min_pivot),
        );
    }

    #[inline(always)]
    fn eliminate(&mut self, min_pivot: T) {
        let (stride, bandwidth) = (self.stride(), self.bandwidth);
        for row in 0..self.order {
            let (pivot, below) = self.upper[row * stride..].split_at_mut(stride);
            let scale = pivot[0].max(min_pivot).recip();
            for (step, target) in (1..=bandwidth).zip(below.chunks_exact_mut(stride)) {
                let ratio = flush_to_zero(pivot[step] * scale);
                if ratio != T::zero() {
                    let length = (bandwidth + 1 - step).next_multiple_of(LANES);
                    subtract_scaled(&mut target[..length], ratio, &pivot[step..]);
                }
                pivot[step] = ratio;
            }
            pivot[0] = scale;
        }
    }

    /// Solves for the right-hand side `values`, once factored. Values past the order are ignored.
    pub fn solve(&self, values: &[T]) -> Vec<T> {
        let mut values = values[..self.order].to_vec();
        let rows = || self.upper.chunks_exact(self.stride()).take(self.order).enumerate();
        values.resize(self.order + self.bandwidth, T::zero());
        for (row, factors) in rows() {
            let value = flush_to_zero(values[row]);
            subtract_scaled(&mut values[row + 1..][..self.bandwidth], value, &factors[1..]);
        }
        for (row, factors) in rows().rev() {
            let later = dot(&values[row + 1..][..self.bandwidth], &factors[1..]);
            values[row] = flush_to_zero(values[row] * factors[0] - later);
        }
        values.truncate(self.order);
        values
    }

    /// Works out the inverse within the band, once factored, by Takahashi's recurrence.
    pub fn invert(&mut self) {
        with_simd(
            #[inline(always)]
            || self.takahashi(),
        );
    }

    #[inline(always)]
    fn takahashi(&mut self) {
        let (stride, bandwidth) = (self.stride(), self.bandwidth);
        let inverse_stride = 2 * bandwidth + 1;
        self.inverse.clear();
        self.inverse.resize((self.order + bandwidth) * inverse_stride, T::zero());
        for row in (0..self.order).rev() {
            let factors = &self.upper[row * stride..][..=bandwidth];
            let (this, below) = self.inverse[row * inverse_stride..].split_at_mut(inverse_stride);
            let (diagonal, right) = this[bandwidth..].split_at_mut(1);
            for (chunk, sums) in right.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let mut sum = [T::zero(); LANES];
                // Each row starts one entry further left, so the columns line up at this stride.
                let rows = below[bandwidth + chunk * LANES..].chunks(inverse_stride - 1);
                for (&factor, entries) in factors[1..].iter().zip(rows) {
                    subtract_scaled(&mut sum, factor, entries);
                }
                *sums = sum.map(flush_to_zero);
            }
            diagonal[0] = factors[0] - dot(right, &factors[1..]);
            for (step, &entry) in right.iter().enumerate() {
                below[step * inverse_stride + bandwidth - 1 - step] = entry;
            }
        }
    }

    /// The sum of the inverse's entries whose row and column are both among `rows`.
    pub fn inverse_block(&self, rows: &[u16]) -> T {
        let from_diagonal = |(index, &row): (usize, &u16)| {
            let entries =
                &self.inverse[usize::from(row) * (2 * self.bandwidth + 1) + self.bandwidth..];
            let beside = rows[index + 1..].iter().map(|&column| entries[usize::from(column - row)]);
            beside.fold(entries[0], |sum, entry| sum + entry + entry)
        };
        rows.iter().enumerate().map(from_diagonal).sum()
    }

    /// Roughly the multiplications in one factoring.
    pub fn work(&self) -> u64 {
        (self.order * self.bandwidth * self.bandwidth / 2) as u64
    }
}

/// Drops what is too small to matter. That saves work, and avoids slow subnormal numbers.
fn flush_to_zero<T: Real>(value: T) -> T {
    if value.abs() < T::epsilon() * T::epsilon() { T::zero() } else { value }
}

#[inline(always)]
fn subtract_scaled<T: Real>(target: &mut [T], times: T, source: &[T]) {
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
