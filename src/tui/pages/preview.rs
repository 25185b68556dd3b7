//! A board with nothing on it, beside a list of levels.

use ratatui::layout::Rect;

use crate::game::AnyBoard;
use crate::tui::blur::Cloth;
use crate::tui::slide::{SlideBoard, TileOptions};
use crate::tui::state::Appearance;
use crate::tui::widgets::DrawContext;

pub(super) fn draw_board(
    frame: &mut DrawContext,
    area: Rect,
    board: &AnyBoard,
    appearance: &Appearance,
) {
    match board {
        AnyBoard::Slide(board) => {
            SlideBoard::new(board, TileOptions::new(appearance)).draw_alone(frame, area)
        }
        AnyBoard::Blur(board) => Cloth::of(board).draw_alone(frame, area),
    }
}
