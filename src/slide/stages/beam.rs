//! A short way to finish the top row of a board too large for a proof.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use crate::Size;
use crate::search::Meter;
use crate::slide::{Board, Move, lesson};

/// The beam's width is this over the board's cells and the row's length, so that every board takes
/// a fraction of a second.
const WORK: usize = 250_000;
const MAX_WIDTH: usize = 1000;
/// On a longer row the beam is too narrow to find its way unless it places the tiles in order.
const MAX_FREE_ROW: usize = 12;

/// A position in the beam.
struct Candidate {
    /// The cell of the gap, then those of the row's tiles.
    cells: Vec<u16>,
    /// The estimate of the moves left, in tenths.
    cost: u32,
    /// Its parent's place in the layer before, and the move from there.
    step: (u16, Move),
}

/// The shorter of the lesson's way and the beam's.
pub(super) fn solve(board: &Board, meter: &Meter) -> Vec<Move> {
    let size = board.size();
    let by_method = lesson::method_moves(board, size.width);
    let width = (WORK / (size.cells() * size.width)).clamp(1, MAX_WIDTH);
    search(board, width, by_method.len(), meter).unwrap_or(by_method)
}

/// A way of fewer than `limit` moves.
fn search(board: &Board, width: usize, limit: usize, meter: &Meter) -> Option<Vec<Move>> {
    let size = board.size();
    let start: Vec<u16> = (0..=size.width as u16).map(|tile| board.cell_of(tile) as u16).collect();
    let mut beam = vec![start];
    // Hashes stand in for positions: a rare clash only loses a candidate.
    let mut seen: HashSet<u64> = HashSet::default();
    let hash = |cells: &[u16]| FixedState::default().hash_one(cells);
    let mut layers: Vec<Vec<(u16, Move)>> = Vec::new();
    while layers.len() + 1 < limit && meter.spend(beam.len() as u64) {
        let mut candidates = Vec::new();
        let mut in_layer: HashSet<u64> = HashSet::default();
        for (parent, cells) in (0..).zip(&beam) {
            for direction in Move::ALL {
                let Some(cells) = slide(size, cells, direction) else { continue };
                if !seen.contains(&hash(&cells)) && in_layer.insert(hash(&cells)) {
                    let cost = estimate(size, &cells);
                    candidates.push(Candidate { cells, cost, step: (parent, direction) });
                }
            }
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        candidates.truncate(width);
        layers.push(candidates.iter().map(|candidate| candidate.step).collect());
        if candidates.first()?.cost == 0 {
            return Some(trace_back(&layers));
        }
        beam = candidates.into_iter().map(|candidate| candidate.cells).collect();
        seen.extend(beam.iter().map(|cells| hash(cells)));
    }
    None
}

fn slide(size: Size, cells: &[u16], direction: Move) -> Option<Vec<u16>> {
    let (dx, dy) = direction.step();
    let gap = size.offset(cells[0].into(), -dx, -dy)? as u16;
    let tiles = cells[1..].iter().map(|&cell| if cell == gap { cells[0] } else { cell });
    Some(std::iter::once(gap).chain(tiles).collect())
}

/// Zero only when the row is home. Earlier tiles weigh more, since a tile is hard to put in between
/// two that are home.
fn estimate(size: Size, cells: &[u16]) -> u32 {
    /// A tile takes three moves for each step of a zigzag, and five for a step straight on.
    const STEP: usize = 3;
    const STRAIGHT_EXTRA: usize = 1;
    let mut cost = 0;
    let mut first_away = None;
    for (home, &cell) in cells[1..].iter().enumerate() {
        let (x, y) = size.xy(cell.into());
        let across = x.abs_diff(home);
        let moves = STEP * (across + y) + STRAIGHT_EXTRA * across.abs_diff(y);
        if moves > 0 && first_away.is_none() {
            first_away = Some((home, moves));
        }
        cost += moves * (10 + 5 * (size.width - home) / size.width);
    }
    let Some((home, moves)) = first_away else { return 0 };
    let walk = size.distance(cells[0].into(), cells[home + 1].into());
    if size.width > MAX_FREE_ROW {
        // Each tile still to place costs more than any one tile's moves, so the order is kept.
        let to_place = (size.width - home).max(2);
        cost += 20 * (moves + walk) + to_place * 100 * (size.width + size.height);
    }
    (cost + 5 * walk) as u32
}

/// The moves that lead to the first candidate of the last layer.
fn trace_back(layers: &[Vec<(u16, Move)>]) -> Vec<Move> {
    let mut index = 0;
    let mut way = Vec::new();
    for layer in layers.iter().rev() {
        let (parent, direction) = layer[usize::from(index)];
        way.push(direction);
        index = parent;
    }
    way.reverse();
    way
}
