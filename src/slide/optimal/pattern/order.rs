//! The order in which a pattern's tiles stand, read row by row, as one number.
//!
//! The tiles are counted from 0. Each pair that stands the wrong way round adds the factorial of
//! its higher tile, which numbers the orders from 0, the goal's, without gaps. A move changes only
//! the pairs that the moving tile passes, and the four lowest tiles alone make up the number
//! modulo 24.

/// The most tiles in a pattern: their orders must fit in 16 bits.
pub const MAX_TILES: usize = 8;

/// The orders of the four lowest tiles, whose bits are handled together as a word.
pub const WORD_BITS: usize = 24;
pub const WORD_BYTES: usize = WORD_BITS / 8;
const WORD_TILES: usize = 4;

const FACTORIAL: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// The words that hold one bit for each order of so many tiles.
pub fn words(tiles: usize) -> usize {
    FACTORIAL[tiles].div_ceil(WORD_BITS)
}

pub fn rank(order: &[u8]) -> usize {
    let lower_after = |(place, &tile): (usize, &u8)| {
        order[place..].iter().filter(|&&later| later < tile).count() * FACTORIAL[usize::from(tile)]
    };
    order.iter().enumerate().map(lower_after).sum()
}

fn unrank(rank: usize, tiles: usize) -> Vec<u8> {
    let mut order = Vec::with_capacity(tiles);
    for (tile, weight) in FACTORIAL[..tiles].iter().enumerate() {
        order.insert(tile - rank / weight % (tile + 1), tile as u8);
    }
    order
}

/// The change in rank when `tile` goes from just before `other` to just after it.
pub fn passing(tile: usize, other: usize) -> i16 {
    (other as i16 - tile as i16).signum() * FACTORIAL[tile.max(other)] as i16
}

/// What a move does to the order: it takes the tile at one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: u8,
    pub to: u8,
}

impl Shift {
    pub fn keeps_order(self) -> bool {
        self.from == self.to
    }

    pub fn apply(self, order: &mut [u8]) {
        let (from, to) = (usize::from(self.from), usize::from(self.to));
        if from < to {
            order[from..=to].rotate_left(1);
        } else {
            order[to..=from].rotate_right(1);
        }
    }
}

/// Applies a [`Shift`] to 24 orders at once.
///
/// The orders of one word differ only in their four lowest tiles, so a shift takes them all to one
/// other word, and rearranges the bits in one of 24 ways.
pub struct Shuffler {
    /// For each shift and word, the rank that the word's first order is taken to.
    targets: [[Vec<u16>; MAX_TILES]; MAX_TILES],
    /// For each rearrangement and byte of the target word, the bits that lead to that byte's.
    sources: Box<[[[u32; 256]; WORD_BYTES]; WORD_BITS]>,
}

impl Shuffler {
    /// For patterns of `tiles` tiles, of which a move passes at most `reach`.
    pub fn new(tiles: usize, reach: usize) -> Self {
        let mut targets: [[Vec<u16>; MAX_TILES]; MAX_TILES] = Default::default();
        for word in 0..words(tiles) {
            let first = unrank(word * WORD_BITS, tiles.max(WORD_TILES));
            let mut order = first.clone();
            for from in 0..tiles {
                for to in from.saturating_sub(reach)..tiles.min(from + reach + 1) {
                    order.copy_from_slice(&first);
                    Shift { from: from as u8, to: to as u8 }.apply(&mut order);
                    targets[from][to].push(rank(&order) as u16);
                }
            }
        }

        let orders: Vec<_> = (0..WORD_BITS).map(|rank| unrank(rank, WORD_TILES)).collect();
        let mut sources = Box::new([[[0; 256]; WORD_BYTES]; WORD_BITS]);
        for (places, bytes) in orders.iter().zip(sources.iter_mut()) {
            for (bit, order) in orders.iter().enumerate() {
                let moved: [u8; WORD_TILES] = std::array::from_fn(|i| order[places[i] as usize]);
                let target = rank(&moved);
                for (byte, bits) in bytes[target / 8].iter_mut().enumerate() {
                    *bits |= (byte as u32 >> (target % 8) & 1) << bit;
                }
            }
        }
        Self { targets, sources }
    }

    /// A function from a word to those of its orders that `shift` takes to a set bit of `plane`.
    pub fn pull(&self, shift: Shift, plane: &[u8]) -> impl Fn(usize) -> u32 {
        let targets = &self.targets[usize::from(shift.from)][usize::from(shift.to)][..];
        let (words, _) = plane.as_chunks::<WORD_BYTES>();
        move |word| {
            let target = usize::from(targets[word]);
            let [a, b, c] = words[target / WORD_BITS].map(usize::from);
            let sources = &self.sources[target % WORD_BITS];
            sources[0][a] | sources[1][b] | sources[2][c]
        }
    }
}
