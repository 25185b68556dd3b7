//! The boards of one Slide game, played on one clock. A standard game is a run of one.

use std::ops::Range;

use super::Mode;
use crate::game::puzzle::{Position, Score};
use crate::slide::{Board, Move};

#[derive(Clone, Debug)]
pub(crate) struct SlidePosition {
    mode: Mode,
    starts: Vec<Board>,
    /// For each board that has come up, how many moves had been played by then.
    first_moves: Vec<usize>,
    board: Board,
    played: usize,
    /// A blindfold try has been ended.
    is_revealed: bool,
}

impl SlidePosition {
    /// A run's later boards come from its seed.
    pub(super) fn new(board: &Board, mode: Mode, seed: Option<u64>) -> Option<Self> {
        board.check_solvable().ok()?;
        if mode.stage().is_some_and(|line| {
            !line.belongs_to(board.size()) || !line.area.holds_all_unsolved(board)
        }) {
            return None;
        }
        let mut starts = vec![board.clone()];
        if mode.is_run() {
            starts.extend(mode.boards(board.size(), seed?).ok()?.drain(1..));
        }
        Some(Self {
            mode,
            starts,
            first_moves: vec![0],
            board: board.clone(),
            played: 0,
            is_revealed: false,
        })
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The board in play, as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn starts(&self) -> &[Board] {
        &self.starts
    }

    /// Each board that has come up, and its place in the run's moves.
    pub fn played_boards(&self) -> impl Iterator<Item = (&Board, Range<usize>)> {
        let ends = self.first_moves.iter().skip(1).chain([&self.played]);
        self.starts.iter().zip(self.first_moves.iter().zip(ends).map(|(&first, &end)| first..end))
    }

    /// Whether the tiles must be drawn blank once the first move is made.
    pub fn is_hidden(&self) -> bool {
        self.mode.is_blind() && !self.is_revealed
    }

    /// Whether the board in play is as the mode wants it.
    pub fn is_board_done(&self) -> bool {
        self.mode.stage().map_or_else(|| self.board.is_solved(), |line| line.is_home(&self.board))
    }
}

impl Position for SlidePosition {
    type Move = Move;

    const PLAYBACK_SPEED: u32 = 8;

    fn play(&mut self, chosen: Move) -> bool {
        // In practice the earlier stages stay done.
        let is_locked = |cell| self.mode.stage().is_some_and(|line| !line.area.contains(cell));
        if self.board.source(chosen).is_none_or(is_locked) {
            return false;
        }
        self.board.slide(chosen);
        self.played += 1;
        if let Some(next) = self.starts.get(self.board_index() + 1).filter(|_| self.is_board_done())
        {
            self.board = next.clone();
            self.first_moves.push(self.played);
        }
        true
    }

    /// A board that is finished stays so, and so does a try that is over.
    fn take_back(&mut self, played: Move) -> bool {
        if self.is_revealed || self.played == self.first_moves[self.board_index()] {
            return false;
        }
        self.board.slide(played.opposite());
        self.played -= 1;
        true
    }

    fn end_try(&mut self) -> bool {
        self.is_hidden() && !std::mem::replace(&mut self.is_revealed, true)
    }

    fn reverse(played: Move) -> Move {
        played.opposite()
    }

    fn score(_: Move) -> Score {
        Score { moves: 1, lifts: 0 }
    }

    fn is_solved(&self) -> bool {
        self.is_board_done() && !self.is_hidden()
    }

    fn is_over(&self) -> bool {
        self.is_solved() || self.is_revealed
    }

    fn board_index(&self) -> usize {
        self.first_moves.len() - 1
    }

    fn write_move(played: Move) -> String {
        played.letter().into()
    }

    fn read_move(text: &str) -> Option<Move> {
        Move::from_letter(text.parse().ok()?)
    }
}
