//! The bar beside a list that does not fit.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use super::DrawContext;

/// Draws just right of `area`, unless all the rows are shown.
pub(super) fn draw_scrollbar(frame: &mut DrawContext, area: Rect, shown: Range<usize>, all: usize) {
    if shown.len() >= all || area.is_empty() {
        return;
    }
    let mut state = ScrollbarState::new(all - shown.len() + 1).position(shown.start);
    Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .track_symbol(None)
        .begin_symbol((shown.start > 0).then_some("▲"))
        .end_symbol((shown.end < all).then_some("▼"))
        .thumb_symbol("┃")
        .style(frame.theme.accent)
        .render(Rect { width: area.width + 1, ..area }, frame.buffer, &mut state);
}
