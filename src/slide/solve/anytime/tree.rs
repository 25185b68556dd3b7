//! The paths that a beam has taken. Positions are not stored: one grid walks from path to path,
//! so a position costs a few bytes, and the same time, on a board of any size.

use super::grid::{self, Grid};
use super::model::Way;
use crate::slide::{Board, Move};

/// An index into the tree. A node comes after its parent.
pub type Node = u32;

pub const ROOT: Node = 0;

/// A node's parent, and the move from there.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl Link {
    /// The most nodes that links can name.
    pub const NODES: usize = 1 << 30;

    #[inline]
    pub fn new(parent: Node, direction: Move) -> Self {
        Self(parent << 2 | direction as u32)
    }

    #[inline]
    fn parent(self) -> Node {
        self.0 >> 2
    }

    #[inline]
    fn direction(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }

    /// A look-up, since a branch on the direction would often be mispredicted.
    #[inline]
    fn gap_step(self) -> Way {
        const STEPS: [Way; 4] = {
            let [a, b, c, d] = Move::ALL;
            [grid::gap_step(a), grid::gap_step(b), grid::gap_step(c), grid::gap_step(d)]
        };
        STEPS[self.0 as usize % 4]
    }
}

pub struct Tree {
    links: Vec<Link>,
}

impl Tree {
    pub fn new() -> Self {
        Self { links: vec![Link(0)] }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn push(&mut self, link: Link) -> Node {
        self.links.push(link);
        self.links.len() as Node - 1
    }

    #[inline]
    pub fn last_move(&self, node: Node) -> Option<Move> {
        (node != ROOT).then(|| self.links[node as usize].direction())
    }

    pub fn moves_to(&self, mut node: Node) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(direction) = self.last_move(node) {
            moves.push(direction);
            node = self.links[node as usize].parent();
        }
        moves.reverse();
        moves
    }

    /// Drops every node that leads to none of `kept`, and renumbers those.
    pub fn prune(&mut self, mut kept: Vec<&mut Node>) {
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
        let before: Vec<Node> = live
            .iter()
            .scan(0, |count, word| Some(std::mem::replace(count, *count + word.count_ones())))
            .collect();
        let renumber = |node: Node| {
            let word = node as usize / 64;
            before[word] + (live[word] & ((1 << (node % 64)) - 1)).count_ones()
        };
        let mut len = 0;
        for (word, mut bits) in live.iter().copied().enumerate() {
            while bits != 0 {
                let link = self.links[word * 64 + bits.trailing_zeros() as usize];
                self.links[len] = Link::new(renumber(link.parent()), link.direction());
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
pub struct Cursor {
    pub grid: Grid,
    pub node: Node,
    descent: Vec<Link>,
}

impl Cursor {
    pub fn new(root: &Board) -> Self {
        Self { grid: Grid::new(root), node: ROOT, descent: Vec::new() }
    }

    /// Takes moves back as far as the common ancestor, and plays on from there.
    #[inline(always)]
    pub fn go_to(&mut self, tree: &Tree, target: Node) {
        let (mut from, mut to) = (self.node, target);
        while from != to {
            if to > from {
                let link = tree.links[to as usize];
                self.descent.push(link);
                to = link.parent();
            } else {
                let link = tree.links[from as usize];
                self.grid.slide(link.gap_step().map(|along| -along));
                from = link.parent();
            }
        }
        while let Some(link) = self.descent.pop() {
            self.grid.slide(link.gap_step());
        }
        self.node = target;
    }
}
