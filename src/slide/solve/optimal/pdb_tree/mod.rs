//! The search tree that is pruned by pattern databases.
//!
//! A look-up is nearly always a cache miss. So the search is depth first in batches: it locates the
//! entries of a whole batch of children, prefetches them all, and only then reads them. The results
//! go into bit sets, so that no branch depends on them. Each pass is `#[inline(never)]`, so that
//! its loops do not compete for registers.

mod view_choice;

use std::ops::{ControlFlow, Range};

use view_choice::{READ_VIEWS, SAMPLED_BRANCH_NODES};

use super::iteration::{BRANCH_NODES, SearchTree, Visit};
use super::memory::prefetch;
use super::partition::{MAX_PATTERNS, SEVERAL_LAYOUTS_PATTERNS, SMALL_PATTERNS};
use super::pattern::{PdbReader, Regions, set_bits};
use super::pdb_set::PdbSet;
use super::pruner::{Pruner, PrunerState};
use super::view::{ARRAY_LEN, PartitionView, PatternState};
use crate::slide::board::SMALL_CELLS;
use crate::slide::{Board, Move};

/// A set of the children of a group of nodes: four bits for each node, one for each move.
type ChildSet = u64;
const GROUP: usize = ChildSet::BITS as usize / 4;

/// A bit for each of the four moves.
const ALL_MOVES: u8 = 0b1111;

/// The children whose tile passes others in reading order: those that move up or down, and in a
/// mirrored view left or right.
const PASSING: [ChildSet; 2] = [0x3333_3333_3333_3333, 0xcccc_cccc_cccc_cccc];

/// The groups, and the nodes, that are expanded together.
const GROUPS: usize = 4;
const BATCH: usize = GROUPS * GROUP;

/// The children of one group.
const CHILDREN: usize = 4 * GROUP;

/// The most views in a level.
const MAX_VIEWS: usize = 32;

/// The tree of `board`, compiled for the smallest nodes that can hold it.
pub fn pdb_tree<'a>(
    pdb_set: &'a PdbSet,
    pruner: &'a Pruner,
    board: &Board,
) -> Box<dyn SearchTree + 'a> {
    let make = match (board.is_small(), pdb_set.views.len()) {
        (true, 1) => PdbTree::<SMALL_CELLS, SMALL_PATTERNS, 1>::boxed,
        (true, _) => PdbTree::<SMALL_CELLS, SMALL_PATTERNS, 2>::boxed,
        (false, 1) => PdbTree::<ARRAY_LEN, MAX_PATTERNS, 1>::boxed,
        (false, 2) => PdbTree::<ARRAY_LEN, MAX_PATTERNS, 2>::boxed,
        (false, ..=READ_VIEWS) => LargeTree::<READ_VIEWS>::boxed,
        (false, ..=16) => LargeTree::<16>::boxed,
        (false, _) => LargeTree::<MAX_VIEWS>::boxed,
    };
    make(pdb_set, pruner, board)
}

type LargeTree<'a, const VIEWS: usize> = PdbTree<'a, ARRAY_LEN, SEVERAL_LAYOUTS_PATTERNS, VIEWS>;

/// The tree of a board that has at most `CELLS` cells, a power of two, with `VIEWS` views of at most
/// `PATTERNS` patterns.
struct PdbTree<'a, const CELLS: usize, const PATTERNS: usize, const VIEWS: usize> {
    views: [&'a PartitionView; VIEWS],
    pruner: &'a Pruner,
    readers: [[PdbReader<'a>; PATTERNS]; VIEWS],
    root: SearchNode<CELLS, PATTERNS, VIEWS>,
    /// Each view's estimate for the root.
    estimates: [u32; VIEWS],
}

#[derive(Clone, Copy)]
struct SearchNode<const CELLS: usize, const PATTERNS: usize, const VIEWS: usize> {
    tiles: [u8; CELLS],
    patterns: [[PatternState; PATTERNS]; VIEWS],
    /// For each view, how many more moves may raise its estimate before the bound is passed.
    slack: [u8; VIEWS],
    gap: u8,
    /// The last move, as an index into [`Move::ALL`].
    direction: u8,
    /// The parent's index on the stack.
    parent: u16,
    pruner_state: PrunerState,
}

/// The children of one group of nodes, while they are evaluated.
#[derive(Clone, Copy)]
struct ChildGroup<'a, const VIEWS: usize> {
    /// The children that have not been pruned.
    unpruned: ChildSet,
    /// The children whose parents have no slack.
    no_slack: [ChildSet; VIEWS],
    /// The children whose moves raise the estimate.
    raised: [ChildSet; VIEWS],
    /// The new state of the one pattern that each move changes.
    patterns: [[PatternState; CHILDREN]; VIEWS],
    /// The regions that each move leaves, and the gap's cell among them.
    regions: [(&'a Regions, u8); CHILDREN],
    entries: [PendingEntry<'a>; CHILDREN],
}

/// An entry that is being fetched.
#[derive(Clone, Copy)]
struct PendingEntry<'a> {
    byte: &'a u8,
    bit: u8,
    /// The bit's value if the distance has fallen.
    fallen: u8,
}

impl<'a, const CELLS: usize, const PATTERNS: usize, const VIEWS: usize>
    PdbTree<'a, CELLS, PATTERNS, VIEWS>
{
    /// If the set has too few views, they are repeated.
    fn boxed(pdb_set: &'a PdbSet, pruner: &'a Pruner, board: &Board) -> Box<dyn SearchTree + 'a> {
        let views = std::array::from_fn(|view| &pdb_set.views[view % pdb_set.views.len()]);
        let pdbs: Vec<_> = pdb_set.tables.iter().map(|table| &table.pdb).collect();
        let mut patterns = [[PatternState::default(); PATTERNS]; VIEWS];
        for (patterns, view) in patterns.iter_mut().zip(views) {
            for state in view.pattern_states(&pdbs, board) {
                patterns[usize::from(state.pattern)] = state;
            }
        }
        let root = SearchNode {
            tiles: std::array::from_fn(|cell| {
                board.tiles().get(cell).map_or(0, |&tile| tile as u8)
            }),
            patterns,
            slack: [0; VIEWS],
            gap: board.gap() as u8,
            direction: 0,
            parent: 0,
            pruner_state: board.gap() as PrunerState,
        };
        let estimates =
            patterns.map(|patterns| patterns.iter().map(|state| u32::from(state.distance)).sum());
        let readers = views.map(|view| {
            let tables = &view.plan.tables;
            std::array::from_fn(|pattern| pdbs[tables[pattern % tables.len()]].reader())
        });
        Box::new(Self { views, pruner, readers, root, estimates })
    }

    fn root_within(&self, bound: u32) -> SearchNode<CELLS, PATTERNS, VIEWS> {
        let slack = self.estimates.map(|estimate| ((bound - estimate) / 2) as u8);
        SearchNode { slack, ..self.root }
    }

    /// Pushes the children of `parents` that stay within the bound, in order, and returns how many
    /// were looked at. `moves` has a bit for each move that may be tried.
    fn expand(
        &self,
        stack: &mut Vec<SearchNode<CELLS, PATTERNS, VIEWS>>,
        parents: Range<usize>,
        moves: u8,
        child_groups: &mut [ChildGroup<'a, VIEWS>; GROUPS],
    ) -> u32 {
        let child_groups = &mut child_groups[..parents.len().div_ceil(GROUP)];
        let groups = || stack[parents.clone()].chunks(GROUP);
        let mut generated = 0;
        for (group, children) in groups().zip(&mut *child_groups) {
            let (mut unpruned, mut no_slack) = (0, [0; VIEWS]);
            for node in group.iter().rev() {
                unpruned =
                    unpruned << 4 | ChildSet::from(self.pruner.allowed(node.pruner_state) & moves);
                no_slack = std::array::from_fn(|view| {
                    no_slack[view] << 4 | ChildSet::from(node.slack[view] == 0)
                });
            }
            children.unpruned = unpruned;
            children.no_slack = no_slack.map(|firsts| firsts * ChildSet::from(ALL_MOVES));
            generated += unpruned.count_ones();
            self.prefetch_entries(0, group, children);
        }
        // Each view is consulted only for children that the ones before it did not prune.
        for view in 1..VIEWS {
            for (group, children) in groups().zip(&mut *child_groups) {
                children.read(view - 1);
                self.prefetch_entries(view, group, children);
            }
        }
        for (first, children) in parents.step_by(GROUP).zip(child_groups) {
            children.read(VIEWS - 1);
            self.push(stack, first, children);
        }
        generated
    }

    /// Locates the entry of each unpruned child in one view, and prefetches it.
    #[inline(never)]
    fn prefetch_entries(
        &self,
        index: usize,
        group: &[SearchNode<CELLS, PATTERNS, VIEWS>],
        children: &mut ChildGroup<'a, VIEWS>,
    ) {
        let index = index % VIEWS;
        let (view, readers) = (self.views[index], &self.readers[index]);
        // Short loops let the processor overlap more children than one long loop would.
        let locate = |child: usize| {
            let node = &group[child / 4];
            (node, &view.steps[usize::from(node.gap) % ARRAY_LEN][child % 4])
        };
        let tile_on = |node: &SearchNode<CELLS, PATTERNS, VIEWS>, cell: u8| {
            // Each `%` changes no value, but lets the compiler drop a bounds check.
            usize::from(node.tiles[usize::from(cell) % CELLS]) % ARRAY_LEN
        };
        for child in set_bits(children.unpruned) {
            let (node, step) = locate(child);
            let pattern = usize::from(view.pattern[tile_on(node, step.from)]);
            let mut state = node.patterns[index][pattern];
            state.covered ^= step.swapped;
            children.patterns[index][child] = state;
            let regions = readers[pattern].regions::<CELLS>(state.covered);
            prefetch(regions);
            children.regions[child] = (regions, step.view_from);
        }
        for child in set_bits(children.unpruned & PASSING[usize::from(view.plan.mirrored)]) {
            let (node, step) = locate(child);
            let passing = &view.passing[tile_on(node, step.from)];
            let passed = step.passed[..CELLS.isqrt() - 1].iter();
            let change =
                passed.fold(0, |sum, &cell| passing[tile_on(node, cell)].wrapping_add(sum));
            let order = &mut children.patterns[index][child].order;
            *order = order.wrapping_add_signed(change.wrapping_mul(step.sign));
        }
        for child in set_bits(children.unpruned) {
            let state = children.patterns[index][child];
            let (regions, gap) = children.regions[child];
            let reader = &readers[usize::from(state.pattern)];
            let (byte, bit) = reader.entry(regions.number(gap.into()), state.order.into());
            prefetch(byte);
            children.entries[child] =
                PendingEntry { byte, bit, fallen: state.distance.wrapping_sub(1) >> 1 };
        }
    }

    /// Pushes the unpruned children of the group that starts at `first`.
    #[inline(never)]
    fn push(
        &self,
        stack: &mut Vec<SearchNode<CELLS, PATTERNS, VIEWS>>,
        first: usize,
        children: &ChildGroup<VIEWS>,
    ) {
        let steps = &self.views[0].steps;
        for child in set_bits(children.unpruned) {
            let (parent, direction) = (first + child / 4, child % 4);
            let SearchNode { gap, pruner_state, slack, .. } = stack[parent];
            let from = steps[usize::from(gap) % ARRAY_LEN][direction].from;
            let tile = stack[parent].tiles[usize::from(from) % CELLS];
            let pruner_state = self.pruner.next(pruner_state, direction);
            let index = stack.len();
            stack.extend_from_within(parent..parent + 1);
            let node = &mut stack[index];
            for (view, slack) in slack.into_iter().enumerate() {
                let raised = (children.raised[view] >> child & 1) as u8;
                let mut state = children.patterns[view][child];
                state.distance = state.distance + 2 * raised - 1;
                node.patterns[view][usize::from(state.pattern)] = state;
                node.slack[view] = slack - raised;
            }
            node.tiles[usize::from(gap) % CELLS] = tile;
            node.tiles[usize::from(from) % CELLS] = 0;
            node.gap = from;
            node.pruner_state = pruner_state;
            node.direction = direction as u8;
            node.parent = parent as u16;
        }
    }
}

impl<const VIEWS: usize> ChildGroup<'_, VIEWS> {
    const EMPTY: Self = Self {
        unpruned: 0,
        no_slack: [0; VIEWS],
        raised: [0; VIEWS],
        patterns: [[PatternState { covered: 0, order: 0, distance: 0, pattern: 0 }; CHILDREN];
            VIEWS],
        regions: [(&Regions::NONE, 0); CHILDREN],
        entries: [PendingEntry { byte: &0, bit: 0, fallen: 0 }; CHILDREN],
    };

    /// Reads the prefetched entries, and prunes the children that exceed the bound.
    #[inline(never)]
    fn read(&mut self, view: usize) {
        let raised = set_bits(self.unpruned).map(|child| {
            let PendingEntry { byte, bit, fallen } = self.entries[child];
            ChildSet::from((byte >> bit ^ fallen) & 1) << child
        });
        self.raised[view] = raised.sum();
        self.unpruned &= !(self.raised[view] & self.no_slack[view]);
    }
}

impl<const CELLS: usize, const PATTERNS: usize, const VIEWS: usize> SearchTree
    for PdbTree<'_, CELLS, PATTERNS, VIEWS>
{
    fn estimate(&self) -> u32 {
        self.estimates.into_iter().max().unwrap_or(0)
    }

    fn finds_shorter(&self) -> bool {
        true
    }

    fn branch_nodes(&self) -> u64 {
        if VIEWS > READ_VIEWS { SAMPLED_BRANCH_NODES } else { BRANCH_NODES }
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        if VIEWS > READ_VIEWS && visit.depth == visit.bound as usize {
            return self.with_best_views(&visit).visit(visit);
        }
        let mut stack = Vec::with_capacity(16 * BATCH);
        stack.push(self.root_within(visit.bound));
        let mut child_groups = [ChildGroup::EMPTY; GROUPS];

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
            } else if depth + 2 == visit.bound as usize
                && let Some(goal) = level.clone().find(|&node| stack[node].slack[0] == 1)
            {
                // Its estimate is 0, so it is a shorter solution.
                return (visit.leaf)(path_to(&stack, goal));
            } else {
                let end = level.end;
                let parents = level.start..end.min(level.start + BATCH);
                level.start = parents.end;
                stack.truncate(end);
                let moves = moves_at(&visit, depth);
                let nodes = self.expand(&mut stack, parents, moves, &mut child_groups);
                levels.push(end..stack.len());
                visit.counter.count(nodes.into())?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A bit for each move that may be tried at this depth.
fn moves_at(visit: &Visit, depth: usize) -> u8 {
    visit.prefix.get(depth).map_or(ALL_MOVES, |&only| 1 << only as u8)
}

fn path_to<const CELLS: usize, const PATTERNS: usize, const VIEWS: usize>(
    stack: &[SearchNode<CELLS, PATTERNS, VIEWS>],
    mut index: usize,
) -> Vec<Move> {
    let mut moves = Vec::new();
    while index != 0 {
        moves.push(Move::ALL[usize::from(stack[index].direction)]);
        index = stack[index].parent.into();
    }
    moves.reverse();
    moves
}
