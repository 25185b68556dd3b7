//! The part of a board that is still open, and the lines that can leave it next.

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::slide::{Board, Move, Moves};

/// An open area of at most this many cells is solved in one stage.
const LAST_STAGE_CELLS: usize = 8;

/// A rectangle that reaches the bottom right corner of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Area {
    top: usize,
    left: usize,
    board_width: usize,
    board_height: usize,
}

/// The tiles that one stage brings home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Line {
    pub area: Area,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Part {
    Row,
    Column,
    /// The whole area, in the last stage.
    Rest,
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self { top: 0, left: 0, board_width: size.width, board_height: size.height }
    }

    /// What is left of a board without the rows and columns that stand finished, and those lines.
    pub fn open_on(board: &Board) -> (Self, Vec<Line>) {
        let (mut area, mut finished) = (Self::whole(board.size()), Vec::new());
        while let Some(line) = area.edges().find(|line| line.is_home(board)) {
            finished.push(line);
            area = line.area_after().unwrap_or(area);
        }
        (area, finished)
    }

    pub fn board_size(self) -> Size {
        Size::new(self.board_width, self.board_height)
    }

    pub fn size(self) -> Size {
        Size::new(self.board_width - self.left, self.board_height - self.top)
    }

    pub fn contains(self, cell: usize) -> bool {
        let (x, y) = self.board_size().xy(cell);
        x >= self.left && y >= self.top
    }

    /// Whether every tile outside the area is home.
    pub fn holds_all_unsolved(self, board: &Board) -> bool {
        (0..board.size().cells()).all(|cell| self.contains(cell) || board.is_home(cell))
    }

    /// The board's cell for one of the area's own.
    fn board_cell(self, cell: usize) -> usize {
        let (x, y) = self.size().xy(cell);
        self.board_size().cell(self.left + x, self.top + y)
    }

    /// The top row and the left column, where the area would still be a puzzle without them.
    fn edges(self) -> impl Iterator<Item = Line> {
        let Size { width, height } = self.size();
        let parts = [(height > 2).then_some(Part::Row), (width > 2).then_some(Part::Column)];
        parts.into_iter().flatten().map(move |part| Line { area: self, part })
    }

    /// What the next stage can be. The row comes first.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let is_last = self.size().cells() <= LAST_STAGE_CELLS;
        let rest = is_last.then_some(Line { area: self, part: Part::Rest });
        self.edges().filter(move |_| !is_last).chain(rest)
    }

    /// The area as a board of its own, with its tiles numbered afresh. Every tile outside it must be
    /// home.
    pub fn extract(self, board: &Board) -> Board {
        let tiles =
            (0..self.size().cells()).map(|cell| match board.tiles()[self.board_cell(cell)] {
                0 => 0,
                tile => {
                    let (x, y) = board.size().xy(board.home(tile));
                    self.size().cell(x - self.left, y - self.top) as u16 + 1
                }
            });
        Board::from_permutation(self.size(), tiles.collect())
    }

    /// The whole board with this position in the area, and every other tile home.
    pub fn embed(self, inner: &Board) -> Board {
        let mut tiles: Vec<u16> = (1..=self.board_size().cells() as u16).collect();
        for (cell, &tile) in inner.tiles().iter().enumerate() {
            let home = self.board_cell(inner.home(tile));
            tiles[self.board_cell(cell)] = if tile == 0 { 0 } else { home as u16 + 1 };
        }
        Board::from_permutation(self.board_size(), tiles)
    }
}

impl Line {
    /// The stages of a game on this board that goes by rows.
    pub fn by_rows(size: Size) -> impl Iterator<Item = Self> {
        let first = Area::whole(size).lines().next();
        std::iter::successors(first, |line| line.area_after()?.lines().next())
    }

    /// Whether this is a stage of some game on a board of this size. A stored one may not be.
    pub fn belongs_to(self, size: Size) -> bool {
        let Area { top, left, .. } = self.area;
        self.area.board_size() == size
            && left < size.width - 1
            && top < size.height - 1
            && self.area.lines().any(|line| line == self)
    }

    /// How many tiles it has.
    pub fn length(self) -> usize {
        match self.part {
            Part::Row => self.area.size().width,
            Part::Column => self.area.size().height,
            Part::Rest => self.area.size().cells() - 1,
        }
    }

    /// Its cells on the board, in rising order.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let stride = if self.part == Part::Column { self.area.size().width } else { 1 };
        (0..self.length()).map(move |index| self.area.board_cell(index * stride))
    }

    /// Its tiles, in rising order.
    pub fn tiles(self) -> Vec<u16> {
        self.cells().map(|cell| cell as u16 + 1).collect()
    }

    pub fn is_home(self, board: &Board) -> bool {
        self.cells().all(|cell| board.is_home(cell))
    }

    pub fn area_after(self) -> Option<Area> {
        match self.part {
            Part::Row => Some(Area { top: self.area.top + 1, ..self.area }),
            Part::Column => Some(Area { left: self.area.left + 1, ..self.area }),
            Part::Rest => None,
        }
    }

    /// `row 2`, `column 1` or `the rest`.
    pub fn name(self) -> String {
        match self.part {
            Part::Row => format!("row {}", self.area.top + 1),
            Part::Column => format!("column {}", self.area.left + 1),
            Part::Rest if self.area.size() == self.area.board_size() => "the board".into(),
            Part::Rest => "the rest".into(),
        }
    }

    /// The open area as a board on which this line is the first tiles. A column is turned into a
    /// row, so that the searches need know only rows.
    pub(super) fn as_row(self, board: &Board) -> Board {
        let inner = self.area.extract(board);
        if self.part == Part::Column { inner.transposed() } else { inner }
    }

    /// Moves on the board for those on [`Self::as_row`]'s, or the other way round.
    pub(super) fn turn(self, moves: &[Move]) -> Moves {
        let turn =
            |&played: &Move| if self.part == Part::Column { played.transposed() } else { played };
        moves.iter().map(turn).collect()
    }
}
