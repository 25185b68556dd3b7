//! The boards of one Slide game, played on one clock. A standard game is a run of one.

use std::ops::Range;
use std::time::Duration;

use super::{Milestone, Position};
use crate::Size;
use crate::game::puzzles::slide::Mode;
use crate::game::{AnyBoard, NewPuzzle};
use crate::slide::{Area, Board, Line, Move, Stage};

/// [`SlideMove::Reveal`] in a saved log.
const REVEAL: &str = "end";

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub(crate) enum SlideMove {
    Tile(Move),
    /// Shows a blindfold board's numbers, which ends the game.
    Reveal,
}

impl SlideMove {
    pub fn direction(self) -> Option<Move> {
        if let Self::Tile(direction) = self { Some(direction) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SlidePosition {
    mode: Mode,
    starts: Vec<Board>,
    /// For each board that has come up, how many moves had been played by then.
    first_moves: Vec<usize>,
    board: Board,
    played: usize,

    is_revealed: bool,
}

impl SlidePosition {
    /// A run's later boards come from its seed.
    fn new(board: &Board, mode: Mode, seed: Option<u64>) -> Option<Self> {
        board.check_solvable().ok()?;
        if !mode.suits(board.size())
            || mode.stage().is_some_and(|line| !line.area.holds_all_unsolved(board))
        {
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

    /// Which board is in play, in a run.
    pub fn board_index(&self) -> usize {
        self.first_moves.len() - 1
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
        self.mode.is_done(&self.board)
    }
}

impl Position for SlidePosition {
    type Move = SlideMove;

    const PLAYBACK_SPEED: u32 = 8;

    fn start(NewPuzzle { board, origin }: &NewPuzzle) -> Option<Self> {
        let AnyBoard::Slide(board) = board else { return None };
        Self::new(board, origin.recipe.mode(), origin.source.seed())
    }

    fn play(&mut self, chosen: SlideMove) -> bool {
        let SlideMove::Tile(chosen) = chosen else {
            return self.is_hidden() && !std::mem::replace(&mut self.is_revealed, true);
        };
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
    fn take_back(&mut self, played: SlideMove) -> Option<SlideMove> {
        let back = played.direction()?.opposite();
        if self.played == self.first_moves[self.board_index()] {
            return None;
        }
        self.board.slide(back);
        self.played -= 1;
        Some(back.into())
    }

    fn is_counted(played: SlideMove) -> bool {
        played != SlideMove::Reveal
    }

    fn is_solved(&self) -> bool {
        self.is_board_done() && !self.is_hidden()
    }

    fn is_over(&self) -> bool {
        self.is_solved() || self.is_revealed
    }

    fn write_move(played: SlideMove) -> String {
        played.direction().map_or(REVEAL.into(), |direction| direction.letter().into())
    }

    fn read_move(text: &str) -> Option<SlideMove> {
        if text == REVEAL {
            return Some(SlideMove::Reveal);
        }
        Move::from_letter(text.parse().ok()?).map(SlideMove::Tile)
    }

    fn move_number(played: SlideMove, _: Size) -> Option<u32> {
        Some(played.direction()? as u32)
    }

    fn numbered_move(number: u32, _: Size) -> Option<SlideMove> {
        Move::ALL.into_iter().find(|&way| way as u32 == number).map(SlideMove::Tile)
    }

    /// The tiles of finished lines count in full, and those of the next line by how near home they are.
    fn nearness(&self) -> f32 {
        if self.is_over() || self.is_hidden() {
            return f32::from(self.is_solved());
        }
        let (board, size) = (&self.board, self.board.size());
        let (open, finished) = Area::open_on(board);
        let farthest = (open.size().width + open.size().height - 2) as f32;
        let of_tile = |&tile: &u16| 1.0 - board.distance_home(tile) as f32 / farthest;
        let of_line = |line: Line| line.tiles().iter().map(of_tile).sum::<f32>();
        let next = open.lines().map(of_line).fold(0.0, f32::max);
        let done: usize = finished.iter().map(|line| line.length()).sum();
        let of_board = (done as f32 + next) / (size.cells() - 1) as f32;
        (self.board_index() as f32 + of_board) / self.starts.len() as f32
    }

    /// A run's are its boards, and a single board's its stages. A blindfold player is told of none.
    fn milestones(&self, moves: &[(SlideMove, Duration)]) -> Vec<Milestone> {
        let milestone = |name, done: usize, all: usize, played: usize| Milestone {
            name,
            share: done as f32 / all as f32,
            time: moves[played - 1].1,
        };
        if self.is_hidden() {
            return Vec::new();
        }
        if self.mode.is_run() {
            let done = self.board_index() + usize::from(self.is_solved());
            let boards = (1..=done).zip(self.played_boards());
            return boards
                .map(|(number, (_, range))| {
                    milestone(format!("board {number}"), number, self.starts.len(), range.end)
                })
                .collect();
        }
        let played: Vec<Move> = moves.iter().filter_map(|(played, _)| played.direction()).collect();
        let (mut home, tiles) = (0, self.board.size().cells() - 1);
        let stages =
            Stage::cut(&self.starts[0], &played).into_iter().filter(|stage| stage.finished);
        stages
            .filter_map(|Stage { line, moves, .. }| {
                home += line.length();
                (moves.end > 0).then(|| milestone(line.name(), home, tiles, moves.end))
            })
            .collect()
    }
}
