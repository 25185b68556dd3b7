//! One figure of each ranked solve over the history, with its running average and its bests.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::game::{GameRecord, clock_text};
use crate::tui::widgets::DrawContext;

/// The running average is over this many solves, or over more in a long history.
const MIN_AVERAGED: usize = 5;
const AVERAGES_IN_HISTORY: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Time,
    Moves,
    /// Tiles a second.
    Pace,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "Time",
            Self::Moves => "Moves",
            Self::Pace => "Tiles/s",
        }
    }

    fn of(self, game: &GameRecord) -> Option<f64> {
        let seconds = game.ranked_time()?.max(1) as f64 / 1000.0;
        let moves = f64::from(game.moves);
        Some(match self {
            Self::Time => seconds,
            Self::Moves => moves,
            Self::Pace => moves / seconds,
        })
    }

    fn is_better(self, value: f64, than: f64) -> bool {
        if self == Self::Pace { value > than } else { value < than }
    }

    fn label(self, value: f64) -> String {
        match self {
            Self::Time if value >= 60.0 => clock_text(Duration::from_secs(value as u64), false),
            Self::Time => format!("{value:.1} s"),
            Self::Moves => format!("{value:.0}"),
            Self::Pace => format!("{value:.1}"),
        }
    }
}

type Point = (f64, f64);

pub(super) fn draw<'a>(
    frame: &mut DrawContext,
    area: Rect,
    measure: Measure,
    games: impl Iterator<Item = &'a GameRecord>,
) {
    let values = games.filter_map(|game| measure.of(game));
    let points: Vec<Point> =
        values.enumerate().map(|(index, value)| (index as f64, value)).collect();
    if points.len() < 2 || area.height < 2 {
        return;
    }
    let span = (points.len() / AVERAGES_IN_HISTORY).max(MIN_AVERAGED);
    let step = points.len().div_ceil(2 * usize::from(area.width));
    let solves: Vec<Point> = points.iter().copied().step_by(step).collect();
    let average = |end: usize| {
        let recent = &points[(end + 1).saturating_sub(span)..=end];
        (end as f64, recent.iter().map(|point| point.1).sum::<f64>() / recent.len() as f64)
    };
    let averages: Vec<Point> = (0..points.len()).rev().step_by(step).map(average).collect();
    let mut bests: Vec<Point> = Vec::new();
    for &point in &points {
        if bests.last().is_none_or(|best| measure.is_better(point.1, best.1)) {
            bests.push(point);
        }
    }

    let drawn = || solves.iter().chain(&bests).chain(&averages).map(|point| point.1);
    let low = drawn().fold(f64::INFINITY, f64::min);
    let high = drawn().fold(low + 0.1, f64::max);
    let theme = frame.theme;
    let line_marker = if theme.is_ascii { Marker::Custom('-') } else { Marker::Braille };
    let datasets = vec![
        Dataset::default()
            .data(&averages)
            .graph_type(GraphType::Line)
            .marker(line_marker)
            .style(theme.accent),
        Dataset::default().data(&solves).marker(Marker::Custom('·')).style(theme.strong),
        Dataset::default().data(&bests).marker(Marker::Custom('★')).style(theme.good),
    ];
    let labels = [low, high].map(|value| Span::styled(measure.label(value), theme.dim));
    let plot = Rect { height: area.height - 1, ..area };
    Chart::new(datasets)
        .style(theme.base)
        .x_axis(Axis::default().bounds([0.0, (points.len() - 1) as f64]))
        .y_axis(Axis::default().bounds([low, high]).labels(labels).style(theme.dim))
        .render(plot.intersection(frame.buffer.area), frame.buffer);
    let key = format!("· a solve   ★ a new best   the line is the mean of the last {span}");
    frame.centred(area, plot.bottom(), &Line::styled(key, theme.dim));
}
