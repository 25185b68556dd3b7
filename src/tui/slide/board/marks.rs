//! What a hint draws round the tiles' numbers: arrows on their edges, and the outline of a home.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};

use crate::slide::Move;
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::{DrawContext, figures};

/// On lower tiles these marks would hide the numbers, so signs stand beside the numbers instead.
pub(super) const MIN_HEIGHT: u16 = 3;

const DASHED: border::Set = border::Set {
    horizontal_top: "╌",
    horizontal_bottom: "╌",
    vertical_left: "╎",
    vertical_right: "╎",
    ..border::ROUNDED
};

/// An arrow on the edge of a tile that leads when it slides this way.
pub(super) fn draw_arrow(
    frame: &mut DrawContext,
    grid: &Grid,
    cell: usize,
    way: Move,
    style: Style,
) {
    let tile = grid.rect(cell);
    let is_roomy = tile.height > MIN_HEIGHT;
    // A solid tile of odd height starts in the middle of its first row, and each ends in a gutter.
    let inset = u16::from(is_roomy && frame.theme.has_pixels());
    let (middle_x, middle_y) = (tile.x + (tile.width - 1) / 2, tile.y + (tile.height - 1) / 2);
    let (x, y) = match way {
        Move::Up => (middle_x, tile.y + inset * (tile.height % 2)),
        Move::Down => (middle_x, tile.bottom() - 1 - inset),
        Move::Left => (tile.x, middle_y),
        Move::Right => (tile.right() - 2, middle_y),
    };
    let arrow = figures::arrow(way);
    if is_roomy {
        frame.text(x.saturating_sub(1), y, &format!(" {arrow} "), style);
    } else {
        frame.text(x, y, arrow, style);
    }
}

/// A dashed line round a cell, with a label on top if that fits.
pub(super) fn draw_outline(frame: &mut DrawContext, grid: &Grid, cell: usize, label: &str) {
    let (tile, theme) = (grid.rect(cell), frame.theme);
    let (area, style) = if theme.has_pixels() {
        let gutters =
            Rect::new(tile.x - 1, tile.y + tile.height % 2 - 1, tile.width + 1, tile.height + 1);
        (gutters, theme.strong.bg(theme.well()))
    } else {
        (Rect { width: tile.width - 1, ..tile }, theme.base.patch(theme.strong))
    };
    let titles = [format!(" {label} "), label.to_owned()].into_iter();
    let mut titles =
        titles.filter(|title| !label.is_empty() && title.len() + 2 <= area.width.into());
    let outline = Block::bordered().border_set(DASHED).border_style(style);
    let title = ratatui::text::Line::styled(titles.next().unwrap_or_default(), style).centered();
    outline.title(title).render(area.intersection(frame.buffer.area), frame.buffer);
}

/// A ring in the corner of a cell that is too small for an outline.
pub(super) fn draw_ring(frame: &mut DrawContext, grid: &Grid, cell: usize) {
    let Rect { x, y, width, .. } = grid.rect(cell);
    // The ring would hide a digit, so the digits take the ring's style.
    if frame.buffer.cell((x, y)).is_some_and(|cell| cell.symbol().parse::<u8>().is_ok()) {
        frame.buffer.set_style(Rect::new(x, y, width - 1, 1), frame.theme.selected);
    } else {
        frame.text(x, y, "○", frame.theme.selected);
    }
}
