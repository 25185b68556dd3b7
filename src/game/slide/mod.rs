//! Slide as a game: its rules for a session, and its coach.

mod coach;
mod lessons;
mod plan;
mod tasks;
mod timeline;
mod tutor;

pub(crate) use coach::Coach;
pub(crate) use lessons::{lesson, next_lesson};
pub(crate) use plan::Plan;
pub(super) use tasks::start_final_par;
pub(crate) use tasks::{start_review, start_stage_review};
pub(crate) use timeline::Timeline;
pub(crate) use tutor::Tutor;

use super::puzzle::Score;
use super::{AnyBoard, GameInfo, JobQueue, Par, Puzzle, PuzzleKind, Session, SessionStack};
use crate::slide::{Board, Move};

#[derive(Debug)]
pub(crate) struct SlideGame {
    pub stack: SessionStack<Board>,
    pub coach: Coach,
}

impl SlideGame {
    pub(super) fn new(stack: SessionStack<Board>) -> Self {
        Self { coach: Coach::new(&stack.current.info), stack }
    }

    pub fn session(&self) -> &Session<Board> {
        &self.stack.current
    }

    pub fn board(&self) -> &Board {
        self.stack.current.position()
    }

    /// Slides one tile, or with `is_far` all that can go that way.
    pub fn slide(&mut self, direction: Move, is_far: bool) {
        while self.stack.current.play(direction) && is_far {}
    }

    /// Slides every tile from this cell to the gap, if they share a row or a column.
    pub fn push(&mut self, cell: usize) {
        let size = self.board().size();
        let (x, y) = size.xy(cell);
        let (gap_x, gap_y) = size.xy(self.board().gap());
        let step = (gap_x.cmp(&x) as isize, gap_y.cmp(&y) as isize);
        if let Some(direction) = Move::ALL.into_iter().find(|direction| direction.step() == step) {
            while self.board().gap() != cell && self.stack.current.play(direction) {}
        }
    }

    /// Lets the coach catch up with the game and its searches. The error is a search that failed.
    pub fn sync(&mut self, jobs: &mut JobQueue) -> Result<(), String> {
        self.coach.sync(&mut self.stack.current, jobs)
    }

    /// A win is itself a solution, so par is no longer than it.
    pub(super) fn finish_par(&mut self, ended: &mut GameInfo) {
        if ended.finished && ended.board.kind() == PuzzleKind::Slide {
            ended.offer_par(Par { length: ended.moves, proven: false });
            if self.stack.current.info.id == ended.id {
                self.stack.current.info.par = ended.par;
            }
        }
    }
}

impl Puzzle for Board {
    type Move = Move;

    const KIND: PuzzleKind = PuzzleKind::Slide;
    const PLAYBACK_SPEED: u32 = 8;

    fn set_up(board: &AnyBoard) -> Option<Self> {
        let AnyBoard::Slide(board) = board else { return None };
        board.check_solvable().ok().map(|()| board.clone())
    }

    fn play(&mut self, chosen: Move) -> bool {
        self.slide(chosen).is_some()
    }

    fn reverse(played: Move) -> Move {
        played.opposite()
    }

    fn score(_: Move) -> Score {
        Score { moves: 1, lifts: 0 }
    }

    fn is_solved(&self) -> bool {
        Self::is_solved(self)
    }

    fn write_move(played: Move) -> String {
        played.letter().into()
    }

    fn read_move(text: &str) -> Option<Move> {
        Move::from_letter(text.parse().ok()?)
    }
}
