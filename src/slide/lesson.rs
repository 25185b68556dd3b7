//! The way people solve: row by row, then the last two rows column by column.
//!
//! Advice depends on the position alone, so it stays valid whatever the player does. Each aim is
//! reached by a shortest route that does not move finished tiles, so following it cannot cycle.

use std::collections::VecDeque;

use super::{Board, Move};

/// Within this many cells of a corner, the two tiles of a pair can get in each other's way.
const CORNER_REACH: usize = 2;

/// What to do now, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub aim: String,
    /// How to go about it.
    pub how: String,
    /// The tile to watch, and the cell to bring it to.
    pub tile: u16,
    pub target: usize,
    pub next: Move,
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
                return advisor.advise_tile(cell, &row);
            }
            advisor.open[cell] = false;
        }
        let corner = size.cell(right, y);
        let pair = Pair { inner: corner - 1, corner, wait: corner + size.width, side: "under" };
        if !advisor.lock_if_done(&pair) {
            return advisor.advise_pair(&pair, &format!("into {row} together"));
        }
    }
    for x in 0..right - 1 {
        let corner = size.cell(x, upper + 1);
        let pair = Pair { inner: corner - size.width, corner, wait: corner + 1, side: "right of" };
        if !advisor.lock_if_done(&pair) {
            return advisor
                .advise_pair(&pair, "in together: the last two rows go column by column");
        }
    }
    advisor.advise_last_square(size.cell(right - 1, upper))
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
    next: Move,
    length: usize,
    end: Tracked,
}

impl Advisor<'_> {
    fn advise_tile(&self, target: usize, row: &str) -> Option<Advice> {
        let tile = tile_for(target);
        let Route { next, .. } =
            self.route(self.track(tile), &self.open, |at| at.tile == target)?;
        let how = format!(
            "Walk the gap to the side that {tile} must go, and slide {tile} in. Circle round and repeat, leaving finished tiles be."
        );
        Some(Advice {
            aim: format!("Bring {tile} to its place in {row}."),
            how,
            tile,
            target,
            next,
        })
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
        let advice = |how, tile, target, Route { next, .. }| {
            Some(Advice {
                aim: format!("Bring {first} and {second} {place}."),
                how,
                tile,
                target,
                next,
            })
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
            return advice(format!("Now {second} follows it in."), second, corner, route);
        }
        if (start.tile, second_at) == (corner, wait) {
            let route = self.route(start, &without(&[wait]), |at| at.tile == inner)?;
            let how = format!(
                "They are lined up. Walk the gap to {first}'s own place, then slide {first} and {second} in."
            );
            return advice(how, first, inner, route);
        }
        if start.tile == corner && !is_trapped(Tracked { other: Some(second_at), ..start }) {
            let route =
                self.route(self.track(second), &without(&[corner]), |at| at.tile == wait)?;
            let how = format!("Leave {first} in the corner, and bring {second} {side} it.");
            return advice(how, second, wait, route);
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
        let park = format!(
            "They cannot go in one by one. First park {first} in the corner, on {second}'s place."
        );
        let untrap = format!(
            "{second} would be trapped beside the corner, so {first} must wait. Turn both round the corner until {second} is clear, then park {first}."
        );
        if !near[start.tile] || !near[start.gap] {
            let route = self.route(start, &self.open, |at| at.tile == corner && near[at.gap])?;
            return if start.tile == corner {
                advice(untrap, second, wait, route)
            } else {
                advice(park, first, corner, route)
            };
        }
        let both = Tracked { other: near[second_at].then_some(second_at), ..start };
        let route = self.route(both, &near, |at| at.tile == corner && !is_trapped(at))?;
        let alone = self.route(start, &near, |at| at.tile == corner);
        let is_direct =
            start.tile != corner && alone.is_some_and(|alone| alone.length == route.length);
        match route.end.other.filter(|&clear| !is_direct && clear != second_at) {
            Some(clear) => advice(untrap, second, clear, route),
            None if start.tile == corner => advice(untrap, second, wait, route),
            None => advice(park, first, corner, route),
        }
    }

    fn advise_last_square(&self, target: usize) -> Option<Advice> {
        let (tile, last) = (tile_for(target), self.open.len() - 1);
        if self.board.is_solved() {
            return None;
        }
        let Route { next, .. } =
            self.route(self.track(tile), &self.open, |at| at.tile == target && at.gap == last)?;
        let how = "Circle the gap round the last square, and they fall into place.".into();
        Some(Advice { aim: "Turn the last three tiles home.".into(), how, tile, target, next })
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
        let mut queue = VecDeque::from([(start, None, 0)]);
        while let Some((at, first, length)) = queue.pop_front() {
            for direction in Move::ALL {
                let (dx, dy) = direction.step();
                let Some(gap) = size.offset(at.gap, -dx, -dy).filter(|&cell| open[cell]) else {
                    continue;
                };
                let shift = |cell| if cell == gap { at.gap } else { cell };
                let next = Tracked { gap, tile: shift(at.tile), other: at.other.map(shift) };
                let first = first.unwrap_or(direction);
                if is_goal(next) {
                    return Some(Route { next: first, length: length + 1, end: next });
                }
                let other =
                    next.other.map_or(0, |cell| open[..cell].iter().filter(|&&open| open).count());
                let index = (other * cells + next.tile) * cells + gap;
                seen.resize(seen.len().max(index / 64 + 1), 0);
                if seen[index / 64] >> (index % 64) & 1 == 0 {
                    seen[index / 64] |= 1 << (index % 64);
                    queue.push_back((next, Some(first), length + 1));
                }
            }
        }
        None
    }
}

/// The tile that belongs on a cell.
fn tile_for(cell: usize) -> u16 {
    cell as u16 + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::rng::Rng;
    use crate::slide::scramble;
    use crate::testing::distances_from;

    /// Follows the advice to the end, straying at random during the first `strays` moves.
    fn follow(mut board: Board, strays: usize, rng: &mut Rng) {
        let start = board.clone();
        for turn in 0..strays + 40 * board.size().cells() {
            let Some(advice) = advise(&board) else { break };
            assert!(board.slide(advice.next).is_some());
            while turn < strays && rng.below(4) == 0 {
                board.slide(Move::ALL[rng.below(4)]);
            }
        }
        assert!(board.is_solved(), "{start} got to {board}");
    }

    #[test]
    fn advice_solves_every_shape_even_after_random_moves() {
        let mut rng = Rng::new(1);
        for (width, height) in (2..=8).flat_map(|width| (2..=8).map(move |height| (width, height)))
        {
            for strays in [0, 50, 500] {
                follow(
                    scramble(Size::new(width, height), rng.next_u64()).unwrap(),
                    strays,
                    &mut rng,
                );
            }
        }
    }

    #[test]
    fn advice_solves_every_position_of_the_smallest_shapes() {
        for size in [Size::new(2, 2), Size::new(2, 3), Size::new(3, 2)] {
            for board in distances_from(&Board::goal(size).unwrap(), 99).into_keys() {
                follow(board, 0, &mut Rng::new(0));
            }
        }
    }

    #[test]
    fn the_end_of_a_row_is_taught_as_a_pair() {
        let advice = |board: &str| advise(&board.parse().unwrap()).unwrap();
        let lined_up = advice("1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12");
        assert_eq!(lined_up.aim, "Bring 3 and 4 into the top row together.");
        assert_eq!((lined_up.tile, lined_up.target, lined_up.next), (3, 2, Move::Left));
        assert!(
            advice("1 2 4 3/5 6 7 8/9 10 11 12/13 15 14 0").how.starts_with("4 would be trapped")
        );
    }
}
