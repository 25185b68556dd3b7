//! A Blur board as its maker sees it: the drops, and the cells that the player will not read.

use std::collections::BTreeSet;

use crate::Size;
use crate::blur::{self, Board, InkDrop, MAX_DROPS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlurDraft {
    size: Size,
    /// Oldest first.
    drops: Vec<InkDrop>,
    /// Columns and rows.
    faded: BTreeSet<(usize, usize)>,
}

impl BlurDraft {
    pub(super) fn blank(size: Size) -> Self {
        Self { size, drops: Vec::new(), faded: BTreeSet::new() }
    }

    /// `drops` must be a solution of the board.
    pub(super) fn from_solution(board: &Board, drops: Vec<InkDrop>) -> Self {
        let size = board.size();
        let faded = (0..size.cells()).filter(|&cell| board.density(cell).is_none());
        Self { size, drops, faded: faded.map(|cell| size.xy(cell)).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn drops(&self) -> &[InkDrop] {
        &self.drops
    }

    pub fn faded_count(&self) -> usize {
        self.faded.len()
    }

    /// The board that the player gets.
    pub fn board(&self) -> Board {
        let cells = blur::paint(self.size, &self.drops).into_iter().enumerate();
        let cells =
            cells.map(|(cell, ink)| (!self.faded.contains(&self.size.xy(cell))).then_some(ink));
        Board::from_cells(self.size, self.drops.len() as u32, cells.collect())
            .expect("a draft keeps within a board's limits")
    }

    pub fn add(&mut self, drop: InkDrop) -> Result<(), String> {
        if !drop.lies_on(self.size) {
            return Err(format!("a {} drop there would leave the cloth", drop.size));
        }
        if self.drops.len() == MAX_DROPS as usize {
            return Err(format!("a board has at most {MAX_DROPS} drops"));
        }
        self.drops.push(drop);
        Ok(())
    }

    /// Lifts the newest drop that is the same as `wanted`, or else has its centre, or else covers
    /// its centre.
    pub fn lift(&mut self, wanted: InkDrop) -> Result<(), String> {
        let centre = self.size.cell(wanted.x, wanted.y);
        let drops = self.drops.iter().enumerate();
        let covering = drops.filter(|(_, drop)| drop.cells(self.size).any(|cell| cell == centre));
        let (index, _) = covering
            .max_by_key(|&(_, &drop)| (drop == wanted, (drop.x, drop.y) == (wanted.x, wanted.y)))
            .ok_or("no drop covers this cell")?;
        self.drops.remove(index);
        Ok(())
    }

    pub fn toggle_fade(&mut self, place: (usize, usize)) {
        if !self.faded.remove(&place) {
            self.faded.insert(place);
        }
    }

    /// The same top left corner on another cloth. What no longer lies on it is left out.
    pub(super) fn resized(&self, size: Size) -> Self {
        let drops = self.drops.iter().copied().filter(|drop| drop.lies_on(size));
        let faded = self.faded.iter().copied().filter(|&(x, y)| x < size.width && y < size.height);
        Self { size, drops: drops.collect(), faded: faded.collect() }
    }
}
