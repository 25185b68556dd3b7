//! Where a board's cells go: as large as fit, then compact, then scrolled.

use std::ops::Range;

use ratatui::layout::{Constraint, Rect};

use super::list::window;
use super::{DrawContext, Target, saturating_u16};
use crate::Size;

const GUTTER: u16 = 2;
/// In a window narrower than this, the panel goes under the board.
const SIDE_PANEL_MIN_WIDTH: u16 = 56;

/// The room for a board, and a panel beside it or, in a narrow window, under it.
pub(crate) struct BoardLayout {
    area: Rect,
    pub room: Rect,
    panel_width: Option<u16>,
}

impl BoardLayout {
    pub fn new(area: Rect) -> Self {
        if area.width < SIDE_PANEL_MIN_WIDTH {
            let room = Rect { height: area.height - (area.height * 2 / 5).min(12), ..area };
            return Self { area, room, panel_width: None };
        }
        let width = (area.width * 2 / 5).clamp(28, 32).max((area.width / 4).min(44));
        // A large board looks better with a margin round it.
        let margin = area.height / 32;
        let room = Rect::new(
            area.x + 1,
            area.y + margin,
            area.width - width - GUTTER - 2,
            area.height - 2 * margin,
        );
        Self { area, room, panel_width: Some(width) }
    }

    /// All of the area for the board, and no panel.
    pub fn bare(area: Rect) -> Self {
        Self { area, room: area, panel_width: None }
    }

    /// The places of a board of this size and of the panel, centred together.
    pub fn place(&self, (width, height): (u16, u16)) -> (Rect, Rect) {
        const PANEL_HEIGHT: u16 = 20;
        let board = self.room.centered(Constraint::Length(width), Constraint::Length(height));
        let Some(panel_width) = self.panel_width else {
            let panel = Rect::new(
                self.area.x + 1,
                board.bottom(),
                self.area.width.saturating_sub(2),
                self.area.bottom() - board.bottom(),
            );
            return (board, panel);
        };
        let gutter = GUTTER + (self.room.width - board.width).min(8) / 2;
        let board = Rect {
            x: self.area.x + (self.area.width - board.width - gutter - panel_width) / 2,
            ..board
        };
        let top =
            (board.y + 1).min(self.area.bottom().saturating_sub(PANEL_HEIGHT)).max(self.area.y + 1);
        (board, Rect::new(board.right() + gutter, top, panel_width, self.area.bottom() - top))
    }
}

/// How a board is to be cut up, in terminal cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pitch {
    pub cell: (u16, u16),
    /// What lies left of and above the first cell.
    pub before: (u16, u16),
    pub after: (u16, u16),
}

pub(crate) struct Grid {
    pub size: Size,
    pub pitch: Pitch,
    /// The whole board, margins included.
    pub area: Rect,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Grid {
    /// Lays a board out at the first pitch that fits, or else at the last, scrolled to show
    /// `focus`. Returns the panel's place too.
    pub fn new(
        frame: &mut DrawContext,
        layout: BoardLayout,
        size: Size,
        focus: &[(usize, usize)],
        pitches: &[Pitch],
    ) -> (Self, Rect) {
        let room = |pitch: &Pitch| {
            let cells = |length: u16, margins: u16, cell: u16| {
                usize::from(length.saturating_sub(margins) / cell)
            };
            (
                cells(layout.room.width, pitch.before.0 + pitch.after.0, pitch.cell.0)
                    .clamp(1, size.width),
                cells(layout.room.height, pitch.before.1 + pitch.after.1, pitch.cell.1)
                    .clamp(1, size.height),
            )
        };
        let fitting = pitches.iter().find(|pitch| room(pitch) == (size.width, size.height));
        let pitch = *fitting.or(pitches.last()).expect("there is a pitch to fall back on");
        let shown = room(&pitch);
        let (left, top) = frame.scroll.corner;
        let (mut across, mut down) = (
            window(left, shown.0, size.width, left + shown.0 / 2),
            window(top, shown.1, size.height, top + shown.1 / 2),
        );
        for &(x, y) in focus {
            across = window(across.start, shown.0, size.width, x);
            down = window(down.start, shown.1, size.height, y);
        }
        frame.scroll.corner = (across.start, down.start);
        frame.scroll.is_board_cut = shown != (size.width, size.height);
        let (area, panel) = layout.place((
            pitch.before.0 + saturating_u16(shown.0) * pitch.cell.0 + pitch.after.0,
            pitch.before.1 + saturating_u16(shown.1) * pitch.cell.1 + pitch.after.1,
        ));
        let grid = Self { size, pitch, area, columns: across, rows: down };
        for cell in grid.cells() {
            frame.target(grid.rect(cell), Target::Cell(cell));
        }
        (grid, panel)
    }

    pub fn shows(&self, cell: usize) -> bool {
        let (x, y) = self.size.xy(cell);
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// The cells on screen.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows.clone().flat_map(move |y| self.columns.clone().map(move |x| self.size.cell(x, y)))
    }

    /// A cell's corner in terminal cells from the board's. It may be scrolled out of sight.
    pub fn offset(&self, cell: usize) -> (i32, i32) {
        let (x, y) = self.size.xy(cell);
        let along = |at: usize, first: usize, before: u16, pitch: u16| {
            i32::from(before) + (at as i32 - first as i32) * i32::from(pitch)
        };
        (
            along(x, self.columns.start, self.pitch.before.0, self.pitch.cell.0),
            along(y, self.rows.start, self.pitch.before.1, self.pitch.cell.1),
        )
    }

    /// The place of a cell on screen.
    pub fn rect(&self, cell: usize) -> Rect {
        let (x, y) = self.offset(cell);
        Rect::new(
            self.area.x + x as u16,
            self.area.y + y as u16,
            self.pitch.cell.0,
            self.pitch.cell.1,
        )
    }

    /// Points to the parts that are out of sight.
    pub fn mark_edges(&self, frame: &mut DrawContext) {
        let (area, middle) =
            (self.area, (self.area.x + self.area.width / 2, self.area.y + self.area.height / 2));
        // With no margin at the sides, a mark there would hide a digit.
        let side = if self.pitch.before == (0, 1) { area.y } else { middle.1 };
        let marks = [
            (self.columns.start > 0, area.x + self.pitch.before.0.saturating_sub(1), side, "◀"),
            (self.columns.end < self.size.width, area.right().saturating_sub(1), side, "▶"),
            (
                self.rows.start > 0,
                if self.pitch.before.0 > 1 { area.x + 1 } else { middle.0 },
                area.y,
                "▲",
            ),
            (self.rows.end < self.size.height, middle.0, area.bottom().saturating_sub(1), "▼"),
        ];
        for (_, x, y, mark) in marks.into_iter().filter(|mark| mark.0) {
            frame.text(x, y, mark, frame.theme.base.patch(frame.theme.accent));
        }
    }
}
