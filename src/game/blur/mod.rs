//! Blur as a game: the player's position, the coach and the lessons.

mod coach;
pub(crate) mod lessons;
mod position;
mod review;
mod solution;
mod tasks;

pub(crate) use coach::{Check, Coach, HintDetail};
pub(crate) use position::{BlurMove, BlurPosition};
pub(crate) use review::Judgement;
pub(crate) use tasks::{start_explanation, start_judgements};

use super::{JobQueue, NewPuzzle, Records, Session, SessionStack, Source};
use crate::blur::{InkDrop, LESSONS};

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

    /// Sets or clears the note "perhaps here".
    pub fn toggle_pencil(&mut self, drop: InkDrop) {
        let was_pencilled = self.position().pencilled().contains(&drop);
        if self.position().crossed().contains(&drop) {
            self.play(BlurMove::Cross(drop));
        }
        // A hint's cross may have hidden a pencil mark, which is now back.
        if self.position().pencilled().contains(&drop) == was_pencilled {
            self.play(BlurMove::Pencil(drop));
        }
    }

    /// Sets or clears the note "not here".
    pub fn toggle_cross(&mut self, drop: InkDrop) {
        if self.position().pencilled().contains(&drop) {
            self.play(BlurMove::Pencil(drop));
        }
        self.play(BlurMove::Cross(drop));
    }

    /// Repeats an undo or a redo until a hint's crosses are not parted from its drop.
    pub fn pass_hint_crosses(&mut self, step: fn(&mut Session<BlurPosition>) -> bool) {
        while matches!(self.session().moves().last(), Some((BlurMove::RuleOut(_), _)))
            && step(&mut self.stack.current)
        {}
    }

    /// How many moves came after the first `played`. A hint's crosses are part of its drop.
    pub fn moves_since(&self, played: usize) -> usize {
        let later = self.session().moves().iter().skip(played);
        later.filter(|(made, _)| !matches!(made, BlurMove::RuleOut(_))).count()
    }

    /// Lets the coach catch up with the game and its search. The error is why it cannot help.
    pub fn sync(&mut self, jobs: &mut JobQueue) -> Result<(), String> {
        self.coach.sync(&mut self.stack.current, jobs)
    }

    /// How many moves had been played at the latest bookmark, itself included.
    pub fn bookmark(&self) -> Option<usize> {
        last_bookmark(self.session().moves())
    }

    /// Sets a bookmark here, or removes the one that is here.
    pub fn toggle_bookmark(&mut self) {
        if self.is_at_bookmark() {
            self.stack.current.undo();
        } else {
            self.play(BlurMove::Bookmark);
        }
    }

    pub fn is_at_bookmark(&self) -> bool {
        self.bookmark() == Some(self.session().moves().len())
    }

    /// Undoes the moves since the last bookmark that has any, and returns how many.
    pub fn return_to_bookmark(&mut self) -> Option<usize> {
        let (_, earlier) = self.session().moves().split_last()?;
        let played = last_bookmark(earlier)?;
        Some(self.stack.current.rewind_to(played))
    }

    /// The lesson after the current one, or else the first not yet finished.
    pub fn next_lesson(&self, records: &Records) -> Option<NewPuzzle> {
        let index = match self.session().info.origin.source {
            // Lessons count from 1, so this one's number is the next one's index.
            Source::Lesson { number } => number,
            _ => lessons::Progress::new(records).next.unwrap_or(0),
        };
        (index < LESSONS.len()).then(|| lessons::deal(index))
    }

    /// Goes back to the game that the lessons interrupted, and says whether there is one.
    pub fn leave_lessons(&mut self) -> bool {
        self.stack.resume(|game| game.is_in_progress() && !game.origin.source.is_lesson())
    }
}

fn last_bookmark(moves: &[(BlurMove, std::time::Duration)]) -> Option<usize> {
    Some(moves.iter().rposition(|&(played, _)| played == BlurMove::Bookmark)? + 1)
}
