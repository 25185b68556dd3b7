//! Beam search: each layer holds the most promising positions one move further from the start.

use rayon::prelude::*;

use super::candidate::{Candidate, Leaf, PositionInfo};
use super::grid;
use super::heuristic::Heuristic;
use super::model::WALL;
use super::score::Scorer;
use super::select::Selector;
use super::simd::{self, Kernel, Lanes};
use super::steer::GapSteering;
use super::tree::{MoveTree, ROOT, TreeCursor, TreeLink};
use crate::search::Meter;
use crate::slide::board::SIDES;
use crate::slide::{Board, Metric, Move};

/// The fewest positions for which using another thread saves time.
const LEAVES_PER_THREAD: usize = 48;

/// The memory of a leaf, its candidates and its part of the selector, in an overfull layer.
const BYTES_PER_LEAF: usize = 220;

/// The positions scored between two checks of the budget.
const NODES_PER_CHECK: u64 = 512;

/// A tree of fewer nodes is too small to be worth pruning.
const MIN_PRUNE_NODES: usize = 1 << 16;

/// A beam stalls after this many layers without progress, plus some for each row and column, since
/// the gap may have to cross the board first.
const STALL_LAYERS: usize = 30;
const STALL_LAYERS_PER_LINE: usize = 3;

/// The most threads that a beam of this width can keep busy.
pub fn useful_threads(width: usize, threads: usize) -> usize {
    (width / LEAVES_PER_THREAD).clamp(1, threads)
}

/// The threads and memory that a beam may use.
#[derive(Clone, Copy)]
pub struct BeamLimits {
    pub threads: usize,
    /// In bytes. Half is for the layers, and half for the tree.
    pub memory: usize,
}

/// The widest beam whose layers fit in their half of `memory`.
pub fn max_width(memory: usize) -> usize {
    memory / 2 / BYTES_PER_LEAF
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct BeamWorker {
    cursor: TreeCursor,
    candidates: Vec<Candidate>,
    /// Positions scored but not yet counted by the meter.
    unreported: u64,
    interrupted: bool,
}

pub enum BeamStatus {
    Searching,
    /// The best position is the goal.
    Solved,
    /// The score has stopped falling, or the tree has outgrown its memory.
    Stalled,
    /// No position is left that could beat the limit.
    CannotImprove,
    Interrupted,
}

pub struct Beam {
    scorer: Scorer,
    metric: Metric,
    selector: Selector,
    steering: GapSteering,
    tree: MoveTree,
    /// The size at which the tree is next pruned.
    prune_at: usize,
    /// The most nodes that fit in memory.
    max_nodes: usize,
    /// In the order of the tree, so that neighbours are few moves apart.
    leaves: Vec<Leaf>,
    workers: Vec<BeamWorker>,
    depth: usize,
    /// The position with the lowest score so far, in any layer.
    best: Leaf,
    best_depth: usize,
    /// The most layers that may pass without a new best position.
    stall_limit: usize,
}

impl Beam {
    /// A beam that starts from an unsolved board, and will be about `width` wide.
    pub fn new(
        board: &Board,
        metric: Metric,
        heuristic: &Heuristic,
        width: usize,
        limits: BeamLimits,
    ) -> Self {
        let size = board.size();
        let info = PositionInfo { hash: 0, score: 0.0, manhattan: board.manhattan() };
        let root = Leaf { info, node: ROOT };
        let worker = |_| BeamWorker {
            cursor: TreeCursor::new(board),
            candidates: Vec::new(),
            unreported: 0,
            interrupted: false,
        };
        Self {
            scorer: Scorer::new(&heuristic.model, size),
            metric,
            selector: Selector::new(size, width),
            steering: GapSteering::new(size, heuristic.steering),
            tree: MoveTree::new(),
            prune_at: 0,
            max_nodes: (limits.memory / 2 / size_of::<TreeLink>())
                .clamp(MIN_PRUNE_NODES, TreeLink::NODES / 2),
            leaves: vec![root],
            workers: (0..limits.threads).map(worker).collect(),
            depth: 0,
            best: root,
            best_depth: 0,
            stall_limit: STALL_LAYERS + STALL_LAYERS_PER_LINE * (size.width + size.height),
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The nodes not yet counted by the meter, plus an estimate of the setup's cost in nodes.
    pub fn uncounted_work(&self) -> u64 {
        self.workers.iter().map(|worker| worker.unreported).sum::<u64>() + NODES_PER_CHECK
    }

    pub fn best_manhattan(&self) -> u32 {
        self.best.info.manhattan
    }

    pub fn best_moves(&self) -> Vec<Move> {
        self.tree.moves_to(self.best.node)
    }

    /// Makes the next layer, of about `width` positions that might be solved in under `limit`
    /// moves.
    pub fn advance(&mut self, width: usize, limit: usize, meter: &Meter) -> BeamStatus {
        self.depth += 1;
        let used_workers = self.expand(limit.saturating_sub(self.depth), meter);
        let workers = &self.workers[..used_workers];
        if workers.iter().any(|worker| worker.interrupted) {
            return BeamStatus::Interrupted;
        }
        let candidates = workers.iter().map(|worker| worker.candidates.as_slice());
        if self.leaves.iter().any(|leaf| leaf.info.manhattan as usize <= *SIDES.end())
            && let Some(goal) = candidates.clone().flatten().find(|c| c.info.manhattan == 0)
        {
            self.best = goal.add_to(&mut self.tree);
            return BeamStatus::Solved;
        }

        self.leaves.clear();
        let penalty = self.steering.penalty(self.depth - self.best_depth);
        self.selector.select(candidates, width, penalty, |candidate| {
            self.leaves.push(candidate.add_to(&mut self.tree));
        });
        let lower = |a: Leaf, b: Leaf| if b.info.score < a.info.score { b } else { a };
        let Some(leader) = self.leaves.iter().copied().reduce(lower) else {
            return BeamStatus::CannotImprove;
        };
        if leader.info.score < self.best.info.score {
            self.best = leader;
            self.best_depth = self.depth;
        }
        for leaf in self.leaves.iter_mut().chain([&mut self.best]) {
            leaf.info.score -= leader.info.score;
        }
        let cursor = &mut self.workers[0].cursor;
        self.steering.update_target(|| {
            cursor.go_to(&self.tree, leader.node);
            &cursor.grid
        });
        // Pruning a wide beam is slow, so check for a cancel first.
        if self.tree.len() >= self.prune_at && meter.exhausted() {
            BeamStatus::Interrupted
        } else if !self.prune_if_due() || self.depth - self.best_depth > self.stall_limit {
            BeamStatus::Stalled
        } else {
            BeamStatus::Searching
        }
    }

    /// Scores every move from every leaf, and returns the number of workers that hold candidates.
    fn expand(&mut self, manhattan_limit: usize, meter: &Meter) -> usize {
        let threads = useful_threads(self.leaves.len(), self.workers.len());
        let share = self.leaves.len().div_ceil(threads);
        let (scorer, metric, tree) = (&self.scorer, self.metric, &self.tree);
        let work = |(worker, leaves)| {
            simd::dispatch(Expansion {
                worker,
                leaves,
                scorer,
                metric,
                tree,
                manhattan_limit,
                meter,
            });
        };
        if threads == 1 {
            work((&mut self.workers[0], &self.leaves));
        } else {
            self.workers.par_iter_mut().zip(self.leaves.par_chunks(share)).for_each(work);
        }
        self.leaves.len().div_ceil(share)
    }

    /// Prunes the tree if it has reached `prune_at`. Returns false if it is still over three
    /// quarters full, so that it would soon need pruning again.
    fn prune_if_due(&mut self) -> bool {
        if self.tree.len() < self.prune_at {
            return true;
        }
        let leaves = self.leaves.iter_mut().chain([&mut self.best]).map(|leaf| &mut leaf.node);
        let cursors = self.workers.iter_mut().map(|worker| &mut worker.cursor.node);
        self.tree.prune(leaves.chain(cursors).collect());
        self.prune_at = (2 * self.tree.len()).clamp(MIN_PRUNE_NODES, self.max_nodes);
        self.tree.len() < self.max_nodes / 4 * 3
    }

    /// The number of positions in the layer.
    #[cfg(feature = "train")]
    pub fn width(&self) -> usize {
        self.leaves.len()
    }

    #[cfg(feature = "train")]
    pub fn position(&mut self, leaf: usize) -> &grid::PaddedGrid {
        let cursor = &mut self.workers[0].cursor;
        cursor.go_to(&self.tree, self.leaves[leaf].node);
        &cursor.grid
    }
}

/// One worker's share of a layer.
struct Expansion<'a> {
    worker: &'a mut BeamWorker,
    leaves: &'a [Leaf],
    scorer: &'a Scorer,
    metric: Metric,
    tree: &'a MoveTree,
    /// A candidate's Manhattan distance must be less than this.
    manhattan_limit: usize,
    meter: &'a Meter<'a>,
}

impl Kernel for Expansion<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        self.worker.candidates.clear();
        for leaf in self.leaves {
            self.worker.cursor.go_to(self.tree, leaf.node);
            let before = self.worker.candidates.len();
            match self.metric {
                Metric::Single => self.slide_one_tile::<L>(leaf),
                Metric::Multi => self.slide_runs::<L>(leaf),
            }
            let BeamWorker { candidates, unreported, interrupted, .. } = self.worker;
            *unreported += (candidates.len() - before) as u64;
            if *unreported >= NODES_PER_CHECK && !self.meter.spend(std::mem::take(unreported)) {
                *interrupted = true;
                return;
            }
        }
    }
}

impl Expansion<'_> {
    #[inline(always)]
    fn slide_one_tile<L: Lanes>(&mut self, leaf: &Leaf) {
        let BeamWorker { cursor: TreeCursor { grid, .. }, candidates, .. } = self.worker;
        // At the limit, a move that raises the distance cannot lead to a shorter solution.
        let closer_only = leaf.info.manhattan as usize + 1 >= self.manhattan_limit;
        let back = self.tree.last_move(leaf.node).map(Move::opposite);
        self.scorer.changes::<L>(
            grid,
            Move::ALL.map(|direction| Some(direction) != back),
            closer_only,
            #[inline(always)]
            |effect| {
                let info = leaf.info.after(&effect, grid.gap);
                let link = TreeLink::new(leaf.node, effect.direction);
                candidates.push(Candidate { info, link, tiles: 1, gap: effect.source as u16 });
            },
        );
    }

    /// Scores each run of tiles across the last move, one tile at a time.
    #[inline(always)]
    fn slide_runs<L: Lanes>(&mut self, leaf: &Leaf) {
        let BeamWorker { cursor: TreeCursor { grid, .. }, candidates, .. } = self.worker;
        let last_axis = self.tree.last_move(leaf.node).map(Move::axis);
        for direction in Move::ALL.into_iter().filter(|next| Some(next.axis()) != last_axis) {
            let (step, link) = (grid::gap_step(direction), TreeLink::new(leaf.node, direction));
            let wanted = Move::ALL.map(|other| other == direction);
            let (mut info, mut tiles) = (leaf.info, 0);
            while grid.classes[grid::shifted(grid.gap, step)] != WALL {
                self.scorer.changes::<L>(
                    grid,
                    wanted,
                    false,
                    #[inline(always)]
                    |effect| info = info.after(&effect, grid.gap),
                );
                grid.slide(step);
                tiles += 1;
                candidates.push(Candidate { info, link, tiles, gap: grid.gap as u16 });
            }
            for _ in 0..tiles {
                grid.slide(grid::gap_step(direction.opposite()));
            }
        }
    }
}
