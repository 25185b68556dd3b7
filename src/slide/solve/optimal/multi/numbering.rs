//! Numbers the sequences that have so many tiles of each colour.
//!
//! The colours are two pairs. A sequence is then three choices: which places hold the second pair,
//! and within each pair, which of its tiles have its second colour. The first choice selects a
//! **plane**, the first pair's a **word** in it, and the second pair's a bit in that word.

use crate::slide::solve::optimal::partition::binomial;

pub const COLOURS: usize = 4;

/// The colours of the tiles in reading order, without the gap, from the lowest bits up.
pub type Sequence = u32;
pub const COLOUR_BITS: usize = 2;

/// A sequence is numbered by adding a value for this many first tiles to one for the rest.
const LOW_TILES: usize = 8;
const LOW_BITS: usize = COLOUR_BITS * LOW_TILES;

/// How many tiles have each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourCounts(pub [usize; COLOURS]);

impl ColourCounts {
    pub fn tiles(self) -> usize {
        self.0.iter().sum()
    }

    /// The tiles of a pair, and those of its second colour.
    pub fn pair(self, pair: usize) -> (usize, usize) {
        (self.0[2 * pair] + self.0[2 * pair + 1], self.0[2 * pair + 1])
    }

    /// The ways to colour a pair's tiles: the words of a plane, or the bits of a word.
    pub fn orders(self, pair: usize) -> usize {
        let (tiles, second) = self.pair(pair);
        binomial(tiles, second) as usize
    }

    pub fn planes(self) -> usize {
        binomial(self.tiles(), self.pair(1).0) as usize
    }

    pub fn sequences(self) -> usize {
        self.planes() * self.orders(0) * self.orders(1)
    }
}

pub struct SequenceNumbering {
    low: Vec<u32>,
    high: Vec<u32>,
    sequences: usize,
}

impl SequenceNumbering {
    pub const MAX_BYTES: usize = 2 * (size_of::<u32>() << LOW_BITS);

    pub fn new(counts: ColourCounts) -> Self {
        let low_tiles = counts.tiles().min(LOW_TILES);
        let high_tiles = counts.tiles() - low_tiles;
        let binomials: Vec<Vec<usize>> = (0..counts.tiles())
            .map(|from| (0..=counts.tiles()).map(|count| binomial(from, count) as usize).collect())
            .collect();
        let (words, bits) = (counts.orders(0), counts.orders(1));
        // Each choice is ranked among its like as a binary number, which is a sum of one binomial for
        // each place chosen. `seen` counts the colours before the part.
        let value = |part: usize, tiles: usize, mut seen: ColourCounts| {
            let mut value = 0;
            for colour in colours(part, tiles) {
                let pair = colour / 2;
                if pair == 1 {
                    value += binomials[seen.tiles()][seen.pair(1).0 + 1] * words * bits;
                }
                if colour % 2 == 1 {
                    value += binomials[seen.pair(pair).0][seen.0[colour] + 1] * [bits, 1][pair];
                }
                seen.0[colour] += 1;
            }
            value as u32
        };
        let low = |part| value(part, low_tiles, ColourCounts([0; COLOURS]));
        let high = |part| {
            let mut before = counts;
            for colour in colours(part, high_tiles) {
                before.0[colour] = before.0[colour].checked_sub(1)?;
            }
            Some(value(part, high_tiles, before))
        };
        Self {
            low: (0..1 << (COLOUR_BITS * low_tiles)).map(low).collect(),
            high: (0..1 << (COLOUR_BITS * high_tiles))
                .map(|part| high(part).unwrap_or(0))
                .collect(),
            sequences: counts.sequences(),
        }
    }

    /// The index in a table of a sequence with the gap in `row`.
    #[inline(always)]
    pub fn entry(&self, sequence: Sequence, row: usize) -> usize {
        let sequence = sequence as usize;
        let number = self.low[sequence % (1 << LOW_BITS)] + self.high[sequence >> LOW_BITS];
        row * self.sequences + number as usize
    }
}

fn colours(sequence: usize, tiles: usize) -> impl Iterator<Item = usize> {
    (0..tiles).map(move |place| (sequence >> (COLOUR_BITS * place)) % COLOURS)
}
