//! The way people solve: row by row, then the last two rows column by column.
//!
//! Advice depends on the position alone, so it stays valid whatever the player does. Each aim is
//! reached by a shortest route that does not move finished tiles, so following it cannot cycle.

mod course;
#[cfg(test)]
mod tests;

pub(crate) use course::LESSONS;

use super::{Board, Move};

/// Within this many cells of a corner, the two tiles of a pair can get in each other's way.
const CORNER_REACH: usize = 2;
/// A pair that can be home in this many moves goes straight there.
const SHORTCUT_MOVES: usize = 3;

/// What to do now, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub aim: String,
    /// How to go about it.
    pub how: String,
    /// The tile to watch, and the cell to bring it to.
    pub tile: u16,
    pub target: usize,
    /// The moves that bring it there. There is at least one.
    pub route: Vec<Move>,
    /// The tiles that the method has finished with, which the route leaves alone.
    pub finished: Vec<u16>,
}

/// Advice for a solvable board, unless it is solved.
pub(crate) fn advise(board: &Board) -> Option<Advice> {
    let size = board.size();
    let mut advisor = Advisor { board, open: vec![true; size.cells()] };
    let (right, upper) = (size.width - 1, size.height - 2);
    for y in 0..upper {
        let row = if y == 0 { "the top row".to_owned() } else { format!("row {}", y + 1) };
        for cell in size.cell(0, y)..size.cell(right - 1, y) {
            if !board.is_home(cell) {
                return advisor.advise_tile(cell);
            }
            advisor.open[cell] = false;
        }
        let corner = size.cell(right, y);
        let pair = Pair { inner: corner - 1, corner, wait: corner + size.width, side: "under" };
        if !advisor.lock_if_done(&pair) {
            return advisor.advise_pair(&pair, &row);
        }
    }
    for x in 0..right - 1 {
        let corner = size.cell(x, upper + 1);
        let pair = Pair { inner: corner - size.width, corner, wait: corner + 1, side: "beside" };
        if !advisor.lock_if_done(&pair) {
            return advisor.advise_pair(&pair, &format!("column {}", x + 1));
        }
    }
    advisor.advise_last_square(size.cell(right - 1, upper))
}

/// The moves that the method takes. On hundreds of tiles this takes a good part of a second.
pub(crate) fn method_length(board: &Board) -> u32 {
    method_moves(board, board.size().cells() - 1).len() as u32
}

/// The method's moves until the first `tiles` tiles are home.
pub(crate) fn method_moves(start: &Board, tiles: usize) -> Vec<Move> {
    let mut board = start.clone();
    let mut moves = Vec::new();
    let is_done = |board: &Board| board.has_first_tiles_home(tiles);
    while !is_done(&board)
        && let Some(advice) = advise(&board)
    {
        for direction in advice.route {
            if !is_done(&board) {
                board.slide(direction);
                moves.push(direction);
            }
        }
    }
    moves
}

/// Two cells that are filled at once: the end of a row, or a column of the last two rows.
struct Pair {
    inner: usize,
    corner: usize,
    /// The cell where the corner's tile waits.
    wait: usize,
    /// Where `wait` is from the corner, in words.
    side: &'static str,
}

struct Advisor<'a> {
    board: &'a Board,
    /// The cells that the gap may enter.
    open: Vec<bool>,
}

/// The cells of the gap and of one or two tiles. No aim depends on the other tiles.
#[derive(Clone, Copy)]
struct Tracked {
    gap: usize,
    tile: usize,
    other: Option<usize>,
}

struct Route {
    moves: Vec<Move>,
    end: Tracked,
}

impl Advisor<'_> {
    fn advice(&self, aim: String, how: String, tile: u16, target: usize, route: Route) -> Advice {
        let finished = (0..self.open.len()).filter(|&cell| !self.open[cell]).map(tile_for);
        Advice { aim, how, tile, target, route: route.moves, finished: finished.collect() }
    }

    fn advise_tile(&self, target: usize) -> Option<Advice> {
        let tile = tile_for(target);
        let route = self.route(self.track(tile), &self.open, |at| at.tile == target)?;
        let how = "Open the cell in front of it, then slide it in. Repeat.".into();
        Some(self.advice(format!("Bring {tile} home."), how, tile, target, route))
    }

    /// Locks a pair's cells if both hold their own tiles, and returns whether they do.
    fn lock_if_done(&mut self, pair: &Pair) -> bool {
        let is_done = self.board.is_home(pair.inner) && self.board.is_home(pair.corner);
        self.open[pair.inner] = !is_done;
        self.open[pair.corner] = !is_done;
        is_done
    }

    fn advise_pair(&self, pair: &Pair, place: &str) -> Option<Advice> {
        let &Pair { inner, corner, wait, side } = pair;
        let (first, second) = (tile_for(inner), tile_for(corner));
        let (start, second_at) = (self.track(first), self.track(second).tile);
        let advice = |how, tile, target, route| {
            let aim = if (start.tile, target) == (inner, corner) && tile == second {
                format!("Bring {second} home.")
            } else {
                format!("Finish {place} with {first} and {second}, as a pair.")
            };
            Some(self.advice(aim, how, tile, target, route))
        };
        let without = |cells: &[usize]| {
            let mut open = self.open.clone();
            for &cell in cells {
                open[cell] = false;
            }
            open
        };
        // The second tile cannot be brought out without moving the first from the corner.
        let is_trapped = |at: Tracked| {
            at.other == Some(inner) || (at.gap == inner && at.other == Some(inner + wait - corner))
        };

        if (start.tile, start.gap, second_at) == (inner, corner, wait) {
            let route = self.route(self.track(second), &self.open, |at| at.tile == corner)?;
            return advice(
                format!("{first} is home, and the gap is ready for {second}."),
                second,
                corner,
                route,
            );
        }
        if (start.tile, second_at) == (corner, wait) {
            let route = self.route(start, &without(&[wait]), |at| at.tile == inner)?;
            let how = format!(
                "They are ready. Take the gap to where {first} belongs, and slide both in."
            );
            return advice(how, first, inner, route);
        }
        // Only near the corner can the second tile get in the way, so only there is it tracked.
        let size = self.board.size();
        let is_near = |cell| {
            let ((x, y), (corner_x, corner_y)) = (size.xy(cell), size.xy(corner));
            self.open[cell]
                && x.abs_diff(corner_x) <= CORNER_REACH
                && y.abs_diff(corner_y) <= CORNER_REACH
        };
        let near: Vec<bool> = (0..size.cells()).map(is_near).collect();
        let both = Tracked { other: near[second_at].then_some(second_at), ..start };
        let is_done = |at: Tracked| at.tile == inner && at.other == Some(corner);
        if near[start.gap]
            && let Some(route) = self.route(both, &near, is_done)
            && route.moves.len() <= SHORTCUT_MOVES
        {
            let (tile, target) =
                if start.tile == inner { (second, corner) } else { (first, inner) };
            return advice("They are nearly home. Slide them in.".into(), tile, target, route);
        }
        if start.tile == corner && !is_trapped(Tracked { other: Some(second_at), ..start }) {
            let route =
                self.route(self.track(second), &without(&[corner]), |at| at.tile == wait)?;
            let how = format!("Leave {first} in the corner, and bring {second} {side} it.");
            return advice(how, second, wait, route);
        }

        let park = format!("First park {first} in the corner, where {second} belongs.");
        let untrap = format!(
            "{second} is in the way: it would be stuck where {first} belongs. Move it away first."
        );
        if !near[start.tile] || !near[start.gap] {
            let route = self.route(start, &self.open, |at| at.tile == corner && near[at.gap])?;
            return if start.tile == corner {
                advice(untrap, second, wait, route)
            } else {
                advice(park, first, corner, route)
            };
        }
        let route = self.route(both, &near, |at| at.tile == corner && !is_trapped(at))?;
        let alone = self.route(start, &near, |at| at.tile == corner);
        let is_direct = start.tile != corner
            && alone.is_some_and(|alone| alone.moves.len() == route.moves.len());
        match route.end.other.filter(|&clear| !is_direct && clear != second_at) {
            Some(clear) => advice(untrap, second, clear, route),
            None if start.tile == corner => advice(untrap, second, wait, route),
            None => advice(park, first, corner, route),
        }
    }

    fn advise_last_square(&self, target: usize) -> Option<Advice> {
        let last = self.open.len() - 1;
        let away =
            [target, target + 1, last - 1].into_iter().find(|&cell| !self.board.is_home(cell))?;
        let is_done = |at: Tracked| at.tile == target && at.gap == last;
        let route = self.route(self.track(tile_for(target)), &self.open, is_done)?;
        let tile = tile_for(away);
        let (aim, how) = if route.moves.len() == 1 {
            (format!("Slide {tile} home."), "It is the last tile.")
        } else {
            ("Bring the last tiles home.".into(), "Move the gap around the last four cells.")
        };
        Some(self.advice(aim, how.into(), tile, away, route))
    }

    fn track(&self, tile: u16) -> Tracked {
        Tracked { gap: self.board.gap(), tile: self.board.cell_of(tile), other: None }
    }

    /// A shortest route through `open` cells.
    fn route(
        &self,
        start: Tracked,
        open: &[bool],
        is_goal: impl Fn(Tracked) -> bool,
    ) -> Option<Route> {
        let (size, cells) = (self.board.size(), open.len());
        // A bit for each state. It grows on demand, since most routes track no second tile.
        let mut seen: Vec<u64> = Vec::new();
        // Each state reached, with the index of the one before it and the move between them.
        let mut reached: Vec<(Tracked, Option<(usize, Move)>)> = vec![(start, None)];
        let mut current = 0;
        while let Some(&(at, _)) = reached.get(current) {
            for direction in Move::ALL {
                let (dx, dy) = direction.step();
                let Some(gap) = size.offset(at.gap, -dx, -dy).filter(|&cell| open[cell]) else {
                    continue;
                };
                let shift = |cell| if cell == gap { at.gap } else { cell };
                let next = Tracked { gap, tile: shift(at.tile), other: at.other.map(shift) };
                let step = Some((current, direction));
                if is_goal(next) {
                    let steps = std::iter::successors(step, |&(index, _)| reached[index].1);
                    let mut moves: Vec<Move> = steps.map(|(_, direction)| direction).collect();
                    moves.reverse();
                    return Some(Route { moves, end: next });
                }
                let other =
                    next.other.map_or(0, |cell| open[..cell].iter().filter(|&&open| open).count());
                let index = (other * cells + next.tile) * cells + gap;
                seen.resize(seen.len().max(index / 64 + 1), 0);
                if seen[index / 64] >> (index % 64) & 1 == 0 {
                    seen[index / 64] |= 1 << (index % 64);
                    reached.push((next, step));
                }
            }
            current += 1;
        }
        None
    }
}

/// The tile that belongs on a cell.
fn tile_for(cell: usize) -> u16 {
    cell as u16 + 1
}
