//! Beam search: each layer holds the most promising positions one move further from the start.

use rayon::prelude::*;

use super::candidate::{Candidate, Leaf, Summary};
use super::grid;
use super::guide::Guide;
use super::lanes::{self, Lanes, Task};
use super::score::Scorer;
use super::select::Selector;
use super::steer::Helm;
use super::tree::{Cursor, Link, ROOT, Tree};
use crate::search::Meter;
use crate::slide::{Board, Move};

/// A thread is worth waking for this many positions.
const LEAVES_PER_THREAD: usize = 48;

/// A leaf with its candidates and its share of the selector, in a layer that came out overfull.
const BYTES_PER_LEAF: usize = 220;

/// Positions scored between looks at the clock.
const NODES_PER_CHECK: u64 = 512;

/// The most threads that a beam of this width can keep busy.
pub fn useful_threads(width: usize, threads: usize) -> usize {
    (width / LEAVES_PER_THREAD).clamp(1, threads)
}

/// What a beam may use.
#[derive(Clone, Copy)]
pub struct Means {
    pub threads: usize,
    /// In bytes. Half is for the layers, and half for the tree.
    pub memory: usize,
}

/// The widest beam whose layers fit in their half of `memory`.
pub fn widest(memory: usize) -> usize {
    memory / 2 / BYTES_PER_LEAF
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Worker {
    cursor: Cursor,
    candidates: Vec<Candidate>,
    /// Positions scored that the meter has not been told of.
    unreported: u64,
    interrupted: bool,
}

pub enum Progress {
    Searching,
    /// The best position is the goal.
    Solved,
    /// The score has stopped falling, or the tree has outgrown its memory.
    Stalled,
    /// No position is left that could beat the limit.
    Beaten,
    Interrupted,
}

pub struct Beam {
    scorer: Scorer,
    selector: Selector,
    helm: Helm,
    tree: Tree,
    /// The size at which the tree is next pruned.
    prune_at: usize,
    /// The most nodes that fit in memory.
    room: usize,
    /// In the order of the tree, so that neighbours are few moves apart.
    leaves: Vec<Leaf>,
    workers: Vec<Worker>,
    depth: usize,
    /// The position with the lowest score so far, in any layer.
    best: Leaf,
    best_depth: usize,
    patience: usize,
}

impl Beam {
    /// A beam that starts from an unsolved board, and will be about `width` wide.
    pub fn new(board: &Board, guide: &Guide, width: usize, means: Means) -> Self {
        let size = board.size();
        let summary = Summary { hash: 0, score: 0.0, manhattan: board.manhattan() };
        let root = Leaf { summary, node: ROOT, gap: grid::spot(size, board.gap()) as u16 };
        let worker = |_| Worker {
            cursor: Cursor::new(board),
            candidates: Vec::new(),
            unreported: 0,
            interrupted: false,
        };
        Self {
            scorer: Scorer::new(&guide.model, size),
            selector: Selector::new(size, width),
            helm: Helm::new(size, guide.steering),
            tree: Tree::new(),
            prune_at: 0,
            room: (means.memory / 2 / size_of::<Link>()).clamp(1 << 16, Link::NODES / 2),
            leaves: vec![root],
            workers: (0..means.threads).map(worker).collect(),
            depth: 0,
            best: root,
            best_depth: 0,
            patience: 30 + 3 * (size.width + size.height),
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The nodes that the meter has not been told of, and about as many as setting up was worth.
    pub fn uncounted_work(&self) -> u64 {
        self.workers.iter().map(|worker| worker.unreported).sum::<u64>() + NODES_PER_CHECK
    }

    pub fn best_manhattan(&self) -> u32 {
        self.best.summary.manhattan
    }

    pub fn best_moves(&self) -> Vec<Move> {
        self.tree.moves_to(self.best.node)
    }

    /// Makes the next layer, of about `width` positions that might be solved in under `limit` moves.
    pub fn advance(&mut self, width: usize, limit: usize, meter: &Meter) -> Progress {
        self.depth += 1;
        let busy = self.expand(limit.saturating_sub(self.depth), meter);
        let workers = &self.workers[..busy];
        if workers.iter().any(|worker| worker.interrupted) {
            return Progress::Interrupted;
        }
        let candidates = workers.iter().map(|worker| worker.candidates.as_slice());
        if self.leaves.iter().any(|leaf| leaf.summary.manhattan == 1)
            && let Some(goal) = candidates.clone().flatten().find(|c| c.summary.manhattan == 0)
        {
            self.best = goal.plant(&mut self.tree);
            return Progress::Solved;
        }

        self.leaves.clear();
        let handicap = self.helm.handicap(width, self.depth - self.best_depth);
        self.selector.select(candidates, width, handicap, |candidate| {
            self.leaves.push(candidate.plant(&mut self.tree));
        });
        let lower = |a: Leaf, b: Leaf| if b.summary.score < a.summary.score { b } else { a };
        let Some(leader) = self.leaves.iter().copied().reduce(lower) else {
            return Progress::Beaten;
        };
        if leader.summary.score < self.best.summary.score {
            (self.best, self.best_depth) = (leader, self.depth);
        }
        for leaf in self.leaves.iter_mut().chain([&mut self.best]) {
            leaf.summary.score -= leader.summary.score;
        }
        let cursor = &mut self.workers[0].cursor;
        self.helm.aim(leader.gap.into(), leader.summary.manhattan, || {
            cursor.go_to(&self.tree, leader.node);
            &cursor.grid
        });
        // Pruning a wide beam is slow enough to keep a cancel waiting.
        if self.tree.len() >= self.prune_at && meter.exhausted() {
            Progress::Interrupted
        } else if !self.make_room() || self.depth - self.best_depth > self.patience {
            Progress::Stalled
        } else {
            Progress::Searching
        }
    }

    /// Scores every move from every leaf, and says how many workers hold candidates.
    fn expand(&mut self, slack: usize, meter: &Meter) -> usize {
        let threads = useful_threads(self.leaves.len(), self.workers.len());
        let share = self.leaves.len().div_ceil(threads);
        let (scorer, tree) = (&self.scorer, &self.tree);
        let work = |(worker, leaves)| {
            lanes::dispatch(Expansion { worker, leaves, scorer, tree, slack, meter });
        };
        if threads == 1 {
            work((&mut self.workers[0], &self.leaves));
        } else {
            self.workers.par_iter_mut().zip(self.leaves.par_chunks(share)).for_each(work);
        }
        self.leaves.len().div_ceil(share)
    }

    /// Prunes the tree when it is due, and says whether it can go on growing.
    fn make_room(&mut self) -> bool {
        if self.tree.len() < self.prune_at {
            return true;
        }
        let leaves = self.leaves.iter_mut().chain([&mut self.best]).map(|leaf| &mut leaf.node);
        let cursors = self.workers.iter_mut().map(|worker| &mut worker.cursor.node);
        self.tree.prune(leaves.chain(cursors).collect());
        self.prune_at = (2 * self.tree.len()).clamp(1 << 16, self.room);
        self.tree.len() < self.room / 4 * 3
    }

    /// The number of positions in the layer.
    #[cfg(feature = "train")]
    pub fn width(&self) -> usize {
        self.leaves.len()
    }

    #[cfg(feature = "train")]
    pub fn position(&mut self, leaf: usize) -> &grid::Grid {
        let cursor = &mut self.workers[0].cursor;
        cursor.go_to(&self.tree, self.leaves[leaf].node);
        &cursor.grid
    }
}

/// One worker's share of a layer.
struct Expansion<'a> {
    worker: &'a mut Worker,
    leaves: &'a [Leaf],
    scorer: &'a Scorer,
    tree: &'a Tree,
    /// A candidate's Manhattan distance must be less than this.
    slack: usize,
    meter: &'a Meter<'a>,
}

impl Task for Expansion<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Worker { cursor, candidates, unreported, interrupted } = self.worker;
        candidates.clear();
        for &Leaf { summary, node, .. } in self.leaves {
            cursor.go_to(self.tree, node);
            let gap = cursor.grid.gap;
            let homeward = summary.manhattan as usize + 1 >= self.slack;
            let (last, before) = (self.tree.last_move(node), candidates.len());
            self.scorer.changes::<L>(
                &cursor.grid,
                last,
                homeward,
                #[inline(always)]
                |change| {
                    let summary = Summary {
                        hash: summary.hash
                            ^ key(change.home, change.source)
                            ^ key(change.home, gap),
                        score: summary.score + change.score,
                        manhattan: summary.manhattan.wrapping_add_signed(change.manhattan),
                    };
                    let link = Link::new(node, change.direction);
                    candidates.push(Candidate { summary, link, gap: change.source as u16 });
                },
            );
            *unreported += (candidates.len() - before) as u64;
            if *unreported >= NODES_PER_CHECK && !self.meter.spend(std::mem::take(unreported)) {
                *interrupted = true;
                return;
            }
        }
    }
}

/// What a tile on a spot adds to the hash. A table of these would not fit the cache.
#[inline]
fn key(home: usize, spot: usize) -> u64 {
    let mixed = ((home as u64) << 16 | spot as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
