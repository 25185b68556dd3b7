//! The multi-tile search tree that is pruned by tables of colourings.
//!
//! A vertical move leaves the tiles' order down the columns as it was, and a horizontal move their
//! order along the rows. So a node keeps the sequences of both orders, and a move changes one half.
//!
//! A look-up is nearly always a cache miss. So the search is depth first in batches, and prefetches
//! one table's entries for a whole batch before it reads any. Each table sees only the children that
//! the ones before it kept.

use std::iter::repeat_n;
use std::ops::{ControlFlow, Range};

use super::colouring::MAX_LOOK_UPS;
use super::numbering::{COLOUR_BITS, Sequence};
use super::{ColourSet, ColourTable, entry};
use crate::Size;
use crate::slide::solve::crossings::Crossings;
use crate::slide::solve::optimal::iteration::{SearchTree, Visit};
use crate::slide::solve::optimal::memory::prefetch;
use crate::slide::symmetry::Symmetry;
use crate::slide::{Axis, Board, Move};

/// The nodes that are expanded together.
const BATCH: usize = 128;

/// A sequence for each table that an axis looks up.
type Sequences = [Sequence; MAX_LOOK_UPS];

pub struct ColourTree<'a> {
    board: Board,
    /// By axis.
    sides: [AxisView<'a>; 2],
}

/// The board turned so that the moves along one axis are vertical.
struct AxisView<'a> {
    size: Size,
    tables: Vec<&'a ColourTable>,
    /// The moves from each cell of the gap, in order. Every cell has one for each other row.
    runs: Vec<ColourMove>,
    root: Sequences,
    root_gap: usize,
}

/// A multi-tile move, and what it does to a sequence.
#[derive(Clone, Copy)]
struct ColourMove {
    direction: Move,
    tiles: u8,
    /// Where the gap ends: its row in this axis's view, and its cell in the other's.
    row: u8,
    next_gap: u8,
    /// The places of the tiles that move, and of those that they pass, and how far each turns left.
    moved: Sequence,
    passed: Sequence,
    moved_rotation: u8,
    passed_rotation: u8,
}

#[derive(Clone, Copy)]
struct SearchNode {
    /// For the axis of the next move, and for that of the last.
    next: Sequences,
    last: Sequences,
    /// The gap's cell in the view of the next move.
    gap: u8,
    /// The last move, as an index into its view's runs.
    run: u8,
    /// The parent's index on the stack.
    parent: u32,
}

/// A child whose entry in some table is being fetched.
#[derive(Clone, Copy)]
struct Child<'a> {
    entry: &'a u8,
    parent: u32,
    run: u8,
}

impl ColourMove {
    /// The move that takes the gap from `gap` to another `row`.
    fn new(size: Size, axis: Axis, gap: usize, row: usize) -> Self {
        let (column, gap_row) = size.xy(gap);
        let downwards = row > gap_row;
        let places = |first: usize, count: usize| {
            ((1 << (COLOUR_BITS * count)) - 1) << (COLOUR_BITS * first)
        };
        let (mut moved, mut passed) = (0, 0);
        for first in (row.min(gap_row)..row.max(gap_row)).map(|row| size.cell(column, row)) {
            moved |= places(if downwards { first + size.width - 1 } else { first }, 1);
            passed |= places(if downwards { first } else { first + 1 }, size.width - 1);
        }
        let rotation = |places: usize, forwards: bool| {
            let bits = (COLOUR_BITS * places) as u8;
            if forwards { bits } else { Sequence::BITS as u8 - bits }
        };
        Self {
            direction: axis.moves()[usize::from(!downwards)],
            tiles: row.abs_diff(gap_row) as u8,
            row: row as u8,
            next_gap: size.transposed().cell(row, column) as u8,
            moved,
            passed,
            moved_rotation: rotation(size.width - 1, !downwards),
            passed_rotation: rotation(1, downwards),
        }
    }

    #[inline(always)]
    fn apply(&self, sequence: Sequence) -> Sequence {
        sequence & !(self.moved | self.passed)
            | (sequence & self.moved).rotate_left(self.moved_rotation.into())
            | (sequence & self.passed).rotate_left(self.passed_rotation.into())
    }

    fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        repeat_n(self.direction, self.tiles.into())
    }
}

impl<'a> AxisView<'a> {
    fn new(colour_set: &'a ColourSet, board: &Board, axis: Axis) -> Self {
        let board = Symmetry::making_vertical(axis).apply(board);
        let size = board.size();
        let look_ups = colour_set.look_ups[axis as usize].iter();
        let tables: Vec<_> = look_ups.map(|&index| &colour_set.tables[index]).collect();
        let runs_from = |gap: usize| {
            let row = gap / size.width;
            let rows = (row + 1..size.height).chain((0..row).rev());
            rows.map(move |row| ColourMove::new(size, axis, gap, row))
        };
        let sequence = |index| {
            tables.get(index).map_or(0, |table: &&ColourTable| table.colouring.sequence(&board))
        };
        Self {
            size,
            runs: (0..size.cells()).flat_map(runs_from).collect(),
            root: std::array::from_fn(sequence),
            root_gap: board.gap(),
            tables,
        }
    }

    /// Lists the children of `parents`, in order.
    fn generate(&self, stack: &[SearchNode], parents: Range<usize>, children: &mut Vec<Child>) {
        let count = self.size.height as u8 - 1;
        children.clear();
        for parent in parents {
            let first = stack[parent].gap * count;
            let child = |run| Child { entry: &0, parent: parent as u32, run };
            children.extend((first..first + count).map(child));
        }
    }

    /// Keeps the children that every table puts within `moves_left` of the goal.
    #[inline(never)]
    fn prune(&self, stack: &[SearchNode], moves_left: u8, children: &mut Vec<Child<'a>>) {
        let is_within = entry::is_within(moves_left);
        for (index, table) in (0..MAX_LOOK_UPS).zip(&self.tables) {
            let (numbering, distances) = (&*table.numbering, &table.distances[..]);
            for child in children.iter_mut() {
                let run = &self.runs[usize::from(child.run)];
                let sequence = run.apply(stack[child.parent as usize].next[index]);
                child.entry = &distances[numbering.entry(sequence, run.row.into())];
                prefetch(child.entry);
            }
            // This loop has no branch, since one would often be mispredicted.
            let (all, mut kept) = (&mut children[..], 0);
            for index in 0..all.len() {
                let child = all[index];
                all[kept] = child;
                kept += usize::from(is_within(*child.entry));
            }
            children.truncate(kept);
        }
    }

    #[inline(never)]
    fn push(&self, stack: &mut Vec<SearchNode>, children: &[Child]) {
        for child in children {
            let (parent, run) = (&stack[child.parent as usize], &self.runs[usize::from(child.run)]);
            stack.push(SearchNode {
                next: parent.last,
                last: parent.next.map(|sequence| run.apply(sequence)),
                gap: run.next_gap,
                run: child.run,
                parent: child.parent,
            });
        }
    }
}

impl<'a> ColourTree<'a> {
    pub fn new(colour_set: &'a ColourSet, board: &Board) -> Self {
        let sides = Axis::BOTH.map(|axis| AxisView::new(colour_set, board, axis));
        Self { board: board.clone(), sides }
    }

    /// The view of the move that is made at `depth`.
    fn view(&self, first_axis: Axis, depth: usize) -> &AxisView<'a> {
        &self.sides[(first_axis as usize + depth) % 2]
    }

    /// Visits the paths that start along one axis.
    fn visit_from(&self, first_axis: Axis, visit: &mut Visit) -> ControlFlow<()> {
        let prefix: Vec<&[Move]> = visit.prefix.chunk_by(|a, b| a == b).collect();
        let (first, second) = (self.view(first_axis, 0), self.view(first_axis, 1));
        let gap = first.root_gap as u8;
        let mut stack =
            vec![SearchNode { next: first.root, last: second.root, gap, run: 0, parent: 0 }];
        let mut children = Vec::new();

        // For each depth, the part of the stack that is still to be expanded.
        let mut levels = Vec::with_capacity(visit.depth + 1);
        levels.push(0..1);
        while let Some(depth) = levels.len().checked_sub(1) {
            let level = &mut levels[depth];
            if level.start == level.end {
                levels.pop();
            } else if depth == visit.depth {
                let path = self.path_to(&stack, level.start, first_axis, depth);
                // Tiles of one colour may have changed places, which no table can see.
                if depth < visit.bound as usize || self.board.is_solved_by(&path) {
                    (visit.leaf)(path)?;
                }
                level.start += 1;
            } else {
                let end = level.end;
                let parents = level.start..end.min(level.start + BATCH);
                level.start = parents.end;
                stack.truncate(end);
                let view = self.view(first_axis, depth);
                view.generate(&stack, parents, &mut children);
                if let Some(&only) = prefix.get(depth) {
                    children.retain(|child| {
                        view.runs[usize::from(child.run)].moves().eq(only.iter().copied())
                    });
                }
                visit.counter.count(children.len() as u64)?;
                view.prune(&stack, (visit.bound as usize - depth - 1) as u8, &mut children);
                view.push(&mut stack, &children);
                levels.push(end..stack.len());
            }
        }
        ControlFlow::Continue(())
    }

    fn path_to(
        &self,
        stack: &[SearchNode],
        mut index: usize,
        first_axis: Axis,
        depth: usize,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        for depth in (0..depth).rev() {
            moves.extend(self.view(first_axis, depth).runs[usize::from(stack[index].run)].moves());
            index = stack[index].parent as usize;
        }
        moves.reverse();
        moves
    }
}

impl SearchTree for ColourTree<'_> {
    fn estimate(&self) -> u32 {
        Crossings::new(&self.board).bound()
    }

    fn visit(&self, mut visit: Visit) -> ControlFlow<()> {
        Axis::BOTH.into_iter().try_for_each(|axis| self.visit_from(axis, &mut visit))
    }
}
