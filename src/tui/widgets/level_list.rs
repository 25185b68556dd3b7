//! A pack's levels under their chapters, with a picture of the chosen one.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::scrollbar::draw_scrollbar;
use super::{DrawContext, Panel, Target, figures, saturating_u16};
use crate::game::{AnyBoard, Par};
use crate::store::PackLevel;
use crate::tui::keys::Command;

/// The list needs this width. Of what is left, the picture needs `MIN_PICTURE_WIDTH`.
const MIN_LIST_WIDTH: u16 = 44;
const MIN_PICTURE_WIDTH: u16 = 24;
const MAX_LIST_WIDTH: u16 = 76;
/// From this width the list has a column for the board's size.
const WIDE_LIST_WIDTH: u16 = 60;
const MAX_PAGE_WIDTH: u16 = 160;
/// The note gets at least this many lines, so that the list keeps its height as the note changes.
const NOTE_LINES: u16 = 5;
/// Room for `expert`, and for `59:59` and a space.
const FIGURE_WIDTH: u16 = 6;

/// What the player has done on a level.
pub(crate) struct LevelProgress {
    pub best: String,
    pub stars: u8,
}

pub(crate) struct LevelList<'a> {
    pub title: &'a str,
    /// It stands at the end of the title's line.
    pub summary: &'a str,
    pub levels: Vec<&'a PackLevel>,
    pub selected: usize,
    pub par: &'a dyn Fn(&PackLevel) -> Option<Par>,
    /// With none, the list has no columns for it.
    pub progress: Option<&'a dyn Fn(&PackLevel) -> LevelProgress>,
    /// Writes the lines under the list.
    pub note: &'a dyn Fn(&mut Panel),
    pub draw_board: &'a dyn Fn(&mut DrawContext, Rect, &AnyBoard),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListRow {
    /// The heading of the chapter that starts with this level.
    Chapter(usize),
    Level(usize),
}

impl LevelList<'_> {
    pub fn draw(&self, frame: &mut DrawContext, area: Rect) {
        let is_tall = area.height >= 20;
        let area = area.inner(Margin::new(1, u16::from(area.height > 24)));
        let area = area.centered_horizontally(Constraint::Length(MAX_PAGE_WIDTH));
        let mut note = Panel::new(frame, area.width);
        (self.note)(&mut note);
        let note_height = saturating_u16(note.lines.len()).max(NOTE_LINES).min(area.height * 2 / 5);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(note_height)];
        let [title, middle, below] =
            Layout::vertical(heights).spacing(u16::from(is_tall)).areas(area);

        let name = frame.line(
            title.x,
            title.y,
            &Line::styled(self.title, frame.theme.accent),
            title.width,
        );
        let summary = Line::styled(self.summary, frame.theme.dim);
        let left =
            title.right().saturating_sub(saturating_u16(summary.width())).max(name.right() + 2);
        frame.line(left, title.y, &summary, title.right().saturating_sub(left));

        let list_width = (middle.width / 2).clamp(MIN_LIST_WIDTH, MAX_LIST_WIDTH);
        if middle.width >= list_width + 2 + MIN_PICTURE_WIDTH {
            let widths = [Constraint::Length(list_width), Constraint::Fill(1)];
            let [list, picture] = Layout::horizontal(widths).spacing(2).areas(middle);
            self.draw_rows(frame, list);
            if let Some(level) = self.levels.get(self.selected) {
                (self.draw_board)(frame, picture, &level.board);
            }
        } else {
            self.draw_rows(frame, Rect { width: middle.width - 1, ..middle });
        }
        for (place, line) in below.rows().zip(&note.lines) {
            frame.line(place.x, place.y, line, place.width);
        }
    }

    fn rows(&self) -> Vec<ListRow> {
        let mut rows = Vec::with_capacity(self.levels.len());
        let mut chapter = &None;
        for (index, level) in self.levels.iter().enumerate() {
            if level.chapter != *chapter {
                chapter = &level.chapter;
                rows.push(ListRow::Chapter(index));
            }
            rows.push(ListRow::Level(index));
        }
        rows
    }

    /// The scroll bar goes in the column after `area`.
    fn draw_rows(&self, frame: &mut DrawContext, area: Rect) {
        let rows = self.rows();
        let Some(selected) = rows.iter().position(|&row| row == ListRow::Level(self.selected))
        else {
            return;
        };
        self.draw_cells(frame, Rect { height: 1, ..area }, self.headings(), frame.theme.dim);
        let area = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        let shown = frame.scroll.list_window(area.height.into(), rows.len(), selected);
        let level_at = |row: usize| match rows[row] {
            ListRow::Level(index) => index,
            ListRow::Chapter(first) if row < selected => first.saturating_sub(1),
            ListRow::Chapter(first) => first,
        };
        frame.scroll.rows_beyond = frame.scroll.rows_beyond.map(|row| row.map(level_at));
        for (place, &row) in area.rows().zip(&rows[shown.clone()]) {
            match row {
                ListRow::Chapter(first) => self.draw_chapter(frame, place, first),
                ListRow::Level(index) => {
                    // The first click shows a level, and the second chooses it.
                    let is_selected = index == self.selected;
                    frame
                        .target(place, Target::Row(index, is_selected.then_some(Command::Confirm)));
                    let style = if is_selected { frame.theme.selected } else { Style::new() };
                    self.draw_cells(frame, place, self.cells(index), style);
                }
            }
        }
        draw_scrollbar(frame, area, shown, rows.len());
    }

    fn draw_chapter(&self, frame: &mut DrawContext, place: Rect, first: usize) {
        let chapter = &self.levels[first].chapter;
        let mut heading = Line::from(Span::styled(
            chapter.as_deref().unwrap_or("Other levels"),
            frame.theme.accent,
        ));
        if let Some(progress) = self.progress {
            let levels = self.levels[first..].iter().take_while(|level| level.chapter == *chapter);
            let (won, all) = levels.fold((0, 0), |(won, all), level| {
                (won + usize::from(progress(level).stars), all + PackLevel::MAX_STARS)
            });
            heading.push_span(Span::styled(format!("  ★ {won} of {all}"), frame.theme.dim));
        }
        frame.line(place.x, place.y, &heading, place.width);
    }

    fn headings(&self) -> [String; 6] {
        let has_par = self.levels.iter().any(|level| level.board.kind().has_par());
        ["", "", "Board", if has_par { "Par" } else { "Level" }, "Best", ""].map(String::from)
    }

    /// The number, name, board, par or level, best, and stars.
    fn cells(&self, index: usize) -> [String; 6] {
        let level = self.levels[index];
        let grade = match &level.grade {
            Some(grade) if !level.board.kind().has_par() => grade.to_string(),
            _ => figures::par((self.par)(level)),
        };
        let progress = self.progress.map(|progress| progress(level));
        let (best, stars) =
            progress.map(|LevelProgress { best, stars }| (best, figures::stars(stars))).unzip();
        [
            (index + 1).to_string(),
            level_name(level),
            level.board.summary(),
            grade,
            best.unwrap_or_default(),
            stars.unwrap_or_default(),
        ]
    }

    fn draw_cells(&self, frame: &mut DrawContext, place: Rect, cells: [String; 6], style: Style) {
        const NAME: usize = 1;
        const BOARD: usize = 2;
        let has_progress = self.progress.is_some();
        let has_figures = place.width >= MIN_LIST_WIDTH - FIGURE_WIDTH;
        let widths = [
            saturating_u16(self.levels.len().to_string().len()) + 1,
            0,
            if place.width >= WIDE_LIST_WIDTH {
                saturating_u16("10×10, 20 drops".len())
            } else {
                0
            },
            if has_figures { FIGURE_WIDTH } else { 0 },
            if has_figures && has_progress { FIGURE_WIDTH } else { 0 },
            if has_progress { saturating_u16(PackLevel::MAX_STARS) + 1 } else { 0 },
        ];
        let taken: u16 = widths.iter().filter(|&&width| width > 0).map(|width| width + 1).sum();
        frame.buffer.set_style(place, style);
        let mut x = place.x;
        for (column, (text, width)) in cells.into_iter().zip(widths).enumerate() {
            let width = if column == NAME { place.width.saturating_sub(taken + 1) } else { width };
            let line = Line::styled(text, style);
            let is_text = column == NAME || column == BOARD;
            let indent =
                if is_text { 0 } else { width.saturating_sub(saturating_u16(line.width())) };
            frame.line(x + indent, place.y, &line, width);
            x += width + u16::from(width > 0);
        }
    }
}

/// A level's own name, or else its puzzle and size.
pub(crate) fn level_name(level: &PackLevel) -> String {
    let (kind, size) = (level.board.kind(), level.board.size());
    level.name.clone().unwrap_or_else(|| format!("{kind} {}×{}", size.width, size.height))
}
