//! People solve a line at a time. This cuts a game into those stages, and judges each against the
//! fewest moves that would have finished it.
//!
//! That par is exact up to 5×5. Beyond, it is the shorter of a beam and the lessons' method.

mod area;
mod beam;
mod exact;
mod judge;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use area::{Area, Line, Part};
pub(crate) use judge::{Detour, StageSolver};

use serde::{Deserialize, Serialize};

use super::{Board, Move, Moves};

/// The moves spent on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub line: Line,
    /// The position where it starts.
    pub start: Board,
    /// Its place in the game's moves.
    pub moves: Range<usize>,
    pub finished: bool,
    /// Filled in by [`StageSolver`].
    pub par: Option<StagePar>,
    /// For each of its moves that is judged, what it wasted.
    pub verdicts: Vec<Option<Waste>>,
    pub detours: Vec<Detour>,
}

/// The shortest way known to finish a stage from its start, with the gap inside the open area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StagePar {
    pub best: Moves,
    pub proven: bool,
}

/// The proof that a move made its stage longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Waste {
    /// 1 if the move gained nothing, and 2 if it lost ground.
    pub moves: usize,
    /// `None` if the line stood finished, and should have been left alone.
    pub better: Option<Move>,
}

impl Stage {
    /// Cuts a game into stages. The moves must be legal.
    pub fn cut(start: &Board, moves: &[Move]) -> Vec<Self> {
        let home_since = home_since(start, moves);
        let finish =
            |line: &Line| line.cells().try_fold(0, |last, cell| Some(home_since[cell]?.max(last)));
        let mut stages: Vec<Self> = Vec::new();
        let mut board = start.clone();
        let mut area = Some(Area::whole(start.size()));
        while let Some(open) = area {
            // If neither line is finished, the player is on the one with more tiles placed. The row
            // comes first among the lines, so it wins a tie.
            let placed =
                |line: &Line| line.cells().take_while(|&cell| home_since[cell].is_some()).count();
            let line =
                open.lines().min_by_key(|line| finish(line).unwrap_or(usize::MAX - placed(line)));
            let line = line.expect("an open area has a next line");
            let from = stages.last().map_or(0, |last| last.moves.end);
            let to = finish(&line).map_or(moves.len(), |end| end.max(from));
            let finished = finish(&line).is_some();
            let end = board.after(&moves[from..to]).expect("the moves are legal");
            stages.push(Self {
                line,
                start: std::mem::replace(&mut board, end),
                moves: from..to,
                finished,
                par: None,
                verdicts: Vec::new(),
                detours: Vec::new(),
            });
            area = line.area_after().filter(|_| finished);
        }
        stages
    }

    /// The moves that a shorter way is known to save.
    pub fn wasted(&self) -> usize {
        match &self.par {
            Some(par) if self.finished => self.moves.len().saturating_sub(par.best.len()),
            _ => self.verdicts.iter().flatten().map(|waste| waste.moves).sum(),
        }
    }

    /// The moves still needed before each of the stage's own `moves`: exact as far as they are
    /// judged, and then a lower bound.
    pub fn moves_left(&self, moves: &[Move]) -> Vec<u32> {
        let tiles = self.line.tiles();
        let mut board = self.start.clone();
        let mut exact = self.par.as_ref().map_or(0, |par| par.best.len());
        let mut left = Vec::new();
        for (index, &played) in moves.iter().enumerate() {
            match self.verdicts.get(index) {
                Some(verdict) => {
                    left.push(exact as u32);
                    exact = exact + verdict.map_or(0, |waste| waste.moves) - 1;
                }
                None => {
                    left.push(
                        tiles.iter().map(|&tile| board.distance_home(tile)).sum::<usize>() as u32
                    )
                }
            }
            board.slide(played);
        }
        left
    }
}

/// For each cell, the number of moves after which its own tile stays in it to the end.
pub(super) fn home_since(start: &Board, moves: &[Move]) -> Vec<Option<usize>> {
    let mut board = start.clone();
    let mut last_change = vec![0; start.size().cells()];
    for (played, &direction) in (1..).zip(moves) {
        last_change[board.gap()] = played;
        board.slide(direction);
        last_change[board.gap()] = played;
    }
    let cells = last_change.into_iter().enumerate();
    cells.map(|(cell, played)| board.is_home(cell).then_some(played)).collect()
}
