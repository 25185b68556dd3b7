//! Tiles drawn with characters alone.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::tile::{Tile, label};
use crate::tui::style::TileLook;
use crate::tui::widgets::DrawContext;
use crate::tui::widgets::grid::Grid;

/// With no colour, weight alone tells the tiles apart.
fn plain_style(frame: &DrawContext, tile: &Tile) -> Style {
    match tile.look {
        TileLook::Hinted if !frame.theme.has_color() => tile.paint.label.reversed(),
        _ => tile.paint.label,
    }
}

/// For terminals with no colour or no block characters.
pub(super) fn draw_boxed(frame: &mut DrawContext, grid: &Grid, tiles: &[Tile]) {
    for tile in tiles {
        let style = plain_style(frame, tile);
        let area = grid.rect(tile.cell);
        let area = Rect { width: area.width - 1, ..area }.intersection(frame.buffer.area);
        frame.clear(area, style);
        let border = match tile.look {
            TileLook::Finished => Block::new(),
            TileLook::Dim => Block::bordered().border_type(BorderType::Rounded),
            _ => Block::bordered().border_type(BorderType::Thick),
        };
        border.render(area, frame.buffer);
        label(
            frame,
            Rect::new(area.x + 1, area.y + area.height / 2, area.width.saturating_sub(2), 1),
            tile,
            style,
        );
    }
}

/// One row to a tile, with a gutter if there is room for one.
pub(super) fn draw_compact(frame: &mut DrawContext, grid: &Grid, tiles: &[Tile]) {
    for tile in tiles {
        let area = grid.rect(tile.cell);
        let area = Rect { width: area.width - grid.pitch.before.0, ..area };
        let style = plain_style(frame, tile);
        frame.clear(area, style);
        label(frame, area, tile, style);
    }
}
