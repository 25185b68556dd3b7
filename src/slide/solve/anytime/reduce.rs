//! Reduction: solving one row or column at a time. Its solutions are long, but it is fast and never
//! fails.

use std::collections::VecDeque;

use crate::slide::{Board, Move};

/// A solution of a solvable board.
pub fn reduce(board: &Board) -> Vec<Move> {
    let mut reducer = Reducer::new(board);
    while reducer.solve_line() {}
    reducer.solve_last_square();
    reducer.moves
}

/// Moves that solve the shorter of the first row and the first column, or all of a 2×2 board.
pub fn solve_line(board: &Board) -> Vec<Move> {
    let mut reducer = Reducer::new(board);
    if !reducer.solve_line() {
        reducer.solve_last_square();
    }
    reducer.moves
}

/// Adds a move to a sequence, or takes back the last one if this undoes it.
pub fn push_move(moves: &mut Vec<Move>, direction: Move) {
    if moves.pop_if(|last| *last == direction.opposite()).is_none() {
        moves.push(direction);
    }
}

/// Column and row, or row and column while a column is being solved: one routine does both.
type Point = (i32, i32);

const STEPS: [Point; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The cells around a tile, clockwise from the one above it. Every second one is in [`STEPS`].
const RING: [Point; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The indices in [`RING`] of a tile's four sides.
const ABOVE: usize = 0;
const RIGHT: usize = 2;
const BELOW: usize = 4;
const LEFT: usize = 6;

/// What a step round the ring adds to an index, modulo its length.
const CLOCKWISE: usize = 1;
const ANTICLOCKWISE: usize = RING.len() - 1;

/// The last two tiles of a row are placed by a search in a window of this size.
const WINDOW_WIDTH: i32 = 3;
const WINDOW_HEIGHT: i32 = 4;
const WINDOW_CELLS: i32 = WINDOW_WIDTH * WINDOW_HEIGHT;

/// The solvable positions of 2×2 cells, which form one cycle.
const SQUARE_POSITIONS: i32 = 12;

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

fn sub(a: Point, b: Point) -> Point {
    (a.0 - b.0, a.1 - b.1)
}

struct Reducer {
    tiles: Vec<u16>,
    /// The cell of each tile.
    cells: Vec<u16>,
    moves: Vec<Move>,
    gap: Point,
    /// The first cell that is not yet solved. Its row is the one being solved.
    next: Point,
    /// The first column that is not yet solved.
    left: i32,
    /// One past the last column and row.
    end: Point,
    /// What a step along each axis adds to a cell's number.
    strides: Point,
}

impl Reducer {
    fn new(board: &Board) -> Self {
        let size = board.size();
        let mut cells = vec![0; size.cells()];
        for (cell, &tile) in board.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u16;
        }
        let (x, y) = size.xy(board.gap());
        Self {
            tiles: board.tiles().to_vec(),
            cells,
            moves: Vec::new(),
            gap: (x as i32, y as i32),
            next: (0, 0),
            left: 0,
            end: (size.width as i32, size.height as i32),
            strides: (1, size.width as i32),
        }
    }

    /// Solves the shorter of the first row and first column. Returns false if only 2×2 cells are
    /// left.
    fn solve_line(&mut self) -> bool {
        let (width, height) = sub(self.end, self.next);
        if width.max(height) == 2 {
            return false;
        }
        if width > height {
            for point in [&mut self.gap, &mut self.next, &mut self.end, &mut self.strides] {
                *point = (point.1, point.0);
            }
            self.left = self.next.0;
        }
        while self.next.0 < self.end.0 - 2 {
            self.place_next();
        }
        self.place_last_two();
        self.next = (self.left, self.next.1 + 1);
        true
    }

    fn place_next(&mut self) {
        let home = self.next;
        self.move_tile(self.tile_for(home), home, |at| at == home);
        self.next.0 += 1;
    }

    /// The last two tiles of a row must go in together. Once both are near, a search finds how.
    fn place_last_two(&mut self) {
        let homes = [self.next, add(self.next, (1, 0))];
        let [first, second] = homes.map(|home| self.tile_for(home));
        if [first, second].map(|tile| self.locate(tile)) == homes {
            return;
        }
        let (x, y) = self.next;
        let is_near = |at: Point| at.0 >= x && at.1 <= y + 2;
        self.place_next();
        self.move_tile(second, (x, y + 2), is_near);
        self.next = homes[0];
        // One cell wider than the tiles' corner, so that the gap gets in without moving them.
        let in_window = |at: Point| at.0 >= x - 1 && at.1 < y + WINDOW_HEIGHT;
        while !in_window(self.gap) {
            self.step_towards((x, y + 1));
        }

        // A state is the gap and the two tiles.
        let index = |state: [Point; 3]| {
            let cell = |at: Point| (at.1 - y) * WINDOW_WIDTH + at.0 - (x - 1);
            state.into_iter().fold(0, |index, at| index * WINDOW_CELLS + cell(at)) as usize
        };
        let start = [self.gap, self.locate(first), self.locate(second)];
        // Searching from the goals leaves, in each state, the step that leads towards them.
        let mut next_step = [None; WINDOW_CELLS.pow(3) as usize];
        let mut queue = VecDeque::from(homes.map(|home| [add(home, (0, 1)), homes[0], homes[1]]));
        while next_step[index(start)].is_none() {
            let state = queue.pop_front().expect("two tiles can go anywhere in 2×3 cells");
            for step in STEPS {
                let gap = sub(state[0], step);
                let shift = |at| if at == gap { state[0] } else { at };
                let before = [gap, shift(state[1]), shift(state[2])];
                if in_window(gap) && self.is_free(gap) && next_step[index(before)].is_none() {
                    next_step[index(before)] = Some(step);
                    queue.push_back(before);
                }
            }
        }
        loop {
            let state = [self.gap, self.locate(first), self.locate(second)];
            match next_step[index(state)] {
                Some(step) if state[1..] != homes => self.step(step),
                _ => return,
            }
        }
    }

    /// Solves the last 2×2 cells, by going round their cycle of positions the shorter way.
    fn solve_last_square(&mut self) {
        let (first, last) = (self.next, add(self.next, (1, 1)));
        // Try half the cycle one way. If that fails, go back, which cancels those moves, and on
        // through the other half.
        for (steps, phase) in [(SQUARE_POSITIONS / 2, 0), (SQUARE_POSITIONS, 1)] {
            for count in 0..steps {
                if self.gap == last && self.locate(self.tile_for(first)) == first {
                    return;
                }
                let (x, y) = sub(self.gap, first);
                self.step(if count % 2 == phase { (1 - 2 * x, 0) } else { (0, 1 - 2 * y) });
            }
        }
    }

    /// Moves a tile towards `target` until it has `arrived`.
    fn move_tile(&mut self, tile: u16, target: Point, arrived: impl Fn(Point) -> bool) {
        let mut at = self.locate(tile);
        while !arrived(at) {
            let mut slot = loop {
                match RING.iter().position(|&offset| add(at, offset) == self.gap) {
                    Some(slot) => break slot,
                    None => self.step_towards(at),
                }
            };
            let (dx, dy) = sub(target, at);
            let horizontal = (dx != 0).then_some(if dx > 0 { RIGHT } else { LEFT });
            let vertical = (dy != 0).then_some(if dy > 0 { BELOW } else { ABOVE });
            // Taking the nearer side makes the tile zigzag, at three moves a step and not five.
            let mut best = None;
            for side in [horizontal, vertical].into_iter().flatten() {
                let clockwise = (side + RING.len() - slot) % RING.len();
                for (length, turn) in
                    [(clockwise, CLOCKWISE), (RING.len() - clockwise, ANTICLOCKWISE)]
                {
                    let is_open = |n| self.is_free(add(at, RING[(slot + n * turn) % RING.len()]));
                    if best.is_none_or(|(shortest, _)| length < shortest)
                        && (1..=length).all(is_open)
                    {
                        best = Some((length, turn));
                    }
                }
            }
            let (length, turn) =
                best.expect("with three rows left, there is a way round every tile");
            for _ in 0..length {
                slot = (slot + turn) % RING.len();
                self.step(sub(add(at, RING[slot]), self.gap));
            }
            let ahead = self.gap;
            self.step(sub(at, ahead));
            at = ahead;
        }
    }

    /// Moves the gap one cell nearer to `target`. Only the start of one row is blocked, so one of
    /// the two direct steps is always open.
    fn step_towards(&mut self, target: Point) {
        let (dx, dy) = sub(target, self.gap);
        let (horizontal, vertical) = ((dx.signum(), 0), (0, dy.signum()));
        let (first, second) =
            if dx.abs() > dy.abs() { (horizontal, vertical) } else { (vertical, horizontal) };
        self.step(if self.is_free(add(self.gap, first)) { first } else { second });
    }

    /// Moves the gap by one cell.
    fn step(&mut self, step: Point) {
        let to = add(self.gap, step);
        let (gap, source) = (self.cell(self.gap), self.cell(to));
        let tile = self.tiles[source];
        self.tiles[gap] = tile;
        self.cells[usize::from(tile)] = gap as u16;
        self.gap = to;
        let direction = match source as isize - gap as isize {
            1 => Move::Left,
            -1 => Move::Right,
            2.. => Move::Up,
            _ => Move::Down,
        };
        push_move(&mut self.moves, direction);
    }

    /// Whether a point is on the board and not yet solved.
    fn is_free(&self, (x, y): Point) -> bool {
        (self.left..self.end.0).contains(&x)
            && y < self.end.1
            && (y, x) >= (self.next.1, self.next.0)
    }

    fn cell(&self, (x, y): Point) -> usize {
        (x * self.strides.0 + y * self.strides.1) as usize
    }

    /// The tile that belongs on `home`.
    fn tile_for(&self, home: Point) -> u16 {
        self.cell(home) as u16 + 1
    }

    fn locate(&self, tile: u16) -> Point {
        let cell = i32::from(self.cells[usize::from(tile)]);
        (cell / self.strides.0 % self.end.0, cell / self.strides.1 % self.end.1)
    }
}
