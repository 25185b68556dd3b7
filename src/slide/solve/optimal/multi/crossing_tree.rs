//! The multi-tile search tree for any shape, pruned without tables.

use std::iter::repeat_n;
use std::ops::ControlFlow;

use crate::slide::solve::crossings::Crossings;
use crate::slide::solve::optimal::iteration::{SearchTree, Visit};
use crate::slide::{Board, Move};

pub struct CrossingTree {
    root: Crossings,
}

/// A multi-tile move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct MultiMove {
    direction: Move,
    tiles: usize,
}

impl CrossingTree {
    pub fn new(board: &Board) -> Self {
        Self { root: Crossings::new(board) }
    }
}

impl SearchTree for CrossingTree {
    fn estimate(&self) -> u32 {
        self.root.bound()
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        let run = |run: &[Move]| MultiMove { direction: run[0], tiles: run.len() };
        let prefix: Vec<MultiMove> = visit.prefix.chunk_by(|a, b| a == b).map(run).collect();
        let mut position = self.root.clone();
        let mut path: Vec<MultiMove> = Vec::new();
        loop {
            let next_axis = path.last().map(|run| run.direction.axis().other());
            let estimate =
                next_axis.map_or_else(|| position.bound(), |axis| position.bound_starting(axis));
            if path.len() as u32 + estimate <= visit.bound
                && path.iter().zip(&prefix).all(|(a, b)| a == b)
            {
                if path.len() == visit.depth {
                    (visit.leaf)(
                        path.iter().flat_map(|run| repeat_n(run.direction, run.tiles)).collect(),
                    )?;
                } else {
                    let direction = next_axis.map_or(Move::Up, |axis| axis.moves()[0]);
                    path.push(MultiMove { direction, tiles: 0 });
                }
            }
            if !advance(&mut path, &mut position) {
                return ControlFlow::Continue(());
            }
            visit.counter.count(1)?;
        }
    }
}

/// Goes to the next path that is no longer: one more tile, or else the next direction, or else the
/// same for the move before. Returns false if there is none.
fn advance(path: &mut Vec<MultiMove>, position: &mut Crossings) -> bool {
    while let Some(MultiMove { direction, tiles }) = path.pop() {
        if position.slide(direction) {
            path.push(MultiMove { direction, tiles: tiles + 1 });
            return true;
        }
        for _ in 0..tiles {
            position.slide(direction.opposite());
        }
        let next = Move::ALL.get(direction as usize + 1);
        if let Some(&next) = next.filter(|next| path.is_empty() || next.axis() == direction.axis())
        {
            path.push(MultiMove { direction: next, tiles: 0 });
        }
    }
    false
}
