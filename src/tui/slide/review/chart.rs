//! The review's chart: a bar for each position, over the stages and the clock.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::analysis::Timeline;
use crate::game::clock_text;
use crate::slide::Stage;
use crate::tui::widgets::{BarChart, DrawContext, Target, figures, saturating_u16};

/// The width of the scale on the left.
const SCALE_WIDTH: u16 = 4;
/// The rows that are not bars: the title, the marks and the stages.
const TEXT_ROWS: u16 = 3;

pub(super) struct Bar {
    pub height: u32,
    /// Otherwise the height is a lower bound.
    pub is_proven: bool,
    /// The move from this position is proven to be a poor one.
    pub is_fault: bool,
}

pub(super) struct Chart {
    pub title: &'static str,
    pub bars: Vec<Bar>,
    /// The positions where waste begins, in order, and the moves that each cost.
    pub costs: Vec<(usize, usize)>,
}

impl Chart {
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        stages: &[Stage],
        timeline: &Timeline,
        here: usize,
    ) {
        let theme = frame.theme;
        let place = Rect::new(
            area.x + SCALE_WIDTH,
            area.y + 1,
            area.width - SCALE_WIDTH,
            area.height - TEXT_ROWS,
        );
        let most = self.bars.iter().map(|bar| bar.height).max().unwrap_or(0).max(1);
        frame.line(place.x, area.y, &Line::styled(self.title, theme.dim), place.width);
        frame.text(area.x, place.y, &format!("{most:>3}"), theme.dim);
        frame.text(area.x, place.bottom() - 1, "  0", theme.dim);

        let chart = BarChart::new(place, self.bars.len());
        let mut bars = Vec::new();
        for (x, positions) in chart.columns() {
            let first = positions.start;
            let fault = positions.clone().find(|&position| self.bars[position].is_fault);
            let style = match fault {
                _ if positions.contains(&here) => theme.strong,
                Some(_) => theme.warn,
                None if self.bars[first].is_proven => theme.accent,
                None => theme.dim,
            };
            bars.push(Some((f64::from(self.bars[first].height) / f64::from(most), style)));
            let column = Rect::new(x, place.y, 1, place.height + 1);
            frame.target(column, Target::Row(fault.unwrap_or(first), None));
        }
        chart.draw(frame, bars.into_iter());
        draw_stages(frame, &chart, area.bottom() - 1, stages, timeline);
        self.draw_costs(frame, &chart, here);
    }

    /// Writes each cost under its bar. Costs that would touch are added up, so none is hidden.
    fn draw_costs(&self, frame: &mut DrawContext, chart: &BarChart, here: usize) {
        let mut labels: Vec<(u16, usize)> = Vec::new();
        for &(position, cost) in &self.costs {
            let x = column_of(chart, position);
            match labels.last_mut() {
                Some((start, sum)) if usize::from(x - *start) <= format!("+{sum}").len() => {
                    *sum += cost
                }
                _ => labels.push((x, cost)),
            }
        }
        let y = chart.area.bottom();
        frame.text(column_of(chart, here), y, "▲", frame.theme.strong);
        for (x, cost) in labels {
            let label = format!("+{cost}");
            let x = x.min(frame.buffer.area.right() - saturating_u16(label.len()));
            frame.text(x, y, &label, frame.theme.warn);
        }
    }
}

/// Each stage's start, with its name and the clock there if they fit.
fn draw_stages(
    frame: &mut DrawContext,
    chart: &BarChart,
    y: u16,
    stages: &[Stage],
    timeline: &Timeline,
) {
    for stage in stages.iter().filter(|stage| !stage.moves.is_empty()) {
        let (x, end) = (column_of(chart, stage.moves.start), column_of(chart, stage.moves.end));
        let time = clock_text(timeline.time_at(stage.moves.start), false);
        let name = figures::capitalized(&stage.line.name());
        let labels = [format!("│{time} {name}"), format!("│{time}"), "│".into()];
        if let Some(label) =
            labels.iter().find(|label| saturating_u16(label.chars().count()) <= end - x)
        {
            frame.text(x, y, label, frame.theme.dim);
        }
    }
}

fn column_of(chart: &BarChart, position: usize) -> u16 {
    let column = chart.columns().find(|(_, positions)| positions.end > position);
    column.map_or(chart.area.right(), |(x, _)| x)
}
