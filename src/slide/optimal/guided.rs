//! The search tree that tables prune.
//!
//! A look-up is nearly always a cache miss. So the search goes depth first by batches: it works
//! out where the entries of a whole batch of children lie, asks for them all, and only then reads
//! them. No step branches on what it reads.

use std::ops::{ControlFlow, Range};

use super::iteration::{Tree, Visit};
use super::pruner::{REFUSED, State};
use super::tier::{Part, SLOTS, Tier, View};
use crate::slide::{Board, Move};

/// The nodes that are expanded together.
const BATCH: usize = 64;

/// The tree of a board that has at most `CELLS` cells, a power of two, and `PARTS` patterns.
pub struct Guided<'a, const CELLS: usize, const PARTS: usize> {
    tier: &'a Tier,
    root: Node<CELLS, PARTS>,
    /// Each view's estimate for the root.
    estimates: [u32; 2],
}

#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const PARTS: usize> {
    tiles: [u8; CELLS],
    parts: [[Part; PARTS]; 2],
    /// For each view, how many more moves may raise its estimate before the bound is passed.
    slack: [i8; 2],
    gap: u8,
    link: Link,
}

/// How a node was reached.
#[derive(Clone, Copy)]
struct Link {
    /// The parent's place on the stack.
    parent: u32,
    state: State,
    direction: Move,
}

/// A child that may yet be cut off.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    link: Link,
    changes: [Change; 2],
    /// The entry that is being fetched, as a byte and a bit of it.
    byte: &'a u8,
    bit: u8,
}

/// What a move does in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    part: Part,
    pattern: u8,
    slack: i8,
}

impl<'a, const CELLS: usize, const PARTS: usize> Guided<'a, CELLS, PARTS> {
    pub fn new(tier: &'a Tier, board: &Board) -> Self {
        let mut parts = [[Part::default(); PARTS]; 2];
        for (parts, view) in parts.iter_mut().zip(&tier.views) {
            view.parts(board).enumerate().for_each(|(index, part)| parts[index] = part);
        }
        let root = Node {
            tiles: std::array::from_fn(|cell| board.tiles().get(cell).map_or(0, |&t| t as u8)),
            parts,
            slack: [0; 2],
            gap: board.gap() as u8,
            link: Link { parent: 0, state: board.gap() as State, direction: Move::Up },
        };
        let estimates = parts.map(|parts| parts.iter().map(|part| u32::from(part.distance)).sum());
        Self { tier, root, estimates }
    }

    /// Pushes the children of `parents` that stay within the bound, in order, and returns how many
    /// were looked at. `only` allows just one move.
    fn expand(
        &self,
        stack: &mut Vec<Node<CELLS, PARTS>>,
        parents: Range<usize>,
        only: Option<Move>,
        candidates: &mut [Candidate<'a>; 4 * BATCH],
    ) -> usize {
        let mut count = 0;
        for (parent, node) in (parents.start as u32..).zip(&stack[parents]) {
            let states = self.tier.pruner.next(node.link.state);
            for (direction, state) in Move::ALL.into_iter().zip(states) {
                candidates[count % (4 * BATCH)].link = Link { parent, state, direction };
                count += usize::from(state != REFUSED);
            }
        }
        if let Some(only) = only {
            let chosen = candidates[..count].iter().position(|c| c.link.direction == only);
            candidates.swap(0, chosen.unwrap_or(0));
            count = usize::from(chosen.is_some());
        }
        let looked_at = count;

        count = Self::sift::<0>(&self.tier.views[0], stack, &mut candidates[..count]);
        if let Some(view) = self.tier.views.get(1) {
            count = Self::sift::<1>(view, stack, &mut candidates[..count]);
        }

        let steps = &self.tier.views[0].steps;
        for &Candidate { link, changes, .. } in &candidates[..count] {
            let index = stack.len();
            stack.push(stack[link.parent as usize]);
            let child = &mut stack[index];
            let gap = usize::from(child.gap) % CELLS;
            child.gap = steps[gap][link.direction as usize].from;
            child.tiles[gap] = std::mem::take(&mut child.tiles[usize::from(child.gap) % CELLS]);
            child.link = link;
            for (side, change) in changes.into_iter().enumerate() {
                child.parts[side][usize::from(change.pattern)] = change.part;
                child.slack[side] = change.slack;
            }
        }
        looked_at
    }

    /// Moves to the front the candidates that one view leaves within the bound, and counts them.
    #[inline]
    fn sift<const SIDE: usize>(
        view: &'a View,
        stack: &[Node<CELLS, PARTS>],
        candidates: &mut [Candidate<'a>],
    ) -> usize {
        for candidate in candidates.iter_mut() {
            let node = &stack[candidate.link.parent as usize];
            let tile_on = |cell: u8| usize::from(node.tiles[usize::from(cell) % CELLS]) % SLOTS;
            let step =
                &view.steps[usize::from(node.gap) % SLOTS][candidate.link.direction as usize];
            let tile = tile_on(step.from);
            let pattern = view.pattern[tile];
            let passed = &step.passed[..CELLS.isqrt() - 1];
            let shift: i32 =
                passed.iter().map(|&c| i32::from(view.passing[tile][tile_on(c)])).sum();

            let mut part = node.parts[SIDE][usize::from(pattern)];
            part.covered ^= step.swapped;
            part.order = part.order.wrapping_add((shift * i32::from(step.sign)) as u16);
            let table = &view.tables[usize::from(pattern)];
            (candidate.byte, candidate.bit) =
                table.entry(part.covered, step.seen_from.into(), part.order.into());
            prefetch(candidate.byte);
            candidate.changes[SIDE] = Change { part, pattern, slack: node.slack[SIDE] };
        }

        let mut kept = 0;
        for index in 0..candidates.len() {
            let mut candidate = candidates[index];
            let change = &mut candidate.changes[SIDE];
            let bit_if_raised = (change.part.distance + 1) & 2 != 0;
            let raised = (candidate.byte & candidate.bit != 0) == bit_if_raised;
            change.part.distance = change.part.distance + 2 * u8::from(raised) - 1;
            change.slack -= i8::from(raised);
            let keep = change.slack >= 0;
            candidates[kept] = candidate;
            kept += usize::from(keep);
        }
        kept
    }
}

impl<const CELLS: usize, const PARTS: usize> Tree for Guided<'_, CELLS, PARTS> {
    fn estimate(&self) -> u32 {
        self.estimates[0].max(self.estimates[1])
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        let slack = self.estimates.map(|estimate| ((visit.bound - estimate) / 2) as i8);
        let mut stack = Vec::with_capacity(16 * BATCH);
        stack.push(Node { slack, ..self.root });
        let blank =
            Candidate { link: self.root.link, changes: Default::default(), byte: &0, bit: 0 };
        let mut candidates = [blank; 4 * BATCH];

        // For each depth, the part of the stack that is still to be expanded.
        let mut levels = Vec::with_capacity(visit.depth + 1);
        levels.push(0..1);
        while let Some(depth) = levels.len().checked_sub(1) {
            let level = &mut levels[depth];
            if level.start == level.end {
                levels.pop();
            } else if depth == visit.depth {
                (visit.leaf)(path_to(&stack, level.start))?;
                level.start += 1;
            } else {
                let end = level.end;
                let parents = level.start..end.min(level.start + BATCH);
                level.start = parents.end;
                stack.truncate(end);
                let only = visit.prefix.get(depth).copied();
                let nodes = self.expand(&mut stack, parents, only, &mut candidates);
                levels.push(end..stack.len());
                visit.pace.count(nodes as u64)?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn path_to<const C: usize, const P: usize>(stack: &[Node<C, P>], mut index: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    while index != 0 {
        let link = stack[index].link;
        moves.push(link.direction);
        index = link.parent as usize;
    }
    moves.reverse();
    moves
}

/// Starts fetching a byte, where the processor has a way to ask.
#[inline]
fn prefetch(_byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction is part of SSE, which every x86-64 processor has.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_byte).cast());
    }
}
