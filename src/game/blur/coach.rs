//! Blur's coach. Each press of the hint key tells more: where to look, then why, then the move.

use super::{BlurMove, BlurPosition, tasks};
use crate::blur::Hint;
use crate::game::{Assist, Job, JobEvent, JobQueue, JobStatus, Puzzle, Session};

/// How much of a hint is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HintDetail {
    Where,
    Why,
}

#[derive(Debug)]
enum State {
    Idle,
    FindingHint(Job<Hint>),
    Showing(Hint, HintDetail),
    Solving(Job<Vec<BlurMove>>),
}

/// What the coach knows of one game.
#[derive(Debug)]
pub(crate) struct Coach {
    game_id: u64,
    state: State,
    /// Presses of the hint key that have no answer yet.
    presses: u32,
    /// The latest drop placed or lifted, until the screen takes it to animate.
    last_move: Option<BlurMove>,
}

impl Coach {
    pub(super) fn new(game_id: u64) -> Self {
        Self { game_id, state: State::Idle, presses: 0, last_move: None }
    }

    pub fn hint(&self) -> Option<(&Hint, HintDetail)> {
        match &self.state {
            State::Showing(hint, detail) => Some((hint, *detail)),
            _ => None,
        }
    }

    pub fn search_status(&self) -> Option<&JobStatus> {
        match &self.state {
            State::FindingHint(job) => Some(&job.status),
            State::Solving(job) => Some(&job.status),
            State::Idle | State::Showing(..) => None,
        }
    }

    pub fn take_last_move(&mut self) -> Option<BlurMove> {
        self.last_move.take()
    }

    pub fn ask_hint(&mut self) {
        self.presses += 1;
    }

    pub fn ask_solve(&mut self, position: &BlurPosition, jobs: &mut JobQueue) {
        self.state = State::Solving(tasks::start_solve(position, jobs));
        self.presses = 0;
    }

    pub fn close(&mut self) {
        self.state = State::Idle;
        self.presses = 0;
    }

    pub(super) fn sync(
        &mut self,
        game: &mut Session<BlurPosition>,
        jobs: &mut JobQueue,
    ) -> Result<(), String> {
        if self.game_id != game.info.id {
            *self = Self::new(game.info.id);
        }
        if self.follow_moves(game) {
            self.presses = 0;
        }
        self.poll_search(game).inspect_err(|_| self.close())?;
        while self.presses > 0 && self.search_status().is_none() && !game.position().is_solved() {
            self.answer_press(game, jobs);
        }
        Ok(())
    }

    /// Says whether any drop came or went. A note leaves the hint as it is.
    fn follow_moves(&mut self, game: &mut Session<BlurPosition>) -> bool {
        let is_drop = |played: &BlurMove| matches!(played, BlurMove::Place(_) | BlurMove::Lift(_));
        let Some(last) = game.take_changes().into_iter().rfind(is_drop) else { return false };
        self.last_move = Some(last);
        self.state = State::Idle;
        true
    }

    fn poll_search(&mut self, game: &mut Session<BlurPosition>) -> Result<(), String> {
        match &self.state {
            State::FindingHint(job) => match job.next_event() {
                Some(JobEvent::Done(Hint::Done)) => self.close(),
                Some(JobEvent::Done(hint)) => {
                    let is_lift = matches!(hint, Hint::Lift { .. });
                    let detail = if is_lift { HintDetail::Why } else { HintDetail::Where };
                    self.state = State::Showing(hint, detail);
                    self.presses = self.presses.saturating_sub(1);
                    game.assist(Assist::Hint);
                }
                Some(JobEvent::Failed(reason)) => return Err(reason),
                Some(JobEvent::Progress(_)) | None => {}
            },
            State::Solving(job) => match job.next_event() {
                Some(JobEvent::Done(moves)) => {
                    game.assist(Assist::Solve);
                    game.start_playback(moves);
                    self.close();
                }
                Some(JobEvent::Failed(reason)) => return Err(reason),
                Some(JobEvent::Progress(_)) | None => {}
            },
            State::Idle | State::Showing(..) => {}
        }
        Ok(())
    }

    fn answer_press(&mut self, game: &mut Session<BlurPosition>, jobs: &mut JobQueue) {
        let State::Showing(hint, detail) = &mut self.state else {
            self.state = State::FindingHint(tasks::start_hint(game.position(), jobs));
            return;
        };
        self.presses -= 1;
        match hint {
            _ if *detail == HintDetail::Where => *detail = HintDetail::Why,
            Hint::Place { step, .. } => {
                for &drop in &step.places {
                    game.play(BlurMove::Place(drop));
                }
            }
            Hint::Lift { drop, .. } => {
                game.play(BlurMove::Lift(*drop));
            }
            _ => {}
        }
        self.follow_moves(game);
    }
}
