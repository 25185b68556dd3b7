//! The lesson on a Slide board: the method's next step, and a watch on the finished rows.

use crate::slide::{self, Advice, Board};

#[derive(Debug)]
pub(crate) struct Tutor {
    /// `None` on a solved board, and during playback.
    pub advice: Option<Advice>,
    /// The most rows that have stood finished, and how many do now.
    most_rows: usize,
    rows: usize,
}

impl Tutor {
    pub(super) fn new(board: &Board) -> Self {
        let rows = finished_rows(board);
        Self { advice: slide::advise(board), most_rows: rows, rows }
    }

    pub(super) fn follow(&mut self, board: &Board) {
        *self = Self { most_rows: self.most_rows.max(finished_rows(board)), ..Self::new(board) };
    }

    /// While the solver plays there is no advice, and no row counts as the player's.
    pub(super) fn rest(&mut self) {
        *self = Self { advice: None, most_rows: 0, rows: 0 };
    }

    /// The row, from 1, that was finished and has been taken apart.
    pub fn broken_row(&self) -> Option<usize> {
        (self.rows < self.most_rows).then_some(self.rows + 1)
    }

    /// The player means to go on without that row.
    pub(super) fn accept_broken_row(&mut self) {
        self.most_rows = self.rows;
    }
}

/// The last two rows are finished together, so they do not count.
fn finished_rows(board: &Board) -> usize {
    let size = board.size();
    let home = (0..size.cells()).take_while(|&cell| board.is_home(cell)).count();
    (home / size.width).min(size.height - 2)
}
