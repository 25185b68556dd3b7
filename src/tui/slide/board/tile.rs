//! One tile, ready to draw.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::tui::style::{Paint, TileLook};
use crate::tui::widgets::{DrawContext, saturating_u16};

pub(super) struct Tile {
    pub number: u16,
    pub is_blank: bool,
    /// The words beside the board speak of it, so on a picture it needs its number.
    pub is_named: bool,
    pub cell: usize,
    pub look: TileLook,
    pub paint: Paint,
    /// What stands beside the number: the way that it is to move, or a sign.
    pub mark: Option<&'static str>,
}

/// The number in the middle of `place`, and its mark beside it if there is room.
pub(super) fn label(frame: &mut DrawContext, place: Rect, tile: &Tile, style: Style) {
    let number = if tile.is_blank { "·".into() } else { tile.number.to_string() };
    let spare = place.width.saturating_sub(saturating_u16(number.chars().count()));
    let mark = tile.mark.filter(|_| spare > 0);
    let left = (if place.width <= 4 { spare } else { spare.div_ceil(2) })
        .min(spare - u16::from(mark.is_some()));
    let gap = if spare - left >= 3 { " " } else { "" };
    let text = mark.map_or(number.clone(), |mark| format!("{number}{gap}{mark}"));
    frame.line(place.x + left, place.y, &Line::styled(text, style), place.width);
}
