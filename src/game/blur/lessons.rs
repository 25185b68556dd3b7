//! Blur's lessons as games, and how far the player has got with them.

use crate::blur::LESSONS;
use crate::game::{AnyBoard, NewPuzzle, Records, Source};

/// Which lessons the player has finished.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    /// In the order of [`LESSONS`].
    pub is_finished: Vec<bool>,
    /// The index of the first that is not finished.
    pub next: Option<usize>,
}

impl Progress {
    pub fn new(records: &Records) -> Self {
        let stars = |index| records.stars(deal(index).board.fingerprint()).unwrap_or(0);
        let is_finished: Vec<_> = (0..LESSONS.len()).map(|index| stars(index) > 0).collect();
        Self { next: is_finished.iter().position(|&finished| !finished), is_finished }
    }

    /// `3 of 11 finished`.
    pub fn summary(&self) -> String {
        let finished = self.is_finished.iter().filter(|&&finished| finished).count();
        format!("{finished} of {} finished", LESSONS.len())
    }
}

pub(crate) fn deal(index: usize) -> NewPuzzle {
    NewPuzzle::given(AnyBoard::Blur(LESSONS[index].board()), Source::Lesson { number: index + 1 })
}

/// A position that needs the technique of the lesson with this index.
pub(crate) fn deal_practice(index: usize, seed: u64) -> Result<NewPuzzle, String> {
    let board = LESSONS.get(index).and_then(|lesson| lesson.practice(seed));
    let board = board.ok_or("no position for this technique was found; try again")?;
    Ok(NewPuzzle::given(AnyBoard::Blur(board), Source::Practice { number: index + 1 }))
}
