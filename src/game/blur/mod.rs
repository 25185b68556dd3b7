//! Blur as a game: the player's position, the coach and the lessons.

mod coach;
mod position;
mod tasks;

pub(crate) use coach::{Coach, HintDetail};
pub(crate) use position::{BlurMove, BlurPosition};
pub(crate) use tasks::start_explanation;

use super::{AnyBoard, JobQueue, NewPuzzle, Records, Session, SessionStack, Source};
use crate::blur::{self, InkDrop};

#[derive(Debug)]
pub(crate) struct BlurGame {
    pub stack: SessionStack<BlurPosition>,
    pub coach: Coach,
}

impl BlurGame {
    pub(super) fn new(stack: SessionStack<BlurPosition>) -> Self {
        Self { coach: Coach::new(stack.current.info.id), stack }
    }

    pub fn session(&self) -> &Session<BlurPosition> {
        &self.stack.current
    }

    pub fn position(&self) -> &BlurPosition {
        self.stack.current.position()
    }

    pub fn play(&mut self, chosen: BlurMove) -> bool {
        self.stack.current.play(chosen)
    }

    /// Sets or clears the note "perhaps here", and says whether the drop can take one.
    pub fn toggle_pencil(&mut self, drop: InkDrop) -> bool {
        if self.position().crossed().contains(&drop) {
            self.play(BlurMove::Cross(drop));
        }
        self.play(BlurMove::Pencil(drop))
    }

    /// Sets or clears the note "not here", and says whether the drop can take one.
    pub fn toggle_cross(&mut self, drop: InkDrop) -> bool {
        if self.position().pencilled().contains(&drop) {
            self.play(BlurMove::Pencil(drop));
        }
        self.play(BlurMove::Cross(drop))
    }

    /// Lets the coach catch up with the game and its search. The error is why it cannot help.
    pub fn sync(&mut self, jobs: &mut JobQueue) -> Result<(), String> {
        self.coach.sync(&mut self.stack.current, jobs)
    }

    /// The lesson after the current one, or else the first not yet finished.
    pub fn next_lesson(&self, records: &Records) -> Option<NewPuzzle> {
        let boards: Vec<AnyBoard> =
            blur::lessons().into_iter().map(|lesson| AnyBoard::Blur(lesson.board)).collect();
        let is_new = |board: &AnyBoard| records.stars(board.fingerprint()).unwrap_or(0) == 0;
        let index = match self.session().info.origin.source {
            Source::Lesson { number } => number,
            _ => boards.iter().position(is_new).unwrap_or(0),
        };
        let board = boards.into_iter().nth(index)?;
        Some(NewPuzzle::given(board, Source::Lesson { number: index + 1 }))
    }

    /// Goes back to the game that the lessons interrupted, and says whether there is one.
    pub fn leave_lessons(&mut self) -> bool {
        self.stack.resume(|game| game.is_in_progress() && !game.origin.source.is_lesson())
    }
}
