//! The order of Slide's lessons.

use crate::game::{AnyBoard, NewPuzzle, Records, Source};
use crate::slide::LESSONS;

/// The lesson with this index, if there is one.
pub(crate) fn lesson(index: usize) -> Option<NewPuzzle> {
    let board = AnyBoard::Slide(LESSONS.get(index)?.board());
    Some(NewPuzzle::given(board, Source::Lesson { number: index + 1 }))
}

pub(crate) fn has_finished_lesson(index: usize, records: &Records) -> bool {
    lesson(index)
        .and_then(|lesson| records.stars(lesson.board.fingerprint()))
        .is_some_and(|stars| stars > 0)
}

/// The index of the first lesson that the player has not finished.
pub(crate) fn next_lesson(records: &Records) -> Option<usize> {
    (0..LESSONS.len()).find(|&index| !has_finished_lesson(index, records))
}
