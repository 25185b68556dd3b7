//! Random numbers that are the same for a seed on every platform and in every release.
//!
//! `rand` may change its ranges and shuffles between versions, so only the generator's raw output
//! is used here. A change to any draw changes the boards that seeds give.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

#[derive(Clone, Debug)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        // Draws in the last, partial run of `bound` values would favour small results.
        let whole_runs = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.next_u64();
            if draw < whole_runs {
                return (draw % bound) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
