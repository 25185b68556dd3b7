//! Arithmetic on the network's hidden units, in the widest vectors that the processor has.
//!
//! The arithmetic is in integers, so every kind of processor gets the same sums.

use std::array::from_fn;

use super::model::{TILE_FEATURES, UNITS};

/// A value for each hidden unit.
pub type UnitRow = [i16; UNITS];

/// A weight or a value for each of a tile's features.
pub type TileFeatures = [i16; TILE_FEATURES];

/// A [`UnitRow`] held in registers.
pub trait Lanes: Copy {
    /// A running total, spread over lanes.
    type Sum: Copy;

    fn load(row: &UnitRow) -> Self;
    fn plus(self, row: &UnitRow) -> Self;
    fn minus(self, row: &UnitRow) -> Self;
    /// Starts a sum with how much the weighted values rise from `old` to `new`.
    fn start(old: &TileFeatures, new: &TileFeatures, weights: &TileFeatures) -> Self::Sum;
    /// Adds how much the network's output rises when its hidden units go from `self` to `new`.
    fn add_increase(self, new: Self, outputs: &UnitRow, sum: Self::Sum) -> Self::Sum;
    fn total(sum: Self::Sum) -> i32;
}

/// Work that is compiled once for each kind of [`Lanes`]. `run` must be `#[inline(always)]`.
pub trait Kernel {
    fn run<L: Lanes>(self);
}

/// Runs `kernel` with the widest lanes that this processor supports.
pub fn dispatch(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::run(kernel) };
    }
    kernel.run::<UnitRow>();
}

impl Lanes for UnitRow {
    type Sum = i32;

    #[inline(always)]
    fn load(row: &UnitRow) -> Self {
        *row
    }

    #[inline(always)]
    fn plus(self, row: &UnitRow) -> Self {
        from_fn(|unit| self[unit].wrapping_add(row[unit]))
    }

    #[inline(always)]
    fn minus(self, row: &UnitRow) -> Self {
        from_fn(|unit| self[unit].wrapping_sub(row[unit]))
    }

    #[inline(always)]
    fn start(old: &TileFeatures, new: &TileFeatures, weights: &TileFeatures) -> i32 {
        (0..TILE_FEATURES)
            .map(|n| i32::from(new[n].wrapping_sub(old[n])) * i32::from(weights[n]))
            .sum()
    }

    #[inline(always)]
    fn add_increase(self, new: Self, outputs: &UnitRow, sum: i32) -> i32 {
        (0..UNITS).fold(sum, |sum, unit| {
            let increase = new[unit].max(0).wrapping_sub(self[unit].max(0));
            sum.wrapping_add(i32::from(increase) * i32::from(outputs[unit]))
        })
    }

    #[inline(always)]
    fn total(sum: i32) -> i32 {
        sum
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Kernel, Lanes, TileFeatures, UNITS, UnitRow};

    const VECTORS: usize = UNITS * size_of::<i16>() / size_of::<__m256i>();

    /// Only [`run`] names this type, so its methods run only on a processor with AVX2.
    #[derive(Clone, Copy)]
    struct Avx2([__m256i; VECTORS]);

    #[target_feature(enable = "avx2")]
    pub fn run(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }

    impl Lanes for Avx2 {
        type Sum = __m256i;

        #[inline(always)]
        fn load(row: &UnitRow) -> Self {
            // SAFETY: both types are plain integers.
            unsafe { transmute(*row) }
        }

        #[inline(always)]
        fn plus(mut self, row: &UnitRow) -> Self {
            for (lanes, other) in self.0.iter_mut().zip(&Self::load(row).0) {
                // SAFETY: see `Avx2`.
                *lanes = unsafe { _mm256_add_epi16(*lanes, *other) };
            }
            self
        }

        #[inline(always)]
        fn minus(mut self, row: &UnitRow) -> Self {
            for (lanes, other) in self.0.iter_mut().zip(&Self::load(row).0) {
                // SAFETY: see `Avx2`.
                *lanes = unsafe { _mm256_sub_epi16(*lanes, *other) };
            }
            self
        }

        #[inline(always)]
        fn start(old: &TileFeatures, new: &TileFeatures, weights: &TileFeatures) -> __m256i {
            // SAFETY: see `Avx2`; and both types are plain integers.
            unsafe {
                let [old, new, weights] =
                    transmute::<[TileFeatures; 3], [__m128i; 3]>([*old, *new, *weights]);
                _mm256_zextsi128_si256(_mm_madd_epi16(_mm_sub_epi16(new, old), weights))
            }
        }

        #[inline(always)]
        fn add_increase(self, new: Self, outputs: &UnitRow, mut sum: __m256i) -> __m256i {
            let (zero, outputs) = (Self::load(&[0; UNITS]).0[0], Self::load(outputs));
            for part in 0..VECTORS {
                // SAFETY: see `Avx2`.
                sum = unsafe {
                    let old = _mm256_max_epi16(self.0[part], zero);
                    let increase = _mm256_sub_epi16(_mm256_max_epi16(new.0[part], zero), old);
                    _mm256_add_epi32(sum, _mm256_madd_epi16(increase, outputs.0[part]))
                };
            }
            sum
        }

        #[inline(always)]
        fn total(sum: __m256i) -> i32 {
            // SAFETY: see `Avx2`.
            unsafe {
                let four =
                    _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(two).wrapping_add(_mm_extract_epi32(two, 1))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// Uses every operation on seeded values.
    struct Sums<'a>(&'a mut Vec<i32>);

    impl Kernel for Sums<'_> {
        #[inline(always)]
        fn run<L: Lanes>(self) {
            let mut rng = Rng::new(1);
            let mut value = |_| rng.below(4001) as i16 - 2000;
            for _ in 0..200 {
                let [base, added, taken, outputs]: [UnitRow; 4] = from_fn(|_| from_fn(&mut value));
                let [old, new, weights]: [TileFeatures; 3] = from_fn(|_| from_fn(&mut value));
                let before = L::load(&base);
                let after = before.plus(&added).minus(&taken);
                self.0.push(L::total(before.add_increase(
                    after,
                    &outputs,
                    L::start(&old, &new, &weights),
                )));
            }
        }
    }

    #[test]
    fn this_processor_gets_the_portable_sums() {
        let (mut native, mut portable) = (Vec::new(), Vec::new());
        dispatch(Sums(&mut native));
        Sums(&mut portable).run::<UnitRow>();
        assert_eq!(native, portable);
    }
}
