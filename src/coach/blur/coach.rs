//! Blur's coach. Each press of the hint key tells more: where to look, then each link of the
//! reasoning, then the move.

use super::solution::Solution;
use crate::blur::{self, Advice, Hint, InkDrop};
use crate::game::{Assist, BlurGame, BlurMove, BlurPosition, Change, Event, Position};
use crate::jobs::{CheckDrops, FindHint, Job, JobStatus, Jobs, Progress, SolveCloth};

type Changes = Vec<Change<BlurMove>>;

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
    /// It has asked for a hint's moves to be made.
    Moving,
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
}

impl Coach {
    /// The hint that was asked for, or the one behind a solution's next move.
    pub fn hint(&self, game: &BlurGame) -> Option<(&Hint, HintDetail)> {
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

    #[must_use]
    pub fn ask_hint(&mut self, game: &BlurGame, jobs: &mut Jobs) -> Changes {
        self.presses += 1;
        self.answer_presses(game, jobs)
    }

    pub fn ask_solve(&mut self, position: &BlurPosition, jobs: &mut Jobs) {
        let (board, placed) = (position.board().clone(), position.placed().to_vec());
        self.state = State::Solving(jobs.start(SolveCloth { board, placed }));
        self.presses = 0;
    }

    pub fn ask_check(&mut self, position: &BlurPosition, jobs: &mut Jobs) {
        let (board, placed) = (position.board().clone(), position.placed().to_vec());
        self.state = State::Checking(jobs.start(CheckDrops { board, placed }));
        self.presses = 0;
    }

    /// Goes along the reasoning on screen. `None` if it does not have several links to go along.
    pub fn step(&mut self, game: &BlurGame, by: isize) -> Option<Changes> {
        match &mut self.state {
            State::Showing(hint, HintDetail::Why(link)) if hint.links.len() > 1 => {
                *link = link.saturating_add_signed(by).min(hint.links.len() - 1);
                Some(Vec::new())
            }
            State::Playing(solution) => {
                let mut replay = game.playback()?.clone();
                solution.step(&mut replay, by);
                Some(vec![Change::SetPlayback(replay)])
            }
            _ => None,
        }
    }

    pub fn close(&mut self) {
        self.state = State::Idle;
        self.presses = 0;
    }

    /// A drop or a cross that comes or goes outdates what the coach has said.
    pub fn follow(&mut self, events: &[Event<BlurMove>], game: &BlurGame, jobs: &mut Jobs) {
        let is_outdating = |played| !matches!(played, BlurMove::Pencil(_) | BlurMove::Bookmark);
        match self.state {
            State::Playing(_) if game.playback().is_some() => {}
            State::Moving if self.presses > 0 && !game.position().is_solved() => {
                self.find_hint(game.position(), jobs)
            }
            State::Playing(_) | State::Moving => self.close(),
            _ if events.iter().filter_map(Event::played).any(is_outdating) => self.close(),
            _ => {}
        }
    }

    pub fn receive_hint(
        &mut self,
        progress: Progress<Option<Hint>>,
        game: &BlurGame,
        jobs: &mut Jobs,
    ) -> anyhow::Result<Changes> {
        let presses = self.presses;
        self.close();
        let Some(hint) = progress.into_result()? else { return Ok(Vec::new()) };
        let is_step = matches!(hint.advice, Advice::Place(_));
        self.state =
            State::Showing(hint, if is_step { HintDetail::Where } else { HintDetail::Why(0) });
        self.presses = presses.saturating_sub(1);
        Ok([vec![Change::Assist(Assist::Hint)], self.answer_presses(game, jobs)].concat())
    }

    pub fn receive_solution(&mut self, progress: Progress<Vec<Hint>>) -> anyhow::Result<Changes> {
        self.close();
        let (solution, moves) = Solution::new(progress.into_result()?);
        self.state = State::Playing(solution);
        Ok(vec![Change::PlaySolution(moves)])
    }

    pub fn receive_check(
        &mut self,
        progress: Progress<Vec<InkDrop>>,
        game: &BlurGame,
    ) -> anyhow::Result<Changes> {
        self.close();
        self.state = State::Checked(Check::new(game, &progress.into_result()?));
        Ok(vec![Change::Assist(Assist::Check)])
    }

    fn find_hint(&mut self, position: &BlurPosition, jobs: &mut Jobs) {
        let (board, placed) = (position.board().clone(), position.placed().to_vec());
        self.state =
            State::FindingHint(jobs.start(FindHint { board, placed, crossed: position.crossed() }));
    }

    /// Tells more for each press, until it comes to a move or must wait for a hint.
    fn answer_presses(&mut self, game: &BlurGame, jobs: &mut Jobs) -> Changes {
        while self.presses > 0 && self.search_status().is_none() {
            let State::Showing(hint, detail) = &mut self.state else {
                self.find_hint(game.position(), jobs);
                break;
            };
            self.presses -= 1;
            match *detail {
                HintDetail::Where => *detail = HintDetail::Why(0),
                HintDetail::Why(link) if link + 1 < hint.links.len() => {
                    *detail = HintDetail::Why(link + 1)
                }
                HintDetail::Why(_) => {
                    let moves =
                        [notes(hint, game.position()), BlurMove::following(&hint.advice)].concat();
                    self.state = State::Moving;
                    return vec![Change::Play(moves)];
                }
            }
        }
        Vec::new()
    }
}

impl Check {
    fn new(game: &BlurGame, answer: &[InkDrop]) -> Self {
        let wrong_drops =
            |position: &BlurPosition| blur::difference(position.placed(), answer).len();
        let mut earlier = game.position().clone();
        let mut last_right = game.moves().len();
        while wrong_drops(&earlier) > 0 {
            last_right -= 1;
            earlier.take_back(game.moves()[last_right].0);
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
