//! How a board and its moves map to entries of the tables.

use super::pattern::{Cells, Table, order};
use super::pruner::gap_after;
use crate::Size;
use crate::slide::{Board, Move};

/// Room for any tile or cell number. A power of two, so that a mask can prove an index safe.
pub const SLOTS: usize = 32;

/// The most cells between a tile and the gap in reading order: a row less one.
const MAX_PASSED: usize = 4;

/// Where one pattern's tiles stand.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Part {
    pub covered: Cells,
    pub order: u16,
    /// The moves that they need.
    pub distance: u8,
    pub pattern: u8,
}

/// A move from some cell of the gap, as a view sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Step {
    /// The view's two cells that swap their contents.
    pub swapped: Cells,
    /// The board's cells that the tile passes in the view's reading order, filled up with the gap.
    pub passed: [u8; MAX_PASSED],
    /// 1 if the tile goes forwards in that order, -1 if backwards.
    pub sign: i16,
    /// The cell that the tile leaves: on the board, and in the view.
    pub from: u8,
    pub seen_from: u8,
}

/// A way of seeing the board as patterns that share no tile, so that their distances add up.
pub struct View {
    /// By tile: its pattern.
    pub pattern: [u8; SLOTS],
    /// By two tiles: the change of order when the first goes forwards past the second.
    pub passing: [[i16; SLOTS]; SLOTS],
    /// By the gap's cell and the move.
    pub steps: [[Step; 4]; SLOTS],
    /// By tile: its count within its pattern.
    member: [u8; SLOTS],
    /// The view's cell for each of the board's, and the other way round.
    seen: Vec<usize>,
}

impl View {
    pub fn new(size: Size, patterns: &[Cells], mirrored: bool) -> Self {
        let mirror = |(x, y)| if mirrored { size.cell(y, x) } else { size.cell(x, y) };
        let seen: Vec<usize> = (0..size.cells()).map(|cell| mirror(size.xy(cell))).collect();
        let tiles = 1..size.cells();

        let (mut pattern, mut member) = ([0; SLOTS], [0; SLOTS]);
        for tile in tiles.clone() {
            let home: Cells = 1 << seen[tile - 1];
            for (index, cells) in (0..).zip(patterns).filter(|&(_, cells)| cells & home != 0) {
                pattern[tile] = index;
                member[tile] = (cells & (home - 1)).count_ones() as u8;
            }
        }

        let mut passing = [[0; SLOTS]; SLOTS];
        for tile in tiles.clone() {
            for other in tiles.clone().filter(|&other| pattern[other] == pattern[tile]) {
                passing[tile][other] = order::passing(member[tile].into(), member[other].into());
            }
        }

        let step = |gap: usize, from: usize| {
            let (start, end) = (seen[from], seen[gap]);
            let mut between = (start.min(end) + 1..start.max(end)).map(|cell| seen[cell]);
            Step {
                swapped: 1 << start | 1 << end,
                passed: std::array::from_fn(|_| between.next().unwrap_or(gap) as u8),
                sign: if start < end { 1 } else { -1 },
                from: from as u8,
                seen_from: start as u8,
            }
        };
        let mut steps = [[Step::default(); 4]; SLOTS];
        for (gap, steps) in steps[..size.cells()].iter_mut().enumerate() {
            *steps = Move::ALL.map(|direction| {
                gap_after(size, gap, direction).map_or(Step::default(), |from| step(gap, from))
            });
        }
        Self { pattern, passing, steps, member, seen }
    }

    /// Each pattern's part of a solvable board.
    pub fn parts(&self, tables: &[Table], board: &Board) -> impl Iterator<Item = Part> {
        (0..).zip(tables).map(|(pattern, table)| {
            let (mut covered, mut members) = (0, Vec::new());
            for (seen, &cell) in self.seen.iter().enumerate() {
                let tile = usize::from(board.tiles()[cell]);
                if tile != 0 && self.pattern[tile] == pattern {
                    covered |= 1 << seen;
                    members.push(self.member[tile]);
                }
            }
            let distance = table.distance(covered, self.seen[board.gap()], &members) as u8;
            Part { covered, order: order::rank(&members) as u16, distance, pattern }
        })
    }
}
