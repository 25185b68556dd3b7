//! Applies a move to a whole plane of sequences at once.
//!
//! A tile that moves passes some others. That changes the order within its own pair of colours and
//! no other, so it either permutes the words of a plane, or the bits of every word alike.

use super::numbering::ColourCounts;
use crate::slide::solve::optimal::pattern::order::Shift;

/// A bit for each order of the second pair of colours.
pub type Word = u64;

/// The bits of a word that may be used: enough for the 35 ways to colour seven tiles.
pub const WORD_ORDERS: usize = 40;

/// The ways to choose some places out of a row of them, as sets of bits.
pub struct Choices {
    /// In rising order.
    pub sets: Vec<u16>,
    /// By set: its index in `sets`.
    pub ranks: Vec<u16>,
}

impl Choices {
    pub fn new(places: usize, chosen: usize) -> Self {
        let sets: Vec<u16> =
            (0..1 << places).filter(|set: &u16| set.count_ones() as usize == chosen).collect();
        let mut ranks = vec![0; 1 << places];
        for (rank, &set) in (0..).zip(&sets) {
            ranks[usize::from(set)] = rank;
        }
        Self { sets, ranks }
    }

    /// The rank that each choice has after `shift`.
    fn after(&self, shift: Shift) -> Vec<u16> {
        self.sets.iter().map(|&set| self.ranks[usize::from(shifted(set, shift))]).collect()
    }
}

/// Takes one bit of a set out, and puts it back in another place.
#[inline]
pub fn shifted(set: u16, Shift { from, to }: Shift) -> u16 {
    let below = |place: u8| (1 << place) - 1;
    let without = set & below(from) | set >> 1 & !below(from);
    without & below(to) | (without & !below(to)) << 1 | (set >> from & 1) << to
}

/// For each byte of a word and each value of it, the bits that it gives to the result.
type BitPermutation = [[Word; 256]; WORD_ORDERS / 8];

/// By the two places of a shift. `None` if it keeps the order, or is too long for any move.
type ByShift<T> = Vec<Vec<Option<T>>>;

pub struct PlaneShuffler {
    /// For the first pair: where each word is read from.
    words: ByShift<Vec<u16>>,
    /// For the second pair.
    bits: ByShift<Box<BitPermutation>>,
}

impl PlaneShuffler {
    /// For moves that pass at most `reach` tiles.
    pub fn new(counts: ColourCounts, reach: usize) -> Self {
        Self {
            words: for_each_shift(counts.pair(0), reach, |sources| sources),
            bits: for_each_shift(counts.pair(1), reach, |sources| bit_permutation(&sources)),
        }
    }

    /// Adds to `plane` the sequences that a `shift` within `pair` takes to one that is in `other`.
    pub fn pull(&self, pair: usize, shift: Shift, other: &[Word], plane: &mut [Word]) {
        let (from, to) = (usize::from(shift.from), usize::from(shift.to));
        if pair == 0
            && let Some(sources) = &self.words[from][to]
        {
            for (word, &source) in plane.iter_mut().zip(sources) {
                *word |= other[usize::from(source)];
            }
        } else if pair == 1
            && let Some(permutation) = &self.bits[from][to]
        {
            for (word, more) in plane.iter_mut().zip(other) {
                let bytes = permutation.iter().zip(more.to_le_bytes());
                *word |= bytes.fold(0, |bits, (results, byte)| bits | results[usize::from(byte)]);
            }
        } else {
            for (word, more) in plane.iter_mut().zip(other) {
                *word |= more;
            }
        }
    }
}

/// A value made from [`Choices::after`], by the two places of each shift within reach.
fn for_each_shift<T>(
    (tiles, second_colour): (usize, usize),
    reach: usize,
    make: impl Fn(Vec<u16>) -> T,
) -> ByShift<T> {
    let choices = Choices::new(tiles, second_colour);
    let value = |from: u8, to: u8| {
        let is_used = (1..=reach).contains(&from.abs_diff(to).into());
        is_used.then(|| make(choices.after(Shift { from, to })))
    };
    (0..tiles as u8).map(|from| (0..tiles as u8).map(|to| value(from, to)).collect()).collect()
}

/// `sources` names the bit that each bit of the result is read from.
fn bit_permutation(sources: &[u16]) -> Box<BitPermutation> {
    let mut bytes = Box::new([[0; 256]; _]);
    for (bit, &source) in sources.iter().enumerate() {
        for (value, result) in (0..).zip(&mut bytes[usize::from(source / 8)]) {
            *result |= (value >> (source % 8) & 1) << bit;
        }
    }
    bytes
}
