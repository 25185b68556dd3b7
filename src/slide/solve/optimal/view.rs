//! How a board and its moves map to entries of the tables.

use super::partition::{Partition, ViewPlan};
use super::pattern::{CellSet, Pdb, order};
use super::pruner::gap_after;
use crate::slide::{Board, Move};

/// The length of arrays indexed by tile or cell. It is a power of two, so that a cheap `%` can
/// replace a bounds check.
pub const ARRAY_LEN: usize = 32;

/// The most cells between a tile and the gap in reading order: a row less one.
const MAX_PASSED: usize = 4;

/// Where one pattern's tiles stand.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct PatternState {
    pub covered: CellSet,
    pub order: u16,
    /// The moves that they need.
    pub distance: u8,
    pub pattern: u8,
}

/// A move from some cell of the gap, as a view sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct ViewMove {
    /// The view's two cells that swap their contents.
    pub swapped: CellSet,
    /// The board's cells that the tile passes in the view's reading order, filled up with the gap.
    pub passed: [u8; MAX_PASSED],
    /// 1 if the tile goes forwards in that order, -1 if backwards.
    pub sign: i16,
    /// The cell that the tile leaves: on the board, and in the view.
    pub from: u8,
    pub view_from: u8,
}

/// A way of seeing the board as patterns that share no tile, so that their distances add up.
pub struct PartitionView {
    pub plan: ViewPlan,
    /// By tile: its pattern.
    pub pattern: [u8; ARRAY_LEN],
    /// By two tiles: the change of order when the first goes forwards past the second.
    pub passing: [[i16; ARRAY_LEN]; ARRAY_LEN],
    /// By the gap's cell and the move.
    pub steps: [[ViewMove; 4]; ARRAY_LEN],
    /// By tile: its index within its pattern.
    index_in_pattern: [u8; ARRAY_LEN],
    /// The view's cell for each of the board's, and the other way round.
    view_cells: Vec<usize>,
}

impl PartitionView {
    pub fn new(partition: &Partition, plan: &ViewPlan) -> Self {
        let size = partition.size;
        let patterns: Vec<CellSet> =
            plan.tables.iter().map(|&table| partition.goals[table].covered).collect();
        let mirror = |(x, y)| if plan.mirrored { size.cell(y, x) } else { size.cell(x, y) };
        let view_cells: Vec<usize> = (0..size.cells()).map(|cell| mirror(size.xy(cell))).collect();
        let tiles = 1..size.cells();

        let (mut pattern, mut index_in_pattern) = ([0; ARRAY_LEN], [0; ARRAY_LEN]);
        let homes = (0..size.cells()).filter(|&cell| cell != partition.gap_home);
        for (tile, home) in tiles.clone().zip(homes) {
            let home: CellSet = 1 << view_cells[home];
            for (index, cells) in (0..).zip(&patterns).filter(|&(_, cells)| cells & home != 0) {
                pattern[tile] = index;
                index_in_pattern[tile] = (cells & (home - 1)).count_ones() as u8;
            }
        }

        let mut passing = [[0; ARRAY_LEN]; ARRAY_LEN];
        for tile in tiles.clone() {
            for other in tiles.clone().filter(|&other| pattern[other] == pattern[tile]) {
                passing[tile][other] =
                    order::passing(index_in_pattern[tile].into(), index_in_pattern[other].into());
            }
        }

        let step = |gap: usize, from: usize| {
            let (start, end) = (view_cells[from], view_cells[gap]);
            let mut between = (start.min(end) + 1..start.max(end)).map(|cell| view_cells[cell]);
            ViewMove {
                swapped: 1 << start | 1 << end,
                passed: std::array::from_fn(|_| between.next().unwrap_or(gap) as u8),
                sign: if start < end { 1 } else { -1 },
                from: from as u8,
                view_from: start as u8,
            }
        };
        let mut steps = [[ViewMove::default(); 4]; ARRAY_LEN];
        for (gap, steps) in steps[..size.cells()].iter_mut().enumerate() {
            *steps = Move::ALL.map(|direction| {
                gap_after(size, gap, direction).map_or(ViewMove::default(), |from| step(gap, from))
            });
        }
        Self { plan: plan.clone(), pattern, passing, steps, index_in_pattern, view_cells }
    }

    /// The state of each pattern on a solvable board.
    pub fn pattern_states(
        &self,
        tables: &[&Pdb],
        board: &Board,
    ) -> impl Iterator<Item = PatternState> {
        (0..).zip(&self.plan.tables).map(|(pattern, &table)| {
            let (mut covered, mut indices) = (0, Vec::new());
            for (view_cell, &cell) in self.view_cells.iter().enumerate() {
                let tile = usize::from(board.tiles()[cell]);
                if tile != 0 && self.pattern[tile] == pattern {
                    covered |= 1 << view_cell;
                    indices.push(self.index_in_pattern[tile]);
                }
            }
            let distance =
                tables[table].distance(covered, self.view_cells[board.gap()], &indices) as u8;
            PatternState { covered, order: order::rank(&indices) as u16, distance, pattern }
        })
    }
}
