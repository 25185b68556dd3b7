//! A bar chart in eighths of a row.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, SparklineBar, Widget};

use super::{DrawContext, saturating_u16};

/// The columns of a chart, and which of `count` values each stands for.
pub(crate) struct BarChart {
    pub area: Rect,
    count: usize,
}

impl BarChart {
    /// A few values get wide bars, and many share a column.
    pub fn new(area: Rect, count: usize) -> Self {
        Self {
            area: Rect { width: area.width.min(saturating_u16(count.saturating_mul(4))), ..area },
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

    /// A bar for each column, as a share of the height. Even the lowest shows.
    pub fn draw(&self, frame: &mut DrawContext, bars: impl Iterator<Item = Option<(f64, Style)>>) {
        let full = 8 * u64::from(self.area.height);
        let bars = bars.map(|bar| match bar {
            Some((share, style)) => {
                let eighths = (share * full as f64).round() as u64;
                SparklineBar::from(eighths.clamp(1, full)).style(style)
            }
            None => SparklineBar::from(0),
        });
        let area = self.area.intersection(frame.buffer.area);
        Sparkline::default().data(bars).max(full).render(area, frame.buffer);
    }
}
