//! Different boards of one or more grades, as `--moves 8..44` and `--level easy..hard` ask for.

use std::collections::HashSet;

use crate::rng::Rng;

/// A grade is used up after this many repeated boards in a row, for each board that it has given.
const MISSES_PER_BOARD: usize = 20;

/// The boards of one recipe, each from a seed of its own.
pub(super) struct BoardSource<Recipe> {
    pub recipe: Recipe,
    next_seed: u64,
    seeds: Rng,
    /// The fingerprints of the boards so far.
    seen: HashSet<u64>,
    misses: usize,
}

impl<Recipe> BoardSource<Recipe> {
    /// The first board is the one that the game deals for this seed.
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        Self { recipe, next_seed: seed, seeds: Rng::new(seed), seen: HashSet::new(), misses: 0 }
    }

    pub fn take_seed(&mut self) -> u64 {
        std::mem::replace(&mut self.next_seed, self.seeds.next_u64())
    }

    /// Takes what a seed gave, with its fingerprint, and returns it if it is a new board.
    pub fn accept<T>(&mut self, made: anyhow::Result<(u64, T)>) -> anyhow::Result<Option<T>> {
        match made {
            Ok((fingerprint, board)) if self.seen.insert(fingerprint) => {
                self.misses = 0;
                return Ok(Some(board));
            }
            Ok(_) => self.misses += 1,
            Err(error) if self.seen.is_empty() => return Err(error),
            // The request can be met, so this seed was unlucky. A failure is slow, and counts for more.
            Err(_) => self.misses += 4 + 2 * self.seen.len(),
        }
        Ok(None)
    }

    pub fn is_used_up(&self) -> bool {
        self.misses > MISSES_PER_BOARD * (self.seen.len() + 1)
    }
}

/// At most `count` of the places `0..length`, evenly spaced, with both ends if there is room.
pub(super) fn spread(length: usize, count: usize) -> impl DoubleEndedIterator<Item = usize> {
    let count = count.min(length);
    let gaps = count.saturating_sub(1).max(1) as u64;
    (0..count as u64).map(move |index| ((index * (length as u64 - 1) + gaps / 2) / gaps) as usize)
}
