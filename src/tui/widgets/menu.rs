//! A list in a pop-up, with a note on the chosen row.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::scrollbar::draw_scrollbar;
use super::{DrawContext, Panel, Target, figures, saturating_u16};
use crate::tui::keys::Command;

const WIDTH: u16 = 50;
const SIDE_WIDTH: u16 = 42;
const MAX_ROWS: usize = 30;
/// The lines of a row that a finger must hit.
const TOUCH_ROW_HEIGHT: u16 = 3;
/// The note gets at least this many lines, so that the box keeps its size as the note changes.
const NOTE_LINES: u16 = 2;

pub(crate) struct MenuRow {
    label: String,
    value: String,
    kind: RowKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Action,
    Adjustable,
    Field,
    Heading,
}

impl MenuRow {
    /// A row that Enter or a click acts on.
    pub fn action(label: impl ToString, value: impl ToString) -> Self {
        Self { label: label.to_string(), value: value.to_string(), kind: RowKind::Action }
    }

    /// A row whose value the arrows change.
    pub fn adjustable(label: impl ToString, value: impl ToString) -> Self {
        Self { kind: RowKind::Adjustable, ..Self::action(label, value) }
    }

    /// A row that is typed into.
    pub fn field(value: String) -> Self {
        Self { kind: RowKind::Field, ..Self::action("›", value) }
    }

    pub fn heading(label: impl ToString) -> Self {
        Self { kind: RowKind::Heading, ..Self::action(label, "") }
    }

    /// The label and the value, cut to fit `width` together. Of what is being typed, the end shows.
    fn fitted(&self, width: usize) -> (String, String) {
        let label_room = width.saturating_sub(self.value.width().min(6) + 4);
        let label = figures::shortened(&self.label, label_room);
        let margin = if self.kind == RowKind::Action { 1 } else { 4 };
        let value_room = width.saturating_sub(label.width() + margin);
        let value = match self.kind {
            RowKind::Action => figures::shortened(&self.value, value_room),
            _ => self
                .value
                .chars()
                .skip(self.value.chars().count().saturating_sub(value_room))
                .collect(),
        };
        (label, if self.kind == RowKind::Adjustable { format!("‹ {value} ›") } else { value })
    }
}

pub(crate) struct Menu<'a> {
    pub title: &'a str,
    pub length: usize,
    pub selected: usize,
    pub row: &'a dyn Fn(usize) -> MenuRow,
    /// Writes the lines under the list.
    pub note: &'a dyn Fn(&mut Panel),
    /// It leaves the board in sight, so that changes show.
    pub is_at_side: bool,
}

impl Menu<'_> {
    pub fn draw(&self, frame: &mut DrawContext, area: Rect) {
        let width = if self.is_at_side { SIDE_WIDTH } else { WIDTH };
        let mut note = Panel::new(frame, width.min(area.width) - 4);
        (self.note)(&mut note);
        let below = saturating_u16(note.lines.len()).max(NOTE_LINES) + 1;
        let row_height = if frame.theme.is_touch { TOUCH_ROW_HEIGHT } else { 1 };
        let height = saturating_u16(self.length.min(MAX_ROWS)) * row_height + below;
        let inside = draw_pop_up(frame, area, self.title, (width, height), self.is_at_side);
        let shown = inside.height.saturating_sub(below).max(1);
        self.draw_rows(
            frame,
            Rect::new(inside.x - 1, inside.y, inside.width + 2, shown),
            row_height,
        );
        for (y, line) in (inside.y + shown + 1..inside.bottom()).zip(&note.lines) {
            frame.line(inside.x, y, line, inside.width);
        }
    }

    fn draw_rows(&self, frame: &mut DrawContext, area: Rect, row_height: u16) {
        let shown = usize::from(area.height / row_height).max(1);
        let rows = frame.scroll.list_window(shown, self.length, self.selected);
        for (y, index) in (area.y..).step_by(row_height.into()).zip(rows.clone()) {
            let place = Rect { y, height: row_height, ..area }.intersection(area);
            let line = self.row_line(frame, place, index);
            frame.line(place.x, y + place.height / 2, &line, place.width);
            if index == self.selected {
                frame.buffer.set_style(place, frame.theme.selected);
            }
        }
        draw_scrollbar(frame, area, rows, self.length);
    }

    /// A row's text. It also notes what a click on each part of the row means.
    fn row_line(&self, frame: &mut DrawContext, place: Rect, index: usize) -> Line<'static> {
        let row = (self.row)(index);
        let width = usize::from(place.width - 2);
        if row.kind == RowKind::Heading {
            let rule = "─".repeat(width.saturating_sub(row.label.width() + 1));
            return Line::styled(format!(" {} {rule}", row.label), frame.theme.dim);
        }
        let is_adjustable = row.kind == RowKind::Adjustable;
        let (label, value) = row.fitted(width);
        let spare = width.saturating_sub(label.width() + value.width());
        let padding = " ".repeat(if row.kind == RowKind::Field { 1 } else { spare });
        frame.target(place, Target::Row(index, (!is_adjustable).then_some(Command::Confirm)));
        if is_adjustable {
            let x = place.x + saturating_u16(label.width() + padding.len());
            let forward = Rect { x, width: place.right().saturating_sub(x), ..place };
            frame.target(forward, Target::Row(index, Some(Command::Right)));
            // A finger gets as much room again to the left of the sign.
            let slack = if frame.theme.is_touch { 3 } else { 0 };
            let back = Rect { x: x.saturating_sub(slack), width: 3 + slack, ..place };
            frame.target(back, Target::Row(index, Some(Command::Left)));
        }
        let style = if row.kind == RowKind::Action { frame.theme.dim } else { Style::new() };
        Line::from(vec![Span::raw(format!(" {label}{padding}")), Span::styled(value, style)])
    }
}

/// Draws a framed box, and returns the room inside.
pub(crate) fn draw_pop_up(
    frame: &mut DrawContext,
    area: Rect,
    title: &str,
    (width, height): (u16, u16),
    is_at_side: bool,
) -> Rect {
    let mut outer = area.centered(Constraint::Length(width), Constraint::Length(height + 2));
    if is_at_side && area.width > WIDTH {
        outer.x = outer.x.max((area.x + area.width / 2 + 4).min(area.right() - outer.width));
    }
    frame.target(area, Target::OutsidePopUp);
    frame.target(outer, Target::InsidePopUp);
    frame.clear(outer, frame.theme.raised);
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(frame.theme.dim)
        .title(Span::styled(format!(" {title} "), frame.theme.accent))
        .render(outer, frame.buffer);
    outer.inner(Margin::new(2, 1))
}
