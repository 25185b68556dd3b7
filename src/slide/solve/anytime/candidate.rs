//! The positions in a beam, and those that compete to enter it.

use super::tree::{MoveTree, NodeId, TreeLink};

/// The values of a position that are updated move by move, since its tiles are not stored.
#[derive(Clone, Copy)]
pub struct PositionInfo {
    pub hash: u64,
    /// Relative to the best score of the previous layer, so that it stays small enough to be exact.
    pub score: f32,
    pub manhattan: u32,
}

/// A position in the beam.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub info: PositionInfo,
    pub node: NodeId,
    pub gap: u16,
}

/// A position that competes for a place in the next layer.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub info: PositionInfo,
    pub link: TreeLink,
    pub gap: u16,
}

impl Candidate {
    /// Adds the candidate to the tree, which makes it a leaf.
    pub fn add_to(&self, tree: &mut MoveTree) -> Leaf {
        Leaf { info: self.info, node: tree.push(self.link), gap: self.gap }
    }
}
