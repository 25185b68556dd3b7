//! Applies a move to 120 orders at once.
//!
//! The orders of one block differ only in their five lowest tiles. So a shift takes them all to one
//! other block, and permutes the bits in one of a few ways. About half the time it leaves them in
//! place.

use super::order::{BLOCK_BITS, BLOCK_ORDERS, BLOCK_TILES, Block, MAX_TILES, Shift};
use super::order::{blocks, rank, unrank};

pub struct Shuffler {
    /// By the two places of a shift.
    block_moves: [[BlockMoves; MAX_TILES]; MAX_TILES],
    permuter: Permuter,
}

/// Where one shift takes each block.
#[derive(Default)]
struct BlockMoves {
    straight: Vec<BlockMove>,
    permuted: Vec<BlockMove>,
}

#[derive(Clone, Copy)]
struct BlockMove {
    from: u16,
    to: u16,
    permutation: u16,
}

/// For each order of a block, the bit of the other block that it is taken to.
type Permutation = [u8; BLOCK_ORDERS];

enum Permuter {
    /// Indexed by permutation, nibble and the nibble's value: the orders that are taken to those
    /// bits.
    Portable(Vec<[[u128; 16]; BLOCK_ORDERS / 4]>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Vec<Picks>),
    #[cfg(target_arch = "aarch64")]
    Neon(Vec<Picks>),
    #[cfg(target_feature = "simd128")]
    Simd128(Vec<Picks>),
}

impl Shuffler {
    /// For patterns of `tiles` tiles, of which a move passes at most `reach`.
    pub fn new(tiles: usize, reach: usize) -> Self {
        Self::with_permuter(tiles, reach, Permuter::fastest)
    }

    fn with_permuter(tiles: usize, reach: usize, permuter: fn(&[Permutation]) -> Permuter) -> Self {
        let mut block_moves: [[BlockMoves; MAX_TILES]; MAX_TILES] = Default::default();
        // A permutation is identified by where it takes a block's first order.
        let mut permutations = vec![0];
        let places = (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to)));
        for (from, to) in places.filter(|&(from, to)| from.abs_diff(to) <= reach) {
            for block in 0..blocks(tiles) {
                let mut order = unrank(block * BLOCK_BITS, tiles);
                Shift { from: from as u8, to: to as u8 }.apply(&mut order);
                let (target, first) = (rank(&order) / BLOCK_BITS, rank(&order) % BLOCK_BITS);
                let permutation =
                    permutations.iter().position(|&known| known == first).unwrap_or_else(|| {
                        permutations.push(first);
                        permutations.len() - 1
                    });
                let BlockMoves { straight, permuted } = &mut block_moves[from][to];
                let block_move = BlockMove {
                    from: block as u16,
                    to: target as u16,
                    permutation: permutation as u16,
                };
                let list = if permutation == 0 { straight } else { permuted };
                list.push(block_move);
            }
        }

        let orders: Vec<_> = (0..BLOCK_ORDERS).map(|order| unrank(order, BLOCK_TILES)).collect();
        let permutation = |first: usize| -> Permutation {
            std::array::from_fn(|order| {
                let moved = |place: usize| orders[order][usize::from(orders[first][place])];
                rank(&std::array::from_fn::<_, BLOCK_TILES, _>(moved)) as u8
            })
        };
        Self {
            block_moves,
            permuter: permuter(&permutations.into_iter().map(permutation).collect::<Vec<_>>()),
        }
    }

    /// Adds to `plane` the orders that `shift` takes to one that is in `other`.
    pub fn pull(&self, shift: Shift, other: &[Block], plane: &mut [Block]) {
        let block_moves = &self.block_moves[usize::from(shift.from)][usize::from(shift.to)];
        for block_move in &block_moves.straight {
            let more = other[usize::from(block_move.to)];
            let block = &mut plane[usize::from(block_move.from)];
            *block = std::array::from_fn(|byte| block[byte] | more[byte]);
        }
        match &self.permuter {
            Permuter::Portable(permutations) => {
                for block_move in &block_moves.permuted {
                    let (bytes, _) = permutations[usize::from(block_move.permutation)].as_chunks();
                    let block = &mut plane[usize::from(block_move.from)];
                    let mut bits = u128::from_le_bytes(*block);
                    for ([low, high], byte) in bytes.iter().zip(other[usize::from(block_move.to)]) {
                        bits |= low[usize::from(byte % 16)] | high[usize::from(byte / 16)];
                    }
                    *block = bits.to_le_bytes();
                }
            }
            // SAFETY: this variant is chosen only where AVX2 was detected.
            #[cfg(target_arch = "x86_64")]
            Permuter::Avx2(permutations) => unsafe {
                avx2::pull(permutations, &block_moves.permuted, other, plane)
            },
            // SAFETY: this variant is chosen only where NEON was detected.
            #[cfg(target_arch = "aarch64")]
            Permuter::Neon(permutations) => unsafe {
                neon::pull(permutations, &block_moves.permuted, other, plane)
            },
            #[cfg(target_feature = "simd128")]
            Permuter::Simd128(permutations) => {
                simd128::pull(permutations, &block_moves.permuted, other, plane);
            }
        }
    }
}

impl Permuter {
    fn fastest(permutations: &[Permutation]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self::Avx2(permutations.iter().map(Picks::new).collect());
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Self::Neon(permutations.iter().map(Picks::new).collect());
        }
        // The condition always holds. Without it, the last line would be unreachable code.
        #[cfg(target_feature = "simd128")]
        if cfg!(target_family = "wasm") {
            return Self::Simd128(permutations.iter().map(Picks::new).collect());
        }
        Self::portable(permutations)
    }

    fn portable(permutations: &[Permutation]) -> Self {
        let nibbles = |permutation: &Permutation| {
            let mut nibbles = [[0; 16]; BLOCK_ORDERS / 4];
            for (order, &bit) in permutation.iter().enumerate() {
                for (value, orders) in (0..).zip(&mut nibbles[usize::from(bit / 4)]) {
                    *orders |= (value >> (bit % 4) & 1) << order;
                }
            }
            nibbles
        };
        Self::Portable(permutations.iter().map(nibbles).collect())
    }
}

/// A permutation for a byte shuffle: for each bit of the result, the byte that it is read from and its
/// mask there.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[repr(align(32))]
struct Picks {
    bytes: [u8; BLOCK_BITS],
    masks: [u8; BLOCK_BITS],
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
impl Picks {
    fn new(permutation: &Permutation) -> Self {
        // The spare bits are read from a spare bit, and so stay clear.
        let bit = |order: usize| permutation.get(order).copied().unwrap_or(order as u8);
        Self {
            bytes: std::array::from_fn(|order| bit(order) / 8),
            masks: std::array::from_fn(|order| 1 << (bit(order) % 8)),
        }
    }
}

/// Moves 16 bits with each byte shuffle.
#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;

    use super::{Block, BlockMove, Picks};

    #[target_feature(enable = "neon")]
    pub(super) fn pull(
        permutations: &[Picks],
        block_moves: &[BlockMove],
        other: &[Block],
        plane: &mut [Block],
    ) {
        // SAFETY: it reads the 16 bytes of an array of 16 bytes, and needs no alignment.
        let load = |bytes: &Block| unsafe { vld1q_u8(bytes.as_ptr()) };
        let place_values = load(&std::array::from_fn(|lane| 1 << (lane % 8)));
        for block_move in block_moves {
            let Picks { bytes, masks } = &permutations[usize::from(block_move.permutation)];
            let bits = load(&other[usize::from(block_move.to)]);
            let picked = |part: usize| {
                let bytes = vqtbl1q_u8(bits, load(&bytes.as_chunks().0[part]));
                vandq_u8(vtstq_u8(bytes, load(&masks.as_chunks().0[part])), place_values)
            };
            // Adding neighbouring lanes three times gathers each eight of them into one byte.
            let two = |first| vpaddq_u8(picked(first), picked(first + 1));
            let four = |first| vpaddq_u8(two(first), two(first + 2));
            let block = &mut plane[usize::from(block_move.from)];
            let result = vorrq_u8(load(block), vpaddq_u8(four(0), four(4)));
            // SAFETY: it writes the 16 bytes of an array of 16 bytes, and needs no alignment.
            unsafe { vst1q_u8(block.as_mut_ptr(), result) };
        }
    }
}

/// Moves 16 bits with each byte shuffle, in WebAssembly.
#[cfg(target_feature = "simd128")]
mod simd128 {
    use std::arch::wasm32::*;

    use super::{Block, BlockMove, Picks};

    pub(super) fn pull(
        permutations: &[Picks],
        block_moves: &[BlockMove],
        other: &[Block],
        plane: &mut [Block],
    ) {
        // SAFETY: it reads the 16 bytes of an array of 16 bytes, and needs no alignment.
        let load = |bytes: &Block| unsafe { v128_load(bytes.as_ptr().cast()) };
        for block_move in block_moves {
            let Picks { bytes, masks } = &permutations[usize::from(block_move.permutation)];
            let bits = load(&other[usize::from(block_move.to)]);
            let (words, _) = plane[usize::from(block_move.from)].as_chunks_mut();
            for ((word, bytes), masks) in
                words.iter_mut().zip(bytes.as_chunks().0).zip(masks.as_chunks().0)
            {
                let picked = v128_and(i8x16_swizzle(bits, load(bytes)), load(masks));
                let more = i8x16_bitmask(i8x16_eq(picked, load(masks)));
                *word = (u16::from_le_bytes(*word) | more).to_le_bytes();
            }
        }
    }
}

/// Moves 32 bits with each byte shuffle, which makes the larger builds 40% shorter.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Block, BlockMove, Picks};

    #[target_feature(enable = "avx2")]
    pub(super) fn pull(
        permutations: &[Picks],
        block_moves: &[BlockMove],
        other: &[Block],
        plane: &mut [Block],
    ) {
        // SAFETY: it reads the 32 bytes of an array of 32 bytes, and needs no alignment.
        let load = |bytes: &[u8; 32]| unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
        for block_move in block_moves {
            let Picks { bytes, masks } = &permutations[usize::from(block_move.permutation)];
            let bits = u128::from_le_bytes(other[usize::from(block_move.to)]);
            let bits =
                _mm256_broadcastsi128_si256(_mm_set_epi64x((bits >> 64) as i64, bits as i64));
            let (words, _) = plane[usize::from(block_move.from)].as_chunks_mut();
            for ((word, bytes), masks) in
                words.iter_mut().zip(bytes.as_chunks().0).zip(masks.as_chunks().0)
            {
                let picked = _mm256_and_si256(_mm256_shuffle_epi8(bits, load(bytes)), load(masks));
                let more = _mm256_movemask_epi8(_mm256_cmpeq_epi8(picked, load(masks)));
                *word = (i32::from_le_bytes(*word) | more).to_le_bytes();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn every_permuter_moves_each_order_as_the_shift_does() {
        let rng = &mut Rng::new(1);
        let block =
            |_| std::array::from_fn(|byte| if byte < 15 { rng.next_u64() as u8 } else { 0 });
        let other: Vec<Block> = (0..blocks(MAX_TILES)).map(block).collect();
        let has = |plane: &[Block], rank: usize| plane.as_flattened()[rank / 8] >> (rank % 8) & 1;
        for permuter in [Permuter::portable, Permuter::fastest] {
            let shuffler = Shuffler::with_permuter(MAX_TILES, 4, permuter);
            for shift in [(0, 1), (2, 6), (7, 4), (5, 3)].map(|(from, to)| Shift { from, to }) {
                let mut plane = vec![Block::default(); other.len()];
                shuffler.pull(shift, &other, &mut plane);
                for start in (0..other.len() * BLOCK_BITS).filter(|i| i % BLOCK_BITS < BLOCK_ORDERS)
                {
                    let mut order = unrank(start, MAX_TILES);
                    shift.apply(&mut order);
                    assert_eq!(has(&plane, start), has(&other, rank(&order)));
                }
            }
        }
    }
}
