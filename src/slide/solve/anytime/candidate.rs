//! The positions in a beam, and those that compete to enter it.

use super::tree::{Link, Node, Tree};

/// What is known of a position without looking at it.
#[derive(Clone, Copy)]
pub struct Summary {
    pub hash: u64,
    /// Counted from the best of the layer before, which keeps it small enough to be exact.
    pub score: f32,
    pub manhattan: u32,
}

/// A position in the beam.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub summary: Summary,
    pub node: Node,
    pub gap: u16,
}

/// A position that competes for a place in the next layer.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub summary: Summary,
    pub link: Link,
    pub gap: u16,
}

impl Candidate {
    pub fn plant(&self, tree: &mut Tree) -> Leaf {
        Leaf { summary: self.summary, node: tree.push(self.link), gap: self.gap }
    }
}
