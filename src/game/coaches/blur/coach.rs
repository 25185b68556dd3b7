//! Blur's coach. Each press of the hint key tells more: where to look, then each link of the
//! reasoning, then the move.

use super::solution::{self, Solution};
use super::tasks;
use crate::blur::{self, Advice, Hint, InkDrop};
use crate::game::puzzles::blur::{Blur, BlurMove, BlurPosition};
use crate::game::{Assist, Game, Job, JobNews, JobQueue, JobStatus, Position};

/// How much of a hint is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HintDetail {
    Where,
    /// The link with this index.
    Why(usize),
}

/// The answer to "Am I right so far?".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub wrong_drops: usize,
    /// The moves that had been played when every drop was last right.
    pub last_right: usize,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    FindingHint(Job<Option<Hint>>),
    Showing(Hint, HintDetail),
    Solving(Job<Vec<Hint>>),
    Playing(Solution),
    Checking(Job<Vec<InkDrop>>),
    Checked(Check),
}

/// What the coach knows of one game.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    state: State,
    /// Presses of the hint key that have no answer yet.
    presses: u32,
    /// The latest drop placed or lifted, until the screen takes it to animate.
    last_move: Option<BlurMove>,
}

impl Coach {
    /// The hint that was asked for, or the one behind a solution's next move.
    pub fn hint(&self, game: &Game<Blur>) -> Option<(&Hint, HintDetail)> {
        match &self.state {
            State::Showing(hint, detail) => Some((hint, *detail)),
            State::Playing(solution) => {
                let (hint, link) = solution.shown(game.playback()?);
                Some((hint, HintDetail::Why(link)))
            }
            _ => None,
        }
    }

    pub fn check(&self) -> Option<Check> {
        match self.state {
            State::Checked(check) => Some(check),
            _ => None,
        }
    }

    pub fn search_status(&self) -> Option<&JobStatus> {
        match &self.state {
            State::FindingHint(job) => job.status(),
            State::Solving(job) => job.status(),
            State::Checking(job) => job.status(),
            _ => None,
        }
    }

    pub fn take_last_move(&mut self) -> Option<BlurMove> {
        self.last_move.take()
    }

    pub fn ask_hint(&mut self, game: &mut Game<Blur>, jobs: &mut JobQueue) {
        self.presses += 1;
        self.answer_presses(game, jobs);
    }

    pub fn ask_solve(&mut self, position: &BlurPosition, jobs: &mut JobQueue) {
        self.state = State::Solving(tasks::start_solve(position, jobs));
        self.presses = 0;
    }

    pub fn ask_check(&mut self, position: &BlurPosition, jobs: &mut JobQueue) {
        self.state = State::Checking(tasks::start_check(position, jobs));
        self.presses = 0;
    }

    /// Goes along the reasoning on screen, and says whether it has several links to go along.
    pub fn step(&mut self, game: &mut Game<Blur>, by: isize) -> bool {
        match &mut self.state {
            State::Showing(hint, HintDetail::Why(link)) if hint.links.len() > 1 => {
                *link = link.saturating_add_signed(by).min(hint.links.len() - 1);
            }
            State::Playing(solution) => game.control_playback(|replay| solution.step(replay, by)),
            _ => return false,
        }
        true
    }

    pub fn close(&mut self) {
        self.state = State::Idle;
        self.presses = 0;
    }

    /// Catches up with what the player has done.
    pub fn follow(&mut self, game: &mut Game<Blur>) {
        if self.follow_moves(game) {
            self.presses = 0;
        }
    }

    pub fn receive(
        &mut self,
        news: &mut JobNews,
        game: &mut Game<Blur>,
        jobs: &mut JobQueue,
    ) -> anyhow::Result<()> {
        self.take_result(news, game).inspect_err(|_| self.close())?;
        self.answer_presses(game, jobs);
        Ok(())
    }

    fn answer_presses(&mut self, game: &mut Game<Blur>, jobs: &mut JobQueue) {
        while self.presses > 0 && self.search_status().is_none() && !game.position().is_solved() {
            self.answer_press(game, jobs);
        }
    }

    /// Says whether any drop or cross came or went, which outdates what the coach has said.
    fn follow_moves(&mut self, game: &mut Game<Blur>) -> bool {
        let counts =
            |played: &BlurMove| !matches!(played, BlurMove::Pencil(_) | BlurMove::Bookmark);
        let last = game.take_changes().into_iter().rfind(counts);
        let is_outdated = match self.state {
            State::Playing(_) => game.playback().is_none(),
            _ => last.is_some(),
        };
        if is_outdated {
            self.state = State::Idle;
        }
        self.last_move = last.or(self.last_move);
        last.is_some()
    }

    fn take_result(&mut self, news: &mut JobNews, game: &mut Game<Blur>) -> anyhow::Result<()> {
        match &mut self.state {
            State::FindingHint(job) => match job.take(news)? {
                Some(Some(hint)) => {
                    let is_step = matches!(hint.advice, Advice::Place(_));
                    let detail = if is_step { HintDetail::Where } else { HintDetail::Why(0) };
                    self.state = State::Showing(hint, detail);
                    self.presses = self.presses.saturating_sub(1);
                    game.assist(Assist::Hint);
                }
                Some(None) => self.close(),
                None => {}
            },
            State::Solving(job) => {
                if let Some(hints) = job.take(news)? {
                    let (solution, moves) = Solution::new(hints);
                    game.assist(Assist::Solve);
                    game.start_playback(moves);
                    self.state = State::Playing(solution);
                    self.presses = 0;
                }
            }
            State::Checking(job) => {
                if let Some(answer) = job.take(news)? {
                    game.assist(Assist::Check);
                    self.state = State::Checked(Check::new(game, &answer));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn answer_press(&mut self, game: &mut Game<Blur>, jobs: &mut JobQueue) {
        let State::Showing(hint, detail) = &mut self.state else {
            self.state = State::FindingHint(tasks::start_hint(game.position(), jobs));
            return;
        };
        self.presses -= 1;
        match *detail {
            HintDetail::Where => *detail = HintDetail::Why(0),
            HintDetail::Why(link) if link + 1 < hint.links.len() => {
                *detail = HintDetail::Why(link + 1);
            }
            _ => {
                for advised in
                    [notes(hint, game.position()), solution::moves(&hint.advice)].concat()
                {
                    game.play(advised);
                }
                self.follow_moves(game);
            }
        }
    }
}

impl Check {
    fn new(game: &Game<Blur>, answer: &[InkDrop]) -> Self {
        let wrong_drops =
            |position: &BlurPosition| blur::difference(position.placed(), answer).len();
        let mut earlier = game.position().clone();
        let mut last_right = game.moves().len();
        while wrong_drops(&earlier) > 0 {
            last_right -= 1;
            earlier.play(BlurPosition::reverse(game.moves()[last_right].0));
        }
        Self { wrong_drops: wrong_drops(game.position()), last_right }
    }
}

/// Crosses for the drops that a hint rules out, where they would still fit after its own.
fn notes(hint: &Hint, position: &BlurPosition) -> Vec<BlurMove> {
    let Advice::Place(drops) = &hint.advice else { return Vec::new() };
    let mut after = position.clone();
    for &drop in drops {
        after.play(BlurMove::Place(drop));
    }
    hint.rules_out().filter(|&drop| after.fits(drop)).map(BlurMove::RuleOut).collect()
}
