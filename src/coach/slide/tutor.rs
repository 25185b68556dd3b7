//! The lessons' method on one board: its next step, and whether the player is straying from it.

use crate::slide::{self, Advice, Board, Move};

/// The player has strayed once the aim is this many moves further off than it has been.
const STRAY_MOVES: usize = 5;

#[derive(Debug)]
pub(super) struct Tutor {
    /// `None` on a solved board.
    pub advice: Option<Advice>,
    /// The most tiles that have stood finished.
    most_finished: usize,
    /// The fewest moves that the present aim has needed.
    nearest: usize,
    /// The finished row, from 1, that the player has just been stopped from taking apart.
    pub guarded_row: Option<usize>,
}

impl Tutor {
    pub fn new(board: &Board) -> Self {
        let advice = slide::advise(board);
        let (most_finished, nearest) =
            advice.as_ref().map_or((0, 0), |advice| (advice.finished.len(), advice.route.len()));
        Self { advice, most_finished, nearest, guarded_row: None }
    }

    /// Says whether the aim is now another.
    pub fn follow(&mut self, board: &Board) -> bool {
        let old = std::mem::replace(self, Self::new(board));
        let aim = |tutor: &Self| tutor.advice.as_ref().map(|advice| (advice.tile, advice.target));
        let is_same_aim = aim(self) == aim(&old);
        self.most_finished = self.most_finished.max(old.most_finished);
        if is_same_aim {
            self.nearest = self.nearest.min(old.nearest);
        }
        !is_same_aim
    }

    pub fn has_strayed(&self) -> bool {
        self.advice.as_ref().is_some_and(|advice| {
            advice.finished.len() < self.most_finished
                || advice.route.len() >= self.nearest + STRAY_MOVES
        })
    }

    /// Refuses a move that would take a finished row apart, unless it has just done so.
    pub fn allows(&mut self, board: &Board, direction: Move) -> bool {
        let size = board.size();
        let finished = self.advice.as_ref().map_or(0, |advice| advice.finished.len());
        // The last two rows are finished together, so they do not count.
        let rows = (finished / size.width).min(size.height - 2);
        let row =
            board.source(direction).map(|cell| size.xy(cell).1 + 1).filter(|&row| row <= rows);
        self.guarded_row = row.filter(|_| self.guarded_row.is_none());
        self.guarded_row.is_none()
    }
}
