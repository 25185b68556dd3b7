//! A column of wrapped text, which scrolls if it must.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{DrawContext, Notice, Status, Target, saturating_u16};
use crate::jobs::JobStatus;
use crate::text::grouped;
use crate::tui::keys::{Command, Keymap};
use crate::tui::style::Theme;

/// How often a running job's figures are drawn again.
pub(crate) const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Part of a line that can be clicked.
struct Link {
    row: usize,
    x: usize,
    width: usize,
    target: Target,
}

pub(crate) struct Panel<'t> {
    pub theme: &'t Theme,
    pub keymap: &'t Keymap,
    now: Duration,
    status: Status<'t>,
    pub width: usize,
    pub lines: Vec<Line<'static>>,
    links: Vec<Link>,
    /// By touch, its keys become buttons and take no lines.
    offers: Vec<(Command, String)>,
}

impl<'t> Panel<'t> {
    pub fn new(frame: &DrawContext<'t>, width: u16) -> Self {
        let &DrawContext { theme, keymap, now, status, .. } = frame;
        Self {
            theme,
            keymap,
            now,
            status,
            width: usize::from(width).max(1),
            lines: Vec::new(),
            links: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// An empty line, unless there is one already.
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
        self.flow_with("  ", items);
    }

    pub fn flow_with(
        &mut self,
        space: &'static str,
        items: impl IntoIterator<Item = (Vec<Span<'static>>, Option<Target>)>,
    ) {
        self.flow_from(usize::MAX, space, items);
    }

    /// `used` is how much of the last line is taken.
    fn flow_from(
        &mut self,
        mut used: usize,
        space: &'static str,
        items: impl IntoIterator<Item = (Vec<Span<'static>>, Option<Target>)>,
    ) {
        for (spans, target) in items {
            let width: usize = spans.iter().map(Span::width).sum();
            if used.saturating_add(width) > self.width {
                self.lines.push(Line::default());
                used = 0;
            }
            let row = self.lines.len() - 1;
            self.links.extend(target.map(|target| Link { row, x: used, width, target }));
            self.lines[row].spans.extend(spans.into_iter().chain([Span::raw(space)]));
            used += width + space.len();
        }
    }

    /// Keys and what they do, each a thing to click.
    pub fn keys(&mut self, keys: &[(Command, &str)]) {
        self.keys_from(usize::MAX, keys);
    }

    /// The same, on the last line if they fit there.
    pub fn keys_after_text(&mut self, keys: &[(Command, &str)]) {
        let used = self.lines.last_mut().map_or(usize::MAX, |line| {
            line.push_span("  ");
            line.width()
        });
        self.keys_from(used, keys);
    }

    fn keys_from(&mut self, used: usize, keys: &[(Command, &str)]) {
        let Self { theme, keymap, .. } = *self;
        if theme.is_touch {
            return self.offers.extend(keys.iter().map(|&(command, word)| (command, word.into())));
        }
        self.flow_from(
            used,
            "  ",
            keys.iter().map(|&(command, word)| {
                let spans = vec![
                    Span::styled(keymap.label(command), theme.accent),
                    Span::styled(format!(" {word}"), theme.dim),
                ];
                (spans, Some(Target::Command(command)))
            }),
        );
    }

    /// A bar that is `done` of `total` full, with a label after it.
    pub fn progress_bar(&mut self, done: usize, total: usize, label: &str) {
        const MAX_WIDTH: usize = 30;
        let width = self.width.min(MAX_WIDTH).saturating_sub(label.chars().count() + 1);
        // The least progress shows, and only the end fills the bar.
        let full = (done * width)
            .div_ceil(total.max(1))
            .min(width.saturating_sub(usize::from(done < total)));
        let rest = format!("{} {label}", "─".repeat(width - full));
        let spans =
            [Span::styled("━".repeat(full), self.theme.good), Span::styled(rest, self.theme.dim)];
        self.lines.push(Line::from_iter(spans));
    }

    /// Writes the notice, the progress of whatever is loading, and why saving fails if it does.
    pub fn notice(&mut self) {
        let Status { notice, save_error, loading } = self.status;
        if let Some(Notice { text, is_error }) = notice {
            self.gap();
            self.text(text, if *is_error { self.theme.warn } else { self.theme.strong });
        }
        if let Some(job) = loading {
            self.progress("Getting it ready", job, false);
        }
        if let Some(error) = save_error {
            self.gap();
            self.text(&format!("Warning: {error}"), self.theme.warn);
        }
    }

    /// The same, with a menu's usual note unless there is a notice.
    pub fn notice_or(&mut self, note: &str) {
        if self.status.notice.is_none() && self.status.loading.is_none() {
            self.dim(note);
        }
        self.notice();
    }

    /// How long a job has run and, if it is a search, how far it has got.
    pub fn progress(&mut self, doing: &str, job: &JobStatus, is_search: bool) {
        let seconds = self.now.saturating_sub(job.started).as_secs_f32();
        self.heading(&format!("{doing}… {seconds:.1} s"));
        // A browser's Worker cannot say how far it has got.
        if is_search && job.monitor.nodes() > 0 {
            let positions = grouped(job.monitor.nodes());
            self.dim(&format!("Depth {}, {positions} positions", job.monitor.depth()));
        }
        self.keys(&[(Command::Back, "cancel")]);
    }

    /// Makes part of the last `rows` lines a thing to click.
    pub fn target(&mut self, rows: usize, x: usize, width: usize, target: Target) {
        self.links.extend(
            (self.lines.len().saturating_sub(rows)..self.lines.len()).map(|row| Link {
                row,
                x,
                width,
                target,
            }),
        );
    }

    pub fn draw(mut self, frame: &mut DrawContext, area: Rect) {
        // Parts of words would show round the pop-up.
        if frame.is_covered {
            return;
        }
        frame.offers.append(&mut self.offers);
        while self.lines.pop_if(|line| line.width() == 0).is_some() {}
        let is_cut = self.lines.len() > area.height.into();
        let shown = usize::from(area.height.saturating_sub(is_cut.into()));
        frame.scroll.overflow = self.lines.len().saturating_sub(shown);
        let first = frame.scroll.line.min(frame.scroll.overflow);
        for (y, line) in (area.y..).zip(self.lines.iter().skip(first).take(shown)) {
            frame.line(area.x, y, line, area.width);
        }
        for Link { row, x, width, target } in
            self.links.into_iter().filter(|link| (first..first + shown).contains(&link.row))
        {
            frame.target(
                Rect::new(
                    area.x + saturating_u16(x),
                    area.y + saturating_u16(row - first),
                    saturating_u16(width),
                    1,
                )
                .intersection(area),
                target,
            );
        }
        if is_cut && area.height > 0 {
            let (command, way) = if first < frame.scroll.overflow {
                (Command::PageDown, "▼ more")
            } else {
                (Command::PageUp, "▲ back")
            };
            let text =
                frame.theme.wording(format!("{way}: {}", frame.keymap.label(command)), way.into());
            let line = Line::styled(text, frame.theme.accent);
            let place = frame.line(area.x, area.bottom() - 1, &line, area.width);
            frame.target(place, Target::Command(command));
        }
    }
}
