//! Solving one row or column at a time: long, but quick and certain.

use std::collections::VecDeque;

use crate::slide::{Board, Move};

/// A solution of a solvable board.
pub fn reduce(board: &Board) -> Vec<Move> {
    let mut reducer = Reducer::new(board);
    while reducer.peel() {}
    reducer.turn_last_square();
    reducer.moves
}

/// Moves that solve the shorter of the first row and the first column, or all of a 2×2 board.
pub fn peel(board: &Board) -> Vec<Move> {
    let mut reducer = Reducer::new(board);
    if !reducer.peel() {
        reducer.turn_last_square();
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
    /// The first cell that is not yet settled. Its row is the one being solved.
    next: Point,
    /// The first column that is not yet settled.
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

    /// Settles the shorter of the first row and first column, unless only 2×2 cells are left.
    fn peel(&mut self) -> bool {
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
            self.settle_next();
        }
        self.settle_last_two();
        self.next = (self.left, self.next.1 + 1);
        true
    }

    fn settle_next(&mut self) {
        let home = self.next;
        self.carry(self.owner(home), home, |at| at == home);
        self.next.0 += 1;
    }

    /// The last two tiles of a row must go in together. Once both are near, a search finds how.
    fn settle_last_two(&mut self) {
        let homes = [self.next, add(self.next, (1, 0))];
        let [first, second] = homes.map(|home| self.owner(home));
        if [first, second].map(|tile| self.place(tile)) == homes {
            return;
        }
        let (x, y) = self.next;
        let is_near = |at: Point| at.0 >= x && at.1 <= y + 2;
        self.settle_next();
        self.carry(second, (x, y + 2), is_near);
        self.next = homes[0];
        // One cell wider than the tiles' corner, so that the gap gets in without moving them.
        let in_window = |at: Point| at.0 >= x - 1 && at.1 <= y + 3;
        while !in_window(self.gap) {
            self.step_towards((x, y + 1));
        }

        let index = |state: [Point; 3]| {
            state.iter().fold(0, |index, at| index * 12 + (at.1 - y) * 3 + at.0 - x + 1) as usize
        };
        let start = [self.gap, self.place(first), self.place(second)];
        // Searching from the goals leaves, in each state, the step that leads towards them.
        let mut onward = [None; 12 * 12 * 12];
        let mut queue = VecDeque::from(homes.map(|home| [add(home, (0, 1)), homes[0], homes[1]]));
        while onward[index(start)].is_none() {
            let state = queue.pop_front().expect("two tiles can go anywhere in 2×3 cells");
            for step in STEPS {
                let gap = sub(state[0], step);
                let shift = |at| if at == gap { state[0] } else { at };
                let before = [gap, shift(state[1]), shift(state[2])];
                if in_window(gap) && self.is_free(gap) && onward[index(before)].is_none() {
                    onward[index(before)] = Some(step);
                    queue.push_back(before);
                }
            }
        }
        loop {
            let state = [self.gap, self.place(first), self.place(second)];
            match onward[index(state)] {
                Some(step) if state[1..] != homes => self.step(step),
                _ => return,
            }
        }
    }

    /// The twelve positions of the last 2×2 cells form one cycle. Goes round it the shorter way.
    fn turn_last_square(&mut self) {
        let (first, last) = (self.next, add(self.next, (1, 1)));
        // Half a turn one way. Failing that, back again, which cancels out, and on the other way.
        for (steps, phase) in [(6, 0), (12, 1)] {
            for count in 0..steps {
                if self.gap == last && self.place(self.owner(first)) == first {
                    return;
                }
                let (x, y) = sub(self.gap, first);
                self.step(if count % 2 == phase { (1 - 2 * x, 0) } else { (0, 1 - 2 * y) });
            }
        }
    }

    /// Moves a tile towards `target` until it has `arrived`.
    fn carry(&mut self, tile: u16, target: Point, arrived: impl Fn(Point) -> bool) {
        let mut at = self.place(tile);
        while !arrived(at) {
            let mut slot = loop {
                match RING.iter().position(|&offset| add(at, offset) == self.gap) {
                    Some(slot) => break slot,
                    None => self.step_towards(at),
                }
            };
            let (dx, dy) = sub(target, at);
            let sideways = (dx != 0).then_some(if dx > 0 { 2 } else { 6 });
            let upright = (dy != 0).then_some(if dy > 0 { 4 } else { 0 });
            // Taking the nearer side makes the tile zigzag, at three moves a step and not five.
            let mut best = (usize::MAX, 0);
            for side in [sideways, upright].into_iter().flatten() {
                let clockwise = (side + 8 - slot) % 8;
                for (length, turn) in [(clockwise, 1), (8 - clockwise, 7)] {
                    let is_open = |n| self.is_free(add(at, RING[(slot + n * turn) % 8]));
                    if length < best.0 && (1..=length).all(is_open) {
                        best = (length, turn);
                    }
                }
            }
            let (length, turn) = best;
            assert!(turn != 0, "with three rows left, there is a way round every tile");
            for _ in 0..length {
                slot = (slot + turn) % 8;
                self.step(sub(add(at, RING[slot]), self.gap));
            }
            let ahead = self.gap;
            self.step(sub(at, ahead));
            at = ahead;
        }
    }

    /// Only the start of one row is in the way, so one of the two direct steps is always open.
    fn step_towards(&mut self, target: Point) {
        let (dx, dy) = sub(target, self.gap);
        let (sideways, upright) = ((dx.signum(), 0), (0, dy.signum()));
        let (first, second) =
            if dx.abs() > dy.abs() { (sideways, upright) } else { (upright, sideways) };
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

    fn is_free(&self, (x, y): Point) -> bool {
        (self.left..self.end.0).contains(&x)
            && y < self.end.1
            && (y, x) >= (self.next.1, self.next.0)
    }

    fn cell(&self, (x, y): Point) -> usize {
        (x * self.strides.0 + y * self.strides.1) as usize
    }

    fn owner(&self, home: Point) -> u16 {
        self.cell(home) as u16 + 1
    }

    fn place(&self, tile: u16) -> Point {
        let cell = i32::from(self.cells[usize::from(tile)]);
        (cell / self.strides.0 % self.end.0, cell / self.strides.1 % self.end.1)
    }
}
