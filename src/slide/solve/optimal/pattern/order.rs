//! The order in which a pattern's tiles stand, read row by row, as one number.
//!
//! The tiles are numbered from 0, and each inverted pair adds the weight of its higher tile. So the
//! goal's order is 0, and a move changes only the pairs that the moving tile passes. The weights
//! are the factorials, except that 120 is rounded up to 128: the orders of the five lowest tiles
//! fill one block of bits, and the other tiles select the block.

/// The most tiles in a pattern: their orders must fit in 16 bits.
pub const MAX_TILES: usize = 8;

/// A bit for each order of the five lowest tiles, and a byte to spare.
pub type Block = [u8; 16];
pub const BLOCK_BITS: usize = 128;
pub const BLOCK_TILES: usize = 5;
pub const BLOCK_ORDERS: usize = 120;

const WEIGHT: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 128, 128 * 6, 128 * 42, 128 * 336];

/// The blocks that hold one bit for each order of so many tiles.
pub fn blocks(tiles: usize) -> usize {
    WEIGHT[tiles].div_ceil(BLOCK_BITS)
}

pub fn rank(order: &[u8]) -> usize {
    let lower_after = |(place, &tile): (usize, &u8)| {
        order[place..].iter().filter(|&&later| later < tile).count() * WEIGHT[usize::from(tile)]
    };
    order.iter().enumerate().map(lower_after).sum()
}

pub fn unrank(rank: usize, tiles: usize) -> Vec<u8> {
    let mut order = Vec::with_capacity(tiles);
    for (tile, weight) in WEIGHT[..tiles].iter().enumerate() {
        let digits = if tile < BLOCK_TILES { rank % BLOCK_BITS } else { rank };
        order.insert(tile - digits / weight % (tile + 1), tile as u8);
    }
    order
}

/// The change in rank when `tile` goes from just before `other` to just after it.
pub fn passing(tile: usize, other: usize) -> i16 {
    (other as i16 - tile as i16).signum() * WEIGHT[tile.max(other)] as i16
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
