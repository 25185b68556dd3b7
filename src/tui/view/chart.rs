//! A bar chart in eighths of a row.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Scene, columns};

/// The columns of a chart, and which of `count` values each stands for.
pub(super) struct Chart {
    pub area: Rect,
    count: usize,
}

impl Chart {
    /// A few values get wide bars, and many share a column.
    pub fn new(area: Rect, count: usize) -> Self {
        Self {
            area: Rect { width: area.width.min(columns(count.saturating_mul(4))), ..area },
            count,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = (u16, Range<usize>)> + use<> {
        let (area, count) = (self.area, self.count);
        let edge = move |column: u16| usize::from(column) * count / usize::from(area.width);
        (0..area.width).map(move |column| {
            (area.x + column, edge(column)..edge(column + 1).max(edge(column) + 1))
        })
    }

    /// A bar of this share of the height. Even the lowest shows.
    pub fn bar(&self, scene: &mut Scene, x: u16, share: f64, style: Style) {
        let eighths =
            ((share.clamp(0.0, 1.0) * f64::from(8 * self.area.height)).round() as u16).max(1);
        for (row, y) in (0..).zip((self.area.y..self.area.bottom()).rev()) {
            let filled = eighths.saturating_sub(8 * row).min(8);
            scene.text(
                x,
                y,
                ["", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][usize::from(filled)],
                style,
            );
        }
    }
}
