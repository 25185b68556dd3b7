//! The fewest moves that bring a board's first few tiles home, wherever the others end.
//!
//! Every move counts, so additive tables do not apply. One breadth-first table gives the exact
//! distance for up to four tiles and the gap. For more tiles that is a lower bound, and a
//! depth-first search closes the difference.

use foldhash::HashMap;

use crate::Size;
use crate::search::Meter;
use crate::slide::{Board, Move};

const TABLE_TILES: usize = 4;
/// Enough for four tiles and the gap on 5×5.
const MAX_TABLE_BYTES: usize = 10_000_000;
/// A longer row leaves the table too weak a bound.
const MAX_ROW: usize = 5;
/// The learned bounds are forgotten at this many, which keeps them under 8 MB.
const MAX_LEARNED: usize = 400_000;
const UNSEEN: u8 = u8::MAX;

/// The cell of the gap, then those of tiles 1, 2 and so on. Places not in use hold [`UNUSED`].
type State = [u8; 8];
const UNUSED: u8 = u8::MAX;

pub(super) struct ExactSearch {
    size: Size,
    tiles: usize,
    /// For each cell of the gap, the moves and the cell that each takes it to.
    steps: Vec<Vec<(Move, u8)>>,
    /// Each cell's reflection from left to right.
    mirror: Vec<u8>,
    table: Vec<u8>,
    /// Lower bounds that failed searches have proven. They hold for any later search.
    learned: HashMap<State, u8>,
}

impl ExactSearch {
    /// Whether the first `tiles` tiles of a board of this size are within reach.
    pub fn can_solve(size: Size, tiles: usize) -> bool {
        let entries = size.cells().checked_pow(tiles.min(TABLE_TILES) as u32 + 1);
        (tiles <= MAX_ROW || size.cells() <= size_of::<State>())
            && size.cells() < usize::from(UNUSED)
            && entries.is_some_and(|entries| entries <= MAX_TABLE_BYTES)
    }

    pub fn new(size: Size, tiles: usize) -> Self {
        let steps = |gap| {
            let step = |direction: Move| {
                let (dx, dy) = direction.step();
                Some((direction, size.offset(gap, -dx, -dy)? as u8))
            };
            Move::ALL.into_iter().filter_map(step).collect()
        };
        let mirror = |cell| {
            let (x, y) = size.xy(cell);
            size.cell(size.width - 1 - x, y) as u8
        };
        let mut search = Self {
            size,
            tiles,
            steps: (0..size.cells()).map(steps).collect(),
            mirror: (0..size.cells()).map(mirror).collect(),
            table: Vec::new(),
            learned: HashMap::default(),
        };
        search.table = search.build_table();
        search
    }

    pub fn table_bytes(&self) -> usize {
        self.table.len()
    }

    fn table_tiles(&self) -> usize {
        self.tiles.min(TABLE_TILES)
    }

    /// The gap is the lowest digit, so that most moves stay within a cache line.
    fn index(&self, state: &State) -> usize {
        let cells = state[..=self.table_tiles()].iter().rev();
        cells.fold(0, |index, &cell| index * self.size.cells() + usize::from(cell))
    }

    fn build_table(&self) -> Vec<u8> {
        let tiles = self.table_tiles();
        let mut table = vec![UNSEEN; self.size.cells().pow(tiles as u32 + 1)];
        let goal = |gap: usize| {
            std::array::from_fn(|place| match place {
                0 => gap as u8,
                tile if tile <= tiles => tile as u8 - 1,
                _ => UNUSED,
            })
        };
        let mut frontier: Vec<State> = (tiles..self.size.cells()).map(goal).collect();
        for state in &frontier {
            table[self.index(state)] = 0;
        }
        let mut distance = 0;
        while !frontier.is_empty() {
            // The entries stay true lower bounds on a board so long that they would overflow.
            distance = (distance + 1).min(UNSEEN - 1);
            for state in std::mem::take(&mut frontier) {
                for &(_, cell) in &self.steps[usize::from(state[0])] {
                    let next = move_gap(state, cell);
                    let entry = &mut table[self.index(&next)];
                    if *entry == UNSEEN {
                        *entry = distance;
                        frontier.push(next);
                    }
                }
            }
        }
        table
    }

    fn lower_bound(&self, state: &State) -> u8 {
        let first_tiles = self.table[self.index(state)];
        if self.tiles != self.size.width || self.tiles <= TABLE_TILES {
            return first_tiles;
        }
        // In a mirror, the last tiles of the row are its first.
        let mut reflected = [self.mirror[usize::from(state[0])]; 8];
        for tile in 1..=TABLE_TILES {
            reflected[tile] = self.mirror[usize::from(state[self.tiles + 1 - tile])];
        }
        first_tiles.max(self.table[self.index(&reflected)])
    }

    /// A shortest way, unless the meter runs out. The board must be solvable.
    pub fn solve(&mut self, board: &Board, meter: &Meter) -> Option<Vec<Move>> {
        let start: State = std::array::from_fn(|tile| {
            if tile <= self.tiles { board.cell_of(tile as u16) as u8 } else { UNUSED }
        });
        let mut way = Vec::new();
        for limit in self.lower_bound(&start)..UNSEEN {
            if !meter.spend(1) {
                break;
            }
            if self.reaches_goal(start, limit, &mut way) {
                way.reverse();
                return Some(way);
            }
        }
        None
    }

    /// Whether `limit` moves are enough. If so they are added to `way`, last first.
    fn reaches_goal(&mut self, state: State, limit: u8, way: &mut Vec<Move>) -> bool {
        if self.lower_bound(&state) > limit
            || self.learned.get(&state).is_some_and(|&bound| bound > limit)
        {
            return false;
        }
        if limit == 0 {
            return (1..=self.tiles).all(|tile| usize::from(state[tile]) == tile - 1);
        }
        for index in 0..self.steps[usize::from(state[0])].len() {
            let (direction, cell) = self.steps[usize::from(state[0])][index];
            if self.reaches_goal(move_gap(state, cell), limit - 1, way) {
                way.push(direction);
                return true;
            }
        }
        if self.learned.len() >= MAX_LEARNED {
            self.learned.clear();
        }
        self.learned.insert(state, limit + 1);
        false
    }
}

fn move_gap(state: State, to: u8) -> State {
    let mut next = state.map(|cell| if cell == to { state[0] } else { cell });
    next[0] = to;
    next
}
