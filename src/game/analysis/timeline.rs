//! The moves of one board with the clock at each, and the times of its stages.

use std::ops::Range;
use std::time::Duration;

use crate::game::SlideGame;
use crate::game::sharing::replay_link::Solve;
use crate::slide::{Board, Line, Metric, Move, Stage};

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub start: Board,
    pub moves: Vec<Move>,
    /// The clock at each move, counted from when the board came up, or from the game's first move.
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

impl Timeline {
    /// Each board of a game that has come up.
    pub fn all(game: &SlideGame) -> Vec<Self> {
        let timeline = |(start, range): (&Board, Range<usize>)| {
            let began = range
                .start
                .checked_sub(1)
                .map_or(game.info.study_time, |last| game.moves()[last].1);
            let played = game.moves()[range].iter().filter_map(|&(played, time)| {
                Some((played.direction()?, time.saturating_sub(began)))
            });
            let (moves, times) = played.unzip();
            Self { start: start.clone(), moves, times }
        };
        game.position().played_boards().map(timeline).collect()
    }

    /// The number of moves on all these boards.
    pub fn length(boards: &[Self], metric: Metric) -> u32 {
        boards.iter().map(|board| metric.length(&board.moves)).sum()
    }

    pub fn to_solve(&self) -> Solve {
        let solve =
            Solve::new(self.start.clone(), self.moves.clone().into(), Some(self.times.clone()));
        solve.expect("a game holds only legal moves, in order of time")
    }

    /// Moves that came with no times have none.
    pub fn is_timed(&self) -> bool {
        self.times.last().is_some_and(|time| !time.is_zero())
    }

    pub fn position(&self, played: usize) -> Board {
        self.start.after(&self.moves[..played]).expect("a game holds only legal moves")
    }

    /// The clock when this many moves had been played.
    pub fn time_at(&self, played: usize) -> Duration {
        played.checked_sub(1).map_or(Duration::ZERO, |last| self.times[last])
    }

    pub fn stages(&self) -> Vec<Stage> {
        Stage::cut(&self.start, &self.moves)
    }

    /// The time before the move with this index.
    pub fn wait(&self, index: usize) -> Duration {
        self.time_at(index + 1).saturating_sub(self.time_at(index))
    }

    /// The stages that were finished, and took any moves.
    pub fn played_stages(&self) -> impl Iterator<Item = Stage> {
        self.stages().into_iter().filter(|stage| stage.finished && !stage.moves.is_empty())
    }

    pub fn splits(&self) -> Vec<Split> {
        self.played_stages().map(|stage| self.split(&stage)).collect()
    }

    pub fn split(&self, stage: &Stage) -> Split {
        let wait = |index| self.wait(index);
        Split {
            line: stage.line,
            moves: stage.moves.len(),
            time: stage.moves.clone().map(wait).sum(),
            longest_pause: stage.moves.clone().map(wait).max().unwrap_or_default(),
        }
    }
}
