//! A frame that is being drawn, and what is remembered of it afterwards.

use std::ops::Range;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use unicode_width::UnicodeWidthStr;

use super::figures::shortened;
use super::list::{edge_margin, window};
use crate::blur::InkDrop;
use crate::game::PuzzleKind;
use crate::jobs::JobStatus;
use crate::store::StoreError;
use crate::tui::keys::{Command, Keymap};
use crate::tui::style::Theme;

/// What a click at some place means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Command(Command),
    Tab(PuzzleKind),
    Cell(usize),
    Drop(InkDrop),
    /// A place in a page's list or replay, and what to do there.
    Row(usize, Option<Command>),
    InsidePopUp,
    OutsidePopUp,
}

/// Where the things that can be clicked were drawn. Later ones lie on top.
#[derive(Debug, Default)]
pub(crate) struct HitMap(pub Vec<(Rect, Target)>);

impl HitMap {
    pub fn at(&self, position: Position) -> Option<(Rect, Target)> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).copied()
    }
}

/// How one screen or page is scrolled. It lasts between frames, so that things move only when they
/// must.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scroll {
    /// The first line of text shown.
    pub line: usize,
    /// How many lines of text did not fit.
    pub overflow: usize,
    /// The first row of a list.
    pub first_row: usize,
    /// What to select to bring one more of its rows into sight, above and below.
    pub rows_beyond: [Option<usize>; 2],
    /// The first column and row of a board.
    pub corner: (usize, usize),
    /// Part of the board is out of sight.
    pub is_board_cut: bool,
}

impl Scroll {
    /// The row to select to scroll a list up, or for a positive `way` down.
    pub fn row_beyond(&self, way: isize) -> Option<usize> {
        self.rows_beyond[usize::from(way > 0)]
    }

    /// The rows of a list to show, moved no further than keeps the selected one clear of the edges.
    pub fn list_window(&mut self, shown: usize, all: usize, selected: usize) -> Range<usize> {
        let rows = window(self.first_row, shown, all, selected);
        let margin = edge_margin(shown);
        self.first_row = rows.start;
        self.rows_beyond = [
            (rows.start > 0).then(|| rows.start + margin - 1),
            (rows.end < all).then(|| rows.end - margin),
        ];
        rows
    }

    pub fn by(&mut self, lines: isize) {
        self.line = self.line.min(self.overflow).saturating_add_signed(lines).min(self.overflow);
    }
}

/// A sentence for the player, which stays until the next key.
#[derive(Debug)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What the player must be told on any screen or page.
#[derive(Clone, Copy)]
pub(crate) struct Status<'a> {
    pub notice: Option<&'a Notice>,
    pub save_error: Option<&'a StoreError>,
    pub loading: Option<&'a JobStatus>,
}

/// Whatever is written through it is clipped to the window.
pub(crate) struct DrawContext<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub keymap: &'a Keymap,
    pub now: Duration,
    pub status: Status<'a>,
    pub is_animated: bool,
    /// A pop-up will be drawn over this.
    pub is_covered: bool,
    pub scroll: Scroll,
    pub hits: HitMap,
    /// By touch, the commands that the words on screen offer, each with its label.
    pub offers: Vec<(Command, String)>,
}

impl DrawContext<'_> {
    /// Writes at most `width` columns, and returns the area taken. A line that is longer ends at a
    /// whole word, with `…`.
    pub fn line(&mut self, x: u16, y: u16, line: &Line, width: u16) -> Rect {
        let width = width.min(saturating_u16(line.width()));
        let area = Rect::new(x, y, width, 1).intersection(self.buffer.area);
        let is_too_long = !area.is_empty() && line.width() > area.width.into();
        let short = is_too_long.then(|| shortened(&line.to_string(), area.width.into()));
        match short.as_ref().and_then(|short| short.strip_suffix('…')) {
            Some(kept) => {
                let width = saturating_u16(kept.width());
                line.render(Rect { width, ..area }, self.buffer);
                let end = Rect { x: area.x + width, width: 1, ..area };
                Span::styled("…", line.style).render(end, self.buffer);
            }
            None => line.render(area, self.buffer),
        }
        area
    }

    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> Rect {
        self.line(x, y, &Span::styled(text, style).into(), u16::MAX)
    }

    pub fn centred(&mut self, area: Rect, y: u16, line: &Line) -> Rect {
        let x = area.x + area.width.saturating_sub(saturating_u16(line.width())) / 2;
        self.line(x, y, line, area.width)
    }

    pub fn clear(&mut self, area: Rect, style: Style) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(style);
        }
    }

    /// Fades what is drawn in an area to a backdrop of its shapes, with no text.
    pub fn dim(&mut self, area: Rect) {
        for position in area.intersection(self.buffer.area).positions() {
            let cell = &mut self.buffer[position];
            let (fg, bg) = (self.theme.fade(cell.fg), self.theme.fade(cell.bg));
            let symbol = if cell.symbol() == "▄" && self.theme.has_color() { '▄' } else { ' ' };
            cell.reset();
            cell.set_char(symbol).set_fg(fg).set_bg(bg);
        }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.hits.0.push((area, target));
    }

    /// How far an animation has got, from 0 to 1, if it is running and animations are on.
    pub fn progress(&self, since: Duration, length: Duration) -> Option<f32> {
        let progress = self.now.saturating_sub(since).div_duration_f32(length);
        (self.is_animated && progress < 1.0).then_some(progress)
    }
}

/// A count as a length on screen.
pub(crate) fn saturating_u16(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}
