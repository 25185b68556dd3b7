//! When to draw a frame that nobody is waiting for, such as one of an animation.
//!
//! Such frames are dropped to keep the bytes down, and while the terminal lags behind.

use std::time::{Duration, Instant};

/// What an animation may write each second, for each cell of the window.
const BYTES_PER_CELL: f64 = 16.0;
/// A frame larger than this is followed by a question, whose answer shows that it has arrived.
pub(super) const LARGE_FRAME: usize = 1000;
/// With this many questions unanswered, the terminal is behind.
const MAX_UNANSWERED: u32 = 2;
/// An answer that takes longer than this has been lost.
const ANSWER_WAIT: Duration = Duration::from_secs(1);
/// The wait for a terminal that has never answered, counted from the question.
const FIRST_ANSWER_WAIT: Duration = Duration::from_millis(600);

#[derive(Debug)]
pub(super) struct Pace {
    /// When the last frame's bytes are paid for.
    paid_at: Instant,
    asked_at: Instant,
    unanswered: u32,
    has_answered: bool,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { paid_at: now, asked_at: now, unanswered: 0, has_answered: false }
    }

    pub fn pay_for(&mut self, bytes: usize, cells: usize, now: Instant) {
        let seconds = bytes as f64 / (BYTES_PER_CELL * cells.max(1) as f64);
        self.paid_at = now + Duration::from_secs_f64(seconds);
    }

    /// Whether the terminal answers questions, or has had too little time to show that it does not.
    pub fn may_answer(&self, now: Instant) -> bool {
        self.answers_due().is_none_or(|due| now < due)
    }

    pub fn note_question(&mut self, now: Instant) {
        if self.has_answered || self.unanswered == 0 {
            self.asked_at = now;
        }
        self.unanswered += 1;
    }

    pub fn note_answer(&mut self) {
        self.has_answered = true;
        self.unanswered = self.unanswered.saturating_sub(1);
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Until when the open questions are worth waiting for, if there are any.
    pub fn answers_due(&self) -> Option<Instant> {
        let wait = if self.has_answered { ANSWER_WAIT } else { FIRST_ANSWER_WAIT };
        (self.unanswered > 0).then(|| self.asked_at + wait)
    }

    pub fn next_frame(&self) -> Instant {
        let is_behind = self.has_answered && self.unanswered >= MAX_UNANSWERED;
        self.answers_due().filter(|_| is_behind).map_or(self.paid_at, |due| due.max(self.paid_at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_wait_for_their_bytes_and_for_a_terminal_that_is_behind() {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        pace.pay_for(3200, 2000, start);
        let paid = start + Duration::from_millis(100);
        for _ in 0..3 {
            pace.note_question(start);
        }
        assert_eq!(pace.next_frame(), paid, "a terminal that never answers is not waited for");
        pace.note_answer();
        assert_eq!(pace.next_frame(), start + ANSWER_WAIT);
        pace.note_answer();
        assert_eq!(pace.next_frame(), paid);
    }
}
