//! The positions in a beam, and those that compete to enter it.

use super::score::MoveEffect;
use super::tree::{MoveTree, NodeId, TreeLink};

/// The values of a position that are updated move by move, since its tiles are not stored.
#[derive(Clone, Copy)]
pub struct PositionInfo {
    pub hash: u64,
    /// Relative to the best score of the previous layer, so that it stays small enough to be exact.
    pub score: f32,
    pub manhattan: u32,
}

impl PositionInfo {
    /// The values after a move into `gap`.
    #[inline(always)]
    pub fn after(self, effect: &MoveEffect, gap: usize) -> Self {
        Self {
            hash: self.hash
                ^ zobrist_key(effect.home, effect.source)
                ^ zobrist_key(effect.home, gap),
            score: self.score + effect.score,
            manhattan: self.manhattan.wrapping_add_signed(effect.manhattan),
        }
    }
}

/// A position in the beam.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub info: PositionInfo,
    pub node: NodeId,
}

/// A position that competes for a place in the next layer.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub info: PositionInfo,
    pub link: TreeLink,
    /// How many tiles slide in the link's direction.
    pub tiles: u8,
    pub gap: u16,
}

impl Candidate {
    /// Adds the candidate to the tree, which makes it a leaf.
    pub fn add_to(&self, tree: &mut MoveTree) -> Leaf {
        let mut node = tree.push(self.link);
        for _ in 1..self.tiles {
            node = tree.push(TreeLink::new(node, self.link.direction()));
        }
        Leaf { info: self.info, node }
    }
}

/// The Zobrist key of a tile on a spot. It is computed, by two rounds of multiplicative hashing,
/// because a table of keys would not fit in the cache.
#[inline]
fn zobrist_key(home: usize, spot: usize) -> u64 {
    let mixed = ((home as u64) << 16 | spot as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
