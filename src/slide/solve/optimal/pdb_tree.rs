//! The search tree that is pruned by pattern databases.
//!
//! A look-up is nearly always a cache miss. So the search is depth first in batches: it locates the
//! entries of a whole batch of children, prefetches them all, and only then reads them. The results
//! go into bit sets, so that no branch depends on them. Each pass is `#[inline(never)]`, so that
//! its loops do not compete for registers.

use std::ops::{ControlFlow, Range};

use super::iteration::{SearchTree, Visit};
use super::memory::prefetch;
use super::pattern::{PdbReader, Regions, set_bits};
use super::pdb_set::PdbSet;
use super::pruner::PrunerState;
use super::view::{ARRAY_LEN, PatternState, View};
use crate::slide::{Board, Move};

/// A set of the children of a group of nodes: four bits for each node, one for each move.
type ChildSet = u64;
const GROUP: usize = ChildSet::BITS as usize / 4;

/// A bit for each of the four moves.
const ALL_MOVES: u8 = 0b1111;

/// For each view, the children whose tile passes others in reading order: those that move up or
/// down, and in the mirrored view left or right.
const PASSING: [ChildSet; 2] = [0x3333_3333_3333_3333, 0xcccc_cccc_cccc_cccc];

/// The groups, and the nodes, that are expanded together.
const GROUPS: usize = 4;
const BATCH: usize = GROUPS * GROUP;

/// The children of one group.
const CHILDREN: usize = 4 * GROUP;

/// The tree of a board that has at most `CELLS` cells, a power of two, and `PATTERNS` patterns.
pub struct PdbTree<'a, const CELLS: usize, const PATTERNS: usize> {
    pdb_set: &'a PdbSet,
    readers: [PdbReader<'a>; PATTERNS],
    root: SearchNode<CELLS, PATTERNS>,
    /// Each view's estimate for the root.
    estimates: [u32; 2],
}

#[derive(Clone, Copy)]
struct SearchNode<const CELLS: usize, const PATTERNS: usize> {
    tiles: [u8; CELLS],
    patterns: [[PatternState; PATTERNS]; 2],
    /// For each view, how many more moves may raise its estimate before the bound is passed.
    slack: [u8; 2],
    gap: u8,
    /// The last move, as an index into [`Move::ALL`].
    direction: u8,
    /// The parent's index on the stack.
    parent: u16,
    pruner_state: PrunerState,
}

/// The children of one group of nodes, while they are evaluated. Pairs are indexed by view.
#[derive(Clone, Copy)]
struct ChildGroup<'a> {
    /// The children that have not been pruned.
    unpruned: ChildSet,
    /// The children whose parents have no slack.
    no_slack: [ChildSet; 2],
    /// The children whose moves raise the estimate.
    raised: [ChildSet; 2],
    /// The new state of the one pattern that each move changes.
    patterns: [[PatternState; CHILDREN]; 2],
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

impl<'a, const CELLS: usize, const PATTERNS: usize> PdbTree<'a, CELLS, PATTERNS> {
    pub fn new(pdb_set: &'a PdbSet, board: &Board) -> Self {
        let mut patterns = [[PatternState::default(); PATTERNS]; 2];
        for (patterns, view) in patterns.iter_mut().zip(&pdb_set.views) {
            for state in view.pattern_states(&pdb_set.tables, board) {
                patterns[usize::from(state.pattern)] = state;
            }
        }
        let root = SearchNode {
            tiles: std::array::from_fn(|cell| {
                board.tiles().get(cell).map_or(0, |&tile| tile as u8)
            }),
            patterns,
            slack: [0; 2],
            gap: board.gap() as u8,
            direction: 0,
            parent: 0,
            pruner_state: board.gap() as PrunerState,
        };
        let estimates =
            patterns.map(|patterns| patterns.iter().map(|state| u32::from(state.distance)).sum());
        let readers =
            std::array::from_fn(|index| pdb_set.tables[index % pdb_set.tables.len()].reader());
        Self { pdb_set, readers, root, estimates }
    }

    /// Pushes the children of `parents` that stay within the bound, in order, and returns how many
    /// were looked at. `moves` has a bit for each move that may be tried.
    fn expand(
        &self,
        stack: &mut Vec<SearchNode<CELLS, PATTERNS>>,
        parents: Range<usize>,
        moves: u8,
        child_groups: &mut [ChildGroup<'a>; GROUPS],
    ) -> u32 {
        let child_groups = &mut child_groups[..parents.len().div_ceil(GROUP)];
        let groups = || stack[parents.clone()].chunks(GROUP);
        let mut generated = 0;
        for (group, children) in groups().zip(&mut *child_groups) {
            let (mut unpruned, mut no_slack) = (0, [0; 2]);
            for node in group.iter().rev() {
                unpruned = unpruned << 4
                    | ChildSet::from(self.pdb_set.pruner.allowed(node.pruner_state) & moves);
                no_slack =
                    [0, 1].map(|view| no_slack[view] << 4 | ChildSet::from(node.slack[view] == 0));
            }
            children.unpruned = unpruned;
            children.no_slack = no_slack.map(|firsts| firsts * ChildSet::from(ALL_MOVES));
            generated += unpruned.count_ones();
            self.prefetch_entries::<0>(&self.pdb_set.views[0], group, children);
        }
        // The mirrored view is consulted only for children that the first view did not prune.
        if let Some(mirror) = self.pdb_set.views.get(1) {
            for (group, children) in groups().zip(&mut *child_groups) {
                children.read(0);
                self.prefetch_entries::<1>(mirror, group, children);
            }
        }
        for (first, children) in parents.step_by(GROUP).zip(child_groups) {
            children.read(self.pdb_set.views.len() - 1);
            self.push(stack, first, children);
        }
        generated
    }

    /// Locates the entry of each unpruned child in one view, and prefetches it.
    #[inline(never)]
    fn prefetch_entries<const VIEW: usize>(
        &self,
        view: &View,
        group: &[SearchNode<CELLS, PATTERNS>],
        children: &mut ChildGroup<'a>,
    ) {
        // Short loops let the processor overlap more children than one long loop would.
        let locate = |child: usize| {
            let node = &group[child / 4];
            (node, &view.steps[usize::from(node.gap) % ARRAY_LEN][child % 4])
        };
        let tile_on = |node: &SearchNode<CELLS, PATTERNS>, cell: u8| {
            // Each `%` changes no value, but lets the compiler drop a bounds check.
            usize::from(node.tiles[usize::from(cell) % CELLS]) % ARRAY_LEN
        };
        for child in set_bits(children.unpruned) {
            let (node, step) = locate(child);
            let pattern = usize::from(view.pattern[tile_on(node, step.from)]);
            let mut state = node.patterns[VIEW][pattern];
            state.covered ^= step.swapped;
            children.patterns[VIEW][child] = state;
            let regions = self.readers[pattern].regions::<CELLS>(state.covered);
            prefetch(regions);
            children.regions[child] = (regions, step.view_from);
        }
        for child in set_bits(children.unpruned & PASSING[VIEW]) {
            let (node, step) = locate(child);
            let passing = &view.passing[tile_on(node, step.from)];
            let passed = step.passed[..CELLS.isqrt() - 1].iter();
            let change =
                passed.fold(0, |sum, &cell| passing[tile_on(node, cell)].wrapping_add(sum));
            let order = &mut children.patterns[VIEW][child].order;
            *order = order.wrapping_add_signed(change.wrapping_mul(step.sign));
        }
        for child in set_bits(children.unpruned) {
            let state = children.patterns[VIEW][child];
            let (regions, gap) = children.regions[child];
            let reader = &self.readers[usize::from(state.pattern)];
            let (byte, bit) = reader.entry(regions.number(CELLS, gap.into()), state.order.into());
            prefetch(byte);
            children.entries[child] =
                PendingEntry { byte, bit, fallen: state.distance.wrapping_sub(1) >> 1 };
        }
    }

    /// Pushes the unpruned children of the group that starts at `first`.
    #[inline(never)]
    fn push(
        &self,
        stack: &mut Vec<SearchNode<CELLS, PATTERNS>>,
        first: usize,
        children: &ChildGroup,
    ) {
        let steps = &self.pdb_set.views[0].steps;
        let views = self.pdb_set.views.len();
        for child in set_bits(children.unpruned) {
            let (parent, direction) = (first + child / 4, child % 4);
            let SearchNode { gap, pruner_state, slack, .. } = stack[parent];
            let from = steps[usize::from(gap) % ARRAY_LEN][direction].from;
            let tile = stack[parent].tiles[usize::from(from) % CELLS];
            let pruner_state = self.pdb_set.pruner.next(pruner_state, direction);
            let index = stack.len();
            stack.push(stack[parent]);
            let node = &mut stack[index];
            // The constant range lets the compiler unroll this loop.
            for view in (0..2).filter(|&view| view < views) {
                let raised = (children.raised[view] >> child & 1) as u8;
                let mut state = children.patterns[view][child];
                state.distance = state.distance + 2 * raised - 1;
                node.patterns[view][usize::from(state.pattern)] = state;
                node.slack[view] = slack[view] - raised;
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

impl ChildGroup<'_> {
    const EMPTY: Self = Self {
        unpruned: 0,
        no_slack: [0; 2],
        raised: [0; 2],
        patterns: [[PatternState { covered: 0, order: 0, distance: 0, pattern: 0 }; CHILDREN]; 2],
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

impl<const CELLS: usize, const PATTERNS: usize> SearchTree for PdbTree<'_, CELLS, PATTERNS> {
    fn estimate(&self) -> u32 {
        self.estimates[0].max(self.estimates[1])
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        let slack = self.estimates.map(|estimate| ((visit.bound - estimate) / 2) as u8);
        let mut stack = Vec::with_capacity(16 * BATCH);
        stack.push(SearchNode { slack, ..self.root });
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
            } else {
                let end = level.end;
                let parents = level.start..end.min(level.start + BATCH);
                level.start = parents.end;
                stack.truncate(end);
                let moves = visit.prefix.get(depth).map_or(ALL_MOVES, |&only| 1 << only as u8);
                let nodes = self.expand(&mut stack, parents, moves, &mut child_groups);
                levels.push(end..stack.len());
                visit.counter.count(nodes.into())?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn path_to<const CELLS: usize, const PATTERNS: usize>(
    stack: &[SearchNode<CELLS, PATTERNS>],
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
