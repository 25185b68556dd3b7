//! The opening on a board too large for a wide beam: the gap crosses it again and again, each time
//! by the route that most lowers the sum of the tiles' squared distances from home.
//!
//! A route never turns back along its longer axis. So it moves no tile twice, the costs of its moves
//! add up, and dynamic programming finds the cheapest.

use std::iter::repeat_n;

use super::grid::{self, PaddedGrid};
use super::model::Offset;
use crate::Size;
use crate::rng::Rng;
use crate::search::Meter;
use crate::slide::{Board, Metric, Move};

/// There is no opening if tiles start nearer home than this on average.
const MIN_START_DISTANCE: f32 = 12.0;

/// It ends at a mean distance from which a beam does better: this many times the square root of the
/// beam's width, and at least `MIN_END_DISTANCE`.
const END_FACTOR: f32 = 1.3;
const MIN_END_DISTANCE: f32 = 3.0;

/// In case routes stop gaining, it also ends after this many times the Manhattan distance.
const MAX_LENGTH_RATIO: usize = 3;

/// In the multi-tile metric, a turn's toll as a multiple of the mean distance.
const TURN_TOLL: f32 = 3.5;

/// A route ends at the furthest from home of this many random tiles, so that none is left behind.
const DRAWS: usize = 64;

/// How far a route may stray to either side of its ends.
const MARGIN: usize = 8;

/// Weighing this many cells for a route counts as one node of the budget.
const CELLS_PER_NODE: usize = 16;

/// The moves that take the gap up and down each coordinate.
const MOVES: [[Move; 2]; 2] = [[Move::Left, Move::Right], [Move::Up, Move::Down]];

/// Moves that bring the tiles near their homes, for a beam of about `width` to go on from.
pub fn opening(board: &Board, metric: Metric, width: usize, meter: &Meter) -> Vec<Move> {
    let (size, mut manhattan) = (board.size(), board.manhattan());
    let mean = |manhattan| manhattan as f32 / size.cells() as f32;
    let mut moves = Vec::new();
    if mean(manhattan) < MIN_START_DISTANCE {
        return moves;
    }
    let end = (END_FACTOR * (width as f32).sqrt()).max(MIN_END_DISTANCE);
    let (mut grid, mut rng) = (PaddedGrid::new(board), Rng::new(0));
    let most_moves = MAX_LENGTH_RATIO * manhattan as usize;
    while mean(manhattan) > end && moves.len() < most_moves && !meter.exhausted() {
        let tolls = match metric {
            Metric::Single => Tolls { tile: mean(manhattan), turn: 0.0 },
            Metric::Multi => Tolls { tile: 0.0, turn: TURN_TOLL * mean(manhattan) },
        };
        let draws = (0..DRAWS).map(|_| grid::spot(size, rng.below(size.cells())));
        let squared = |&spot: &usize| grid.offsets[spot].map(i32::from).iter().map(|d| d * d).sum();
        let target = draws.max_by_key::<i32, _>(squared).expect("there are draws");
        for direction in cheapest_route(&grid, size, target, tolls, meter) {
            let step = grid::gap_step(direction);
            let offset = grid.offsets[grid::shifted(grid.gap, step)];
            manhattan = manhattan.wrapping_add_signed(grid::manhattan_change(offset, step));
            grid.slide(step);
            moves.push(direction);
        }
    }
    moves
}

/// What a route pays for its length: about what a move gains on average, so that a detour is taken
/// only if it does better than that.
struct Tolls {
    tile: f32,
    turn: f32,
}

/// The route goes forward from line to line, and may move one way along each. A lane is a place on
/// a line.
fn cheapest_route(
    grid: &PaddedGrid,
    size: Size,
    target: usize,
    tolls: Tolls,
    meter: &Meter,
) -> Vec<Move> {
    let [from, to] = [grid.gap, target].map(grid::coordinates);
    let ahead = usize::from(from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]));
    let forward = MOVES[ahead][usize::from(to[ahead] < from[ahead])];
    let lines = from[ahead].abs_diff(to[ahead]) + 1;
    let across = 1 - ahead;
    let (from, to, side) = (from[across], to[across], [size.width, size.height][across]);
    let first_lane = from.min(to).saturating_sub(MARGIN);
    let lanes = (from.max(to) + MARGIN + 1).min(side) - first_lane;
    meter.spend((lines * lanes).div_ceil(CELLS_PER_NODE) as u64);

    // For each line and lane, the lane in which the cheapest route there entered the line.
    let mut entries = vec![0; lines * lanes];
    // The least cost of entering the current line in each lane, and of getting there at all.
    let mut entering = vec![f32::INFINITY; lanes];
    entering[from - first_lane] = 0.0;
    let mut least = entering.clone();
    let stride = [1, grid::STRIDE][across];
    let mut line_start = grid.gap - (from - first_lane) * stride;
    for (line, entries) in entries.chunks_mut(lanes).enumerate() {
        let cost = |lane: usize, [dx, dy]: Offset| {
            let [x, y] = grid.offsets[line_start + lane * stride];
            2.0 * f32::from(x * dx + y * dy) + (1.0 + tolls.tile)
        };
        let step = grid::gap_step(forward);
        for lane in 0..lanes {
            least[lane] += if line == 0 { 0.0 } else { cost(lane, step) };
            (entering[lane], entries[lane]) = (least[lane], lane as u8);
        }
        for (way, step) in MOVES[across].map(grid::gap_step).into_iter().enumerate() {
            let (mut total, mut entry) = (f32::INFINITY, 0);
            for lane in (0..lanes).map(|lane| if way == 0 { lane } else { lanes - 1 - lane }) {
                total += cost(lane, step);
                (least[lane], entries[lane]) =
                    cheaper((least[lane], entries[lane]), (total, entry));
                let turning_here = (entering[lane] + 2.0 * tolls.turn, lane as u8);
                (total, entry) = cheaper((total, entry), turning_here);
            }
        }
        line_start = grid::shifted(line_start, step);
    }

    let (mut route, mut lane) = (Vec::new(), to - first_lane);
    for entries in entries.chunks(lanes).rev() {
        let entry = usize::from(entries[lane]);
        route.extend(repeat_n(MOVES[across][usize::from(lane < entry)], lane.abs_diff(entry)));
        route.push(forward);
        lane = entry;
    }
    // The gap was on the first line already.
    route.pop();
    route.reverse();
    route
}

fn cheaper(a: (f32, u8), b: (f32, u8)) -> (f32, u8) {
    std::hint::select_unpredictable(b.0 < a.0, b, a)
}
