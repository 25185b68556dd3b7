//! The paths that a beam has taken. Positions are not stored: one grid is moved from node to node,
//! so a position's cost in memory and time does not depend on the board's size.

use super::grid::{self, PaddedGrid};
use super::model::Offset;
use crate::slide::{Board, Move};

/// An index into the tree. A node comes after its parent.
pub type NodeId = u32;

pub const ROOT: NodeId = 0;

/// A node's parent, and in the low two bits the move from there.
#[derive(Clone, Copy)]
pub struct TreeLink(u32);

impl TreeLink {
    /// The most nodes that a link can refer to.
    pub const NODES: usize = 1 << 30;

    #[inline]
    pub fn new(parent: NodeId, direction: Move) -> Self {
        Self(parent << 2 | direction as u32)
    }

    #[inline]
    fn parent(self) -> NodeId {
        self.0 >> 2
    }

    #[inline]
    pub fn direction(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }

    /// A look-up, since a branch on the direction would often be mispredicted.
    #[inline]
    fn gap_step(self) -> Offset {
        const STEPS: [Offset; 4] = {
            let [a, b, c, d] = Move::ALL;
            [grid::gap_step(a), grid::gap_step(b), grid::gap_step(c), grid::gap_step(d)]
        };
        STEPS[self.0 as usize % 4]
    }
}

pub struct MoveTree {
    links: Vec<TreeLink>,
}

impl MoveTree {
    pub fn new() -> Self {
        Self { links: vec![TreeLink(0)] }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn push(&mut self, link: TreeLink) -> NodeId {
        self.links.push(link);
        self.links.len() as NodeId - 1
    }

    #[inline]
    pub fn last_move(&self, node: NodeId) -> Option<Move> {
        (node != ROOT).then(|| self.links[node as usize].direction())
    }

    pub fn moves_to(&self, mut node: NodeId) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(direction) = self.last_move(node) {
            moves.push(direction);
            node = self.links[node as usize].parent();
        }
        moves.reverse();
        moves
    }

    /// Drops every node that leads to none of `kept`, and renumbers those.
    pub fn prune(&mut self, mut kept: Vec<&mut NodeId>) {
        // A bit for each node to keep. Its new number is the count of the bits before it.
        let mut live = vec![0u64; self.links.len().div_ceil(64)];
        for node in kept.iter().map(|node| **node).chain([ROOT]) {
            live[node as usize / 64] |= 1 << (node % 64);
        }
        for word in (0..live.len()).rev() {
            let mut done = 0;
            while let Some(bit) = (live[word] & !done).checked_ilog2() {
                done |= 1 << bit;
                let parent = self.links[word * 64 + bit as usize].parent();
                live[parent as usize / 64] |= 1 << (parent % 64);
            }
        }
        let before: Vec<NodeId> = live
            .iter()
            .scan(0, |count, word| Some(std::mem::replace(count, *count + word.count_ones())))
            .collect();
        let renumber = |node: NodeId| {
            let word = node as usize / 64;
            before[word] + (live[word] & ((1 << (node % 64)) - 1)).count_ones()
        };
        let mut len = 0;
        for (word, mut bits) in live.iter().copied().enumerate() {
            while bits != 0 {
                let link = self.links[word * 64 + bits.trailing_zeros() as usize];
                self.links[len] = TreeLink::new(renumber(link.parent()), link.direction());
                len += 1;
                bits &= bits - 1;
            }
        }
        self.links.truncate(len);
        for node in &mut kept {
            **node = renumber(**node);
        }
    }
}

/// The position at one node.
pub struct TreeCursor {
    pub grid: PaddedGrid,
    pub node: NodeId,
    /// Scratch space for the links from the common ancestor down to the target.
    path_down: Vec<TreeLink>,
}

impl TreeCursor {
    pub fn new(root: &Board) -> Self {
        Self { grid: PaddedGrid::new(root), node: ROOT, path_down: Vec::new() }
    }

    /// Takes moves back as far as the common ancestor, and plays on from there.
    #[inline(always)]
    pub fn go_to(&mut self, tree: &MoveTree, target: NodeId) {
        let (mut from, mut to) = (self.node, target);
        while from != to {
            if to > from {
                let link = tree.links[to as usize];
                self.path_down.push(link);
                to = link.parent();
            } else {
                let link = tree.links[from as usize];
                self.grid.slide(link.gap_step().map(|along| -along));
                from = link.parent();
            }
        }
        while let Some(link) = self.path_down.pop() {
            self.grid.slide(link.gap_step());
        }
        self.node = target;
    }
}
