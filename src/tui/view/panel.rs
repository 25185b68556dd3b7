//! A column of wrapped text, which scrolls if it must.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Scene, Target, columns};
use crate::tui::keys::Command;
use crate::tui::theme::Theme;

pub(super) struct Panel<'t> {
    theme: &'t Theme,
    pub width: usize,
    pub lines: Vec<Line<'static>>,
    /// A line, a place along it, and what a click there means.
    targets: Vec<(usize, usize, usize, Target)>,
}

impl<'t> Panel<'t> {
    pub fn new(theme: &'t Theme, width: u16) -> Self {
        Self { theme, width: usize::from(width).max(1), lines: Vec::new(), targets: Vec::new() }
    }

    /// An empty line, unless there is one already. A narrow panel has no room for any.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.lines.push(Line::default());
        }
    }

    pub fn text(&mut self, text: &str, style: Style) {
        let lines = textwrap::wrap(text, self.width).into_iter();
        self.lines.extend(lines.map(|line| Line::from(Span::styled(line.into_owned(), style))));
    }

    pub fn plain(&mut self, text: &str) {
        self.text(text, Style::new());
    }

    pub fn dim(&mut self, text: &str) {
        self.text(text, self.theme.dim);
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.text(text, self.theme.accent);
    }

    /// Two labelled figures, side by side.
    pub fn figures(&mut self, figures: [(&str, String); 2]) {
        let half = (self.width / 2).min(17);
        let spans = figures.into_iter().zip([half, 0]).flat_map(|((label, value), width)| {
            let value = format!("{value:<0$}", width.saturating_sub(6));
            [
                Span::styled(format!("{label:<5} "), self.theme.dim),
                Span::styled(value, self.theme.strong),
            ]
        });
        self.lines.push(Line::from_iter(spans));
    }

    /// Items that are never split, as many to a line as fit. Each may be a thing to click.
    pub fn flow(&mut self, items: impl IntoIterator<Item = (Vec<Span<'static>>, Option<Target>)>) {
        let mut used = usize::MAX;
        for (spans, target) in items {
            let width: usize = spans.iter().map(Span::width).sum();
            if used.saturating_add(width) > self.width {
                self.lines.push(Line::default());
                used = 0;
            }
            let row = self.lines.len() - 1;
            self.targets.extend(target.map(|target| (row, used, width, target)));
            self.lines[row].spans.extend(spans.into_iter().chain([Span::raw("  ")]));
            used += width + 2;
        }
    }

    /// Keys and what they do, each a thing to click.
    pub fn keys(&mut self, scene: &Scene, keys: &[(Command, &str)]) {
        self.flow(keys.iter().map(|&(command, word)| {
            let spans = vec![
                Span::styled(scene.key(command), scene.theme.accent),
                Span::styled(format!(" {word}"), scene.theme.dim),
            ];
            (spans, Some(Target::Command(command)))
        }));
    }

    /// Makes part of the last `rows` lines a thing to click.
    pub fn target(&mut self, rows: usize, x: usize, width: usize, target: Target) {
        self.targets.extend(
            (self.lines.len().saturating_sub(rows)..self.lines.len())
                .map(|row| (row, x, width, target)),
        );
    }

    pub fn draw(mut self, scene: &mut Scene, area: Rect) {
        while self.lines.pop_if(|line| line.width() == 0).is_some() {}
        let is_cut = self.lines.len() > area.height.into();
        let shown = usize::from(area.height.saturating_sub(is_cut.into()));
        scene.drawn.overflow = self.lines.len().saturating_sub(shown);
        let first = scene.app.scroll.min(scene.drawn.overflow);
        for (y, line) in (area.y..).zip(self.lines.iter().skip(first).take(shown)) {
            scene.line(area.x, y, line, area.width);
        }
        for (row, x, width, target) in
            self.targets.into_iter().filter(|target| (first..first + shown).contains(&target.0))
        {
            scene.target(
                Rect::new(area.x + columns(x), area.y + columns(row - first), columns(width), 1)
                    .intersection(area),
                target,
            );
        }
        if is_cut && area.height > 0 {
            let (command, way) = if first < scene.drawn.overflow {
                (Command::PageDown, "▼ more")
            } else {
                (Command::PageUp, "▲ back")
            };
            let line = Line::styled(format!("{way}: {}", scene.key(command)), scene.theme.accent);
            let place = scene.line(area.x, area.bottom() - 1, &line, area.width);
            scene.target(place, Target::Command(command));
        }
    }
}
