//! The search tree that tables prune.
//!
//! A look-up is nearly always a cache miss. So the search goes depth first by batches: it works
//! out where the entries of a whole batch of children lie, asks for them all, and only then reads
//! them. What it reads goes into sets of bits, so that no branch depends on it. Each pass is kept
//! out of line, where its loops have the registers to themselves.

use std::ops::{ControlFlow, Range};

use super::iteration::{Tree, Visit};
use super::memory::prefetch;
use super::pattern::{Reader, Regions, members};
use super::pruner::State;
use super::tier::Tier;
use super::view::{Part, SLOTS, View};
use crate::slide::{Board, Move};

/// Some of the children of a group of nodes: four bits for each node, one for each move.
type Children = u64;
const GROUP: usize = Children::BITS as usize / 4;

/// For each view, the children whose tile passes others: up and down, or in the mirror left and right.
const PASSING: [Children; 2] = [0x3333_3333_3333_3333, 0xcccc_cccc_cccc_cccc];

/// The groups, and the nodes, that are expanded together.
const GROUPS: usize = 4;
const BATCH: usize = GROUPS * GROUP;

/// The tree of a board that has at most `CELLS` cells, a power of two, and `PARTS` patterns.
pub struct Guided<'a, const CELLS: usize, const PARTS: usize> {
    tier: &'a Tier,
    readers: [Reader<'a>; PARTS],
    root: Node<CELLS, PARTS>,
    /// Each view's estimate for the root.
    estimates: [u32; 2],
}

#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const PARTS: usize> {
    tiles: [u8; CELLS],
    parts: [[Part; PARTS]; 2],
    /// For each view, how many more moves may raise its estimate before the bound is passed.
    slack: [u8; 2],
    gap: u8,
    /// The last move, as its place in [`Move::ALL`], and the parent's place on the stack.
    direction: u8,
    parent: u16,
    state: State,
}

/// What is known so far of one group's children. Each array has a place for each view.
#[derive(Clone, Copy)]
struct Brood<'a> {
    /// Those that have not been cut off.
    alive: Children,
    /// Those whose parents have no slack.
    tight: [Children; 2],
    /// Those whose moves raise the estimate.
    raised: [Children; 2],
    /// The part that each move changes.
    parts: [[Part; 4 * GROUP]; 2],
    /// The regions that each move leaves, and the gap's cell among them.
    regions: [(&'a Regions, u8); 4 * GROUP],
    probes: [Probe<'a>; 4 * GROUP],
}

/// An entry that is being fetched.
#[derive(Clone, Copy)]
struct Probe<'a> {
    byte: &'a u8,
    bit: u8,
    /// The bit's value if the distance has fallen.
    fallen: u8,
}

impl<'a, const CELLS: usize, const PARTS: usize> Guided<'a, CELLS, PARTS> {
    pub fn new(tier: &'a Tier, board: &Board) -> Self {
        let mut parts = [[Part::default(); PARTS]; 2];
        for (parts, view) in parts.iter_mut().zip(&tier.views) {
            view.parts(&tier.tables, board)
                .for_each(|part| parts[usize::from(part.pattern)] = part);
        }
        let root = Node {
            tiles: std::array::from_fn(|cell| board.tiles().get(cell).map_or(0, |&t| t as u8)),
            parts,
            slack: [0; 2],
            gap: board.gap() as u8,
            direction: 0,
            parent: 0,
            state: board.gap() as State,
        };
        let estimates = parts.map(|parts| parts.iter().map(|part| u32::from(part.distance)).sum());
        let readers = std::array::from_fn(|index| tier.tables[index % tier.tables.len()].reader());
        Self { tier, readers, root, estimates }
    }

    /// Pushes the children of `parents` that stay within the bound, in order, and returns how many
    /// were looked at. `moves` has a bit for each move that may be tried.
    fn expand(
        &self,
        stack: &mut Vec<Node<CELLS, PARTS>>,
        parents: Range<usize>,
        moves: u8,
        broods: &mut [Brood<'a>; GROUPS],
    ) -> u32 {
        let broods = &mut broods[..parents.len().div_ceil(GROUP)];
        let groups = || stack[parents.clone()].chunks(GROUP);
        let mut looked_at = 0;
        for (group, brood) in groups().zip(&mut *broods) {
            let (mut alive, mut tight) = (0, [0; 2]);
            for node in group.iter().rev() {
                alive = alive << 4 | Children::from(self.tier.pruner.allowed(node.state) & moves);
                tight = [0, 1].map(|side| tight[side] << 4 | Children::from(node.slack[side] == 0));
            }
            (brood.alive, brood.tight) = (alive, tight.map(|firsts| firsts * 0b1111));
            looked_at += alive.count_ones();
            self.ask::<0>(&self.tier.views[0], group, brood);
        }
        // The mirror is asked only about those that are left.
        if let Some(mirror) = self.tier.views.get(1) {
            for (group, brood) in groups().zip(&mut *broods) {
                brood.read(0);
                self.ask::<1>(mirror, group, brood);
            }
        }
        for (first, brood) in parents.step_by(GROUP).zip(broods) {
            brood.read(self.tier.views.len() - 1);
            self.push(stack, first, brood);
        }
        looked_at
    }

    /// Works out each living child's entry in one view, and starts to fetch it.
    #[inline(never)]
    fn ask<const SIDE: usize>(
        &self,
        view: &View,
        group: &[Node<CELLS, PARTS>],
        brood: &mut Brood<'a>,
    ) {
        // Short loops let the processor overlap more children than one long loop would.
        let locate = |child: usize| {
            let node = &group[child / 4];
            (node, &view.steps[usize::from(node.gap) % SLOTS][child % 4])
        };
        let tile_on = |node: &Node<CELLS, PARTS>, cell: u8| {
            usize::from(node.tiles[usize::from(cell) % CELLS]) % SLOTS
        };
        for child in members(brood.alive) {
            let (node, step) = locate(child);
            let pattern = usize::from(view.pattern[tile_on(node, step.from)]);
            let mut part = node.parts[SIDE][pattern];
            part.covered ^= step.swapped;
            brood.parts[SIDE][child] = part;
            let regions = self.readers[pattern].regions::<CELLS>(part.covered);
            prefetch(regions);
            brood.regions[child] = (regions, step.seen_from);
        }
        for child in members(brood.alive & PASSING[SIDE]) {
            let (node, step) = locate(child);
            let passing = &view.passing[tile_on(node, step.from)];
            let passed = step.passed[..CELLS.isqrt() - 1].iter();
            let change =
                passed.fold(0, |sum, &cell| passing[tile_on(node, cell)].wrapping_add(sum));
            let order = &mut brood.parts[SIDE][child].order;
            *order = order.wrapping_add_signed(change.wrapping_mul(step.sign));
        }
        for child in members(brood.alive) {
            let (part, (regions, gap)) = (brood.parts[SIDE][child], brood.regions[child]);
            let reader = &self.readers[usize::from(part.pattern)];
            let (byte, bit) = reader.entry(regions.number(CELLS, gap.into()), part.order.into());
            prefetch(byte);
            brood.probes[child] = Probe { byte, bit, fallen: part.distance.wrapping_sub(1) >> 1 };
        }
    }

    /// Pushes the living children of the group that starts at `first`.
    #[inline(never)]
    fn push(&self, stack: &mut Vec<Node<CELLS, PARTS>>, first: usize, brood: &Brood) {
        let (steps, sides) = (&self.tier.views[0].steps, self.tier.views.len());
        for child in members(brood.alive) {
            let (parent, direction) = (first + child / 4, child % 4);
            let Node { gap, state, slack, .. } = stack[parent];
            let from = steps[usize::from(gap) % SLOTS][direction].from;
            let tile = stack[parent].tiles[usize::from(from) % CELLS];
            let state = self.tier.pruner.next(state, direction);
            let index = stack.len();
            stack.push(stack[parent]);
            let node = &mut stack[index];
            for side in (0..2).filter(|&side| side < sides) {
                let raised = (brood.raised[side] >> child & 1) as u8;
                let mut part = brood.parts[side][child];
                part.distance = part.distance + 2 * raised - 1;
                node.parts[side][usize::from(part.pattern)] = part;
                node.slack[side] = slack[side] - raised;
            }
            node.tiles[usize::from(gap) % CELLS] = tile;
            node.tiles[usize::from(from) % CELLS] = 0;
            (node.gap, node.state) = (from, state);
            (node.direction, node.parent) = (direction as u8, parent as u16);
        }
    }
}

impl Brood<'_> {
    const EMPTY: Self = Self {
        alive: 0,
        tight: [0; 2],
        raised: [0; 2],
        parts: [[Part { covered: 0, order: 0, distance: 0, pattern: 0 }; 4 * GROUP]; 2],
        regions: [(&Regions::NONE, 0); 4 * GROUP],
        probes: [Probe { byte: &0, bit: 0, fallen: 0 }; 4 * GROUP],
    };

    /// Reads the entries that were asked for, and cuts off the children that pass the bound.
    #[inline(never)]
    fn read(&mut self, side: usize) {
        let raised = members(self.alive).map(|child| {
            let Probe { byte, bit, fallen } = self.probes[child];
            Children::from((byte >> bit ^ fallen) & 1) << child
        });
        self.raised[side] = raised.sum();
        self.alive &= !(self.raised[side] & self.tight[side]);
    }
}

impl<const CELLS: usize, const PARTS: usize> Tree for Guided<'_, CELLS, PARTS> {
    fn estimate(&self) -> u32 {
        self.estimates[0].max(self.estimates[1])
    }

    fn visit(&self, visit: Visit) -> ControlFlow<()> {
        let slack = self.estimates.map(|estimate| ((visit.bound - estimate) / 2) as u8);
        let mut stack = Vec::with_capacity(16 * BATCH);
        stack.push(Node { slack, ..self.root });
        let mut broods = [Brood::EMPTY; GROUPS];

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
                let moves = visit.prefix.get(depth).map_or(0b1111, |&only| 1 << only as u8);
                let nodes = self.expand(&mut stack, parents, moves, &mut broods);
                levels.push(end..stack.len());
                visit.pace.count(nodes.into())?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn path_to<const C: usize, const P: usize>(stack: &[Node<C, P>], mut index: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    while index != 0 {
        moves.push(Move::ALL[usize::from(stack[index].direction)]);
        index = stack[index].parent.into();
    }
    moves.reverse();
    moves
}
