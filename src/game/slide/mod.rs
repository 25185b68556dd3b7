//! Slide as a game: its rules for a session, and its coach.

mod coach;
mod lessons;
mod par;
mod plan;
mod run;
mod tasks;
mod timeline;
mod tutor;
mod weakness;

pub(crate) use coach::Coach;
pub(crate) use lessons::{has_finished_lesson, lesson, next_lesson};
pub(super) use par::{Pars, start_final_search};
pub(crate) use plan::Plan;
pub(crate) use run::Run;
pub(crate) use tasks::{start_review, start_stage_review, start_stage_samples};
pub(crate) use timeline::{Split, Timeline};
pub(crate) use tutor::Tutor;
pub(crate) use weakness::{StageMeans, StageSample, stage_means, worst_stage};

use super::{
    AnyBoard, GameInfo, JobQueue, NewPuzzle, Par, PuzzleKind, SavedGame, Session, SessionStack,
    Source,
};
use crate::slide::{self, Board, Metric, Move};

#[derive(Debug)]
pub(crate) struct SlideGame {
    pub stack: SessionStack<Run>,
    pub coach: Coach,
    /// The path of the picture on the tiles, which is empty for the built-in one.
    pub picture: Option<String>,
}

impl SlideGame {
    pub(super) fn new(stack: SessionStack<Run>) -> Self {
        Self { coach: Coach::default(), stack, picture: None }
    }

    pub fn session(&self) -> &Session<Run> {
        &self.stack.current
    }

    pub fn board(&self) -> &Board {
        self.stack.current.position().board()
    }

    /// Slides one tile, or with `is_far` all that can go that way.
    pub fn slide(&mut self, direction: Move, is_far: bool) {
        let mut distance = 1;
        let (dx, dy) = direction.step();
        while is_far
            && self
                .board()
                .size()
                .offset(self.board().gap(), -dx * (distance + 1), -dy * (distance + 1))
                .is_some()
        {
            distance += 1;
        }
        self.slide_tiles(direction, distance as usize);
    }

    /// A run of tiles never goes on into the next board.
    fn slide_tiles(&mut self, direction: Move, count: usize) {
        let index = self.session().position().index();
        for _ in 0..count {
            if self.session().position().index() == index {
                self.stack.current.play(direction);
            }
        }
    }

    /// Slides every tile from this cell to the gap, if they share a row or a column.
    pub fn push(&mut self, cell: usize) {
        let board = self.board();
        if let Some(direction) = board.way_to_gap(cell) {
            self.slide_tiles(direction, board.size().distance(cell, board.gap()));
        }
    }

    /// Lets the coach catch up with the game and its searches. The error is a search that failed.
    pub fn sync(&mut self, metric: Metric, jobs: &mut JobQueue) -> Result<(), String> {
        self.coach.sync(&mut self.stack.current, metric, jobs)
    }

    /// A win is itself a solution, so par is no longer than it.
    pub(super) fn finish_par(&mut self, ended: &mut GameInfo) {
        if ended.is_won() && ended.board.kind() == PuzzleKind::Slide {
            ended.offer_par(Par { length: ended.moves, proven: false });
            if self.stack.current.info.id == ended.id {
                self.stack.current.info.par = ended.par;
            }
        }
    }
}

/// The game in a text that holds a board and its moves. `None` if it is no such text.
pub(crate) fn read_game(text: &str) -> Option<Result<SavedGame, String>> {
    let (start, Some(moves)) = slide::read_played(text).ok()? else { return None };
    let replay = || {
        let board = AnyBoard::Slide(start.clone());
        board.check_playable()?;
        start.after(&moves).map_err(|error| error.to_string())?;
        let game = Session::<Run>::new(0, NewPuzzle::given(board, Source::Supplied));
        let mut game = game.expect("the board is playable");
        for &played in moves.iter() {
            game.play(played);
        }
        Ok(game.save())
    };
    Some(replay())
}
