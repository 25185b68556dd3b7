//! The moves of one board with the clock at each, and the times of its stages.

use std::time::Duration;

use crate::game::{AnyBoard, Par, Session};
use crate::slide::{Board, Line, Move, Stage, StagePar};

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub start: Board,
    pub moves: Vec<Move>,
    /// The clock at each move, counted from when the board came up.
    pub times: Vec<Duration>,
}

/// How one stage went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub line: Line,
    pub moves: usize,
    pub time: Duration,
    /// The longest wait before one of its moves.
    pub longest_pause: Duration,
}

impl From<&StagePar> for Par {
    fn from(par: &StagePar) -> Self {
        Self { length: par.best.len() as u32, proven: par.proven }
    }
}

impl Timeline {
    pub fn of(game: &Session<Board>) -> Self {
        let AnyBoard::Slide(start) = game.info.board.clone() else {
            unreachable!("a Slide game has a Slide board")
        };
        let (moves, times) = game.moves().iter().copied().unzip();
        Self { start, moves, times }
    }

    pub fn position(&self, played: usize) -> Board {
        self.start.after(&self.moves[..played]).expect("a session holds only legal moves")
    }

    /// The clock when this many moves had been played.
    pub fn time_at(&self, played: usize) -> Duration {
        played.checked_sub(1).map_or(Duration::ZERO, |last| self.times[last])
    }

    pub fn stages(&self) -> Vec<Stage> {
        Stage::cut(&self.start, &self.moves)
    }

    pub fn split(&self, stage: &Stage) -> Split {
        let wait = |index: usize| self.time_at(index + 1).saturating_sub(self.time_at(index));
        Split {
            line: stage.line,
            moves: stage.moves.len(),
            time: stage.moves.clone().map(wait).sum(),
            longest_pause: stage.moves.clone().map(wait).max().unwrap_or_default(),
        }
    }
}
