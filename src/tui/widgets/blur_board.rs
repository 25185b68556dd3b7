//! The cloth.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::grid::{BoardLayout, Grid, Pitch};
use super::{DrawContext, columns};
use crate::blur::{DropSize, InkDrop, Step};
use crate::game::BlurPosition;
use crate::tui::style::{Paint, Tint};

/// A cloth, and what is marked on it.
pub(crate) struct BlurBoard<'a> {
    position: &'a BlurPosition,
    pub shows_original: bool,
    pub cursor: Option<(usize, usize)>,
    /// The cells to keep in sight, the last above all.
    pub focus: Vec<(usize, usize)>,
    /// A later tint covers an earlier one.
    tints: Vec<Option<Tint>>,
    /// The centres of drops that a step rules out.
    ruled_out: Vec<InkDrop>,
    /// A drop that is spreading, and how far it has got.
    pub splash: Option<(InkDrop, f32)>,
    pub flourish: Option<f32>,
}

/// The sign of a placed drop, on its centre.
pub(crate) fn sign(size: DropSize) -> &'static str {
    ["+", "■", "◆"][size as usize]
}

/// The sign of a drop that is pencilled in.
pub(crate) fn pencil_sign(size: DropSize) -> &'static str {
    ["○", "□", "◇"][size as usize]
}

/// The drops that would cover a step's cells, had its support not ruled them out.
pub(crate) fn rivals(position: &BlurPosition, step: &Step, support: &[Step]) -> Vec<InkDrop> {
    let size = position.board().size();
    let is_rival =
        |drop: &InkDrop| drop.cells(size).any(|cell| step.cells.contains(&size.xy(cell)));
    support.iter().flat_map(|earlier| &earlier.rules_out).copied().filter(is_rival).collect()
}

impl<'a> BlurBoard<'a> {
    pub fn new(position: &'a BlurPosition) -> Self {
        let tints = vec![None; position.board().size().cells()];
        Self {
            position,
            shows_original: false,
            cursor: None,
            focus: Vec::new(),
            tints,
            ruled_out: Vec::new(),
            splash: None,
            flourish: None,
        }
    }

    pub fn tint(&mut self, cells: impl IntoIterator<Item = usize>, tint: Tint) {
        for cell in cells {
            self.tints[cell] = Some(tint);
        }
    }

    pub fn tint_drop(&mut self, drop: InkDrop, tint: Tint) {
        self.tint(drop.cells(self.position.board().size()), tint);
        self.focus.push((drop.x, drop.y));
    }

    /// Lights the cells that a step reasons from.
    pub fn look(&mut self, step: &Step) {
        let size = self.position.board().size();
        self.tint(step.cells.iter().map(|&(x, y)| size.cell(x, y)), Tint::Look);
        self.focus.extend(&step.cells);
    }

    /// Shows what a step concludes, under the cells that it and its support reason from.
    pub fn explain(&mut self, step: &Step, support: &[Step]) {
        for &drop in &step.places {
            self.tint_drop(drop, Tint::Answer);
        }
        self.ruled_out = [rivals(self.position, step, support), step.rules_out.clone()].concat();
        self.ruled_out.retain(|drop| {
            !step.places.iter().any(|placed| (placed.x, placed.y) == (drop.x, drop.y))
        });
        for step in support.iter().chain([step]) {
            self.look(step);
        }
    }

    /// Draws the cloth, and returns the place left for the panel.
    pub fn draw(&self, frame: &mut DrawContext, area: Rect) -> Rect {
        let board = self.position.board();
        let most = board.densities().iter().copied().max().unwrap_or(0);
        let narrowest = columns(most.to_string().len()) + 2;
        let pitch = |height: u16| {
            // An even height starts half a row down, which centres the digit's row.
            let spill = u16::from(height.is_multiple_of(2) && frame.theme.has_pixels());
            Pitch {
                cell: ((2 * height + height % 2).max(narrowest), height),
                before: (3, 1),
                after: (u16::from(height == 1), spill + u16::from(height == 1)),
            }
        };
        let pitches: Vec<Pitch> = (1..=7).rev().map(pitch).collect();
        let (grid, panel) =
            Grid::new(frame, BoardLayout::new(area), board.size(), &self.focus, &pitches);
        let (width, height) = grid.pitch.cell;
        let is_shifted = height.is_multiple_of(2) && frame.theme.has_pixels();
        let paints: Vec<(usize, Paint)> =
            grid.cells().map(|cell| (cell, self.paint(frame, cell, most))).collect();
        if frame.theme.has_color() {
            let mut canvas = Canvas::new(grid.area);
            for &(cell, paint) in &paints {
                let (x, y) = grid.offset(cell);
                canvas.fill(
                    (x, 2 * y + i32::from(is_shifted)),
                    (width.into(), 2 * i32::from(height)),
                    paint.face,
                );
            }
            canvas.show(frame.buffer);
        }
        let digit_row = if is_shifted { height / 2 } else { (height - 1) / 2 };
        for (cell, paint) in paints {
            let area = grid.rect(cell);
            self.label(frame, Rect { y: area.y + digit_row, height: 1, ..area }, cell, paint);
        }
        self.rulers(frame, &grid, digit_row);
        grid.mark_edges(frame);
        panel
    }

    fn density(&self, cell: usize) -> u32 {
        if self.shows_original {
            self.position.board().densities()[cell]
        } else {
            self.position.ink_left()[cell]
        }
    }

    fn paint(&self, frame: &DrawContext, cell: usize, most: u32) -> Paint {
        let size = self.position.board().size();
        let ((x, y), original) = (size.xy(cell), self.position.board().densities()[cell]);
        let mut ink = self.density(cell) as f32;
        if let Some((drop, progress)) = self
            .splash
            .filter(|(drop, _)| !self.shows_original && drop.cells(size).any(|other| other == cell))
        {
            // The change reaches the rim last.
            ink += 1.0
                - (2.0 * progress - 0.5 * size.distance(cell, size.cell(drop.x, drop.y)) as f32)
                    .clamp(0.0, 1.0);
        }
        if let Some(progress) = self.flourish {
            let from_middle =
                (x as f32 / size.width as f32 - 0.45).hypot(y as f32 / size.height as f32 - 0.45);
            ink = original as f32 * (3.0 * (progress - 0.8 * from_middle)).clamp(0.0, 1.0);
        }
        if self.cursor == Some((x, y)) && frame.theme.has_color() {
            frame.theme.cursor()
        } else {
            frame.theme.ink(ink, most, original > 0, (x + y) % 2 == 1, self.tints[cell])
        }
    }

    /// The density, a sign for what is centred here, and a pair of marks round them.
    fn label(&self, frame: &mut DrawContext, area: Rect, cell: usize, paint: Paint) {
        let (position, at) = (self.position, self.position.board().size().xy(cell));
        let is_here = |drop: &&InkDrop| (drop.x, drop.y) == at;
        let sign = match position.placed().iter().rfind(is_here) {
            _ if self.ruled_out.iter().any(|drop| is_here(&drop)) => "/",
            Some(drop) => sign(drop.size),
            None => match position.pencilled().iter().rfind(is_here) {
                Some(drop) => pencil_sign(drop.size),
                None if position.crossed().iter().any(|drop| is_here(&drop)) => "/",
                None => "",
            },
        };
        let digits = match self.density(cell) {
            0 if sign.is_empty() => "·".into(),
            0 => String::new(),
            density => density.to_string(),
        };
        let is_cursor = self.cursor == Some(at);
        let tint = self.tints[cell];
        let (left, right) = match tint {
            _ if is_cursor => ("[", "]"),
            Some(Tint::Look) => ("", "?"),
            Some(Tint::Wrong) => ("", "×"),
            _ => ("", ""),
        };
        let is_covered = matches!(tint, Some(Tint::Footprint | Tint::Answer));
        let style = if !frame.theme.has_color() && (is_cursor || is_covered) {
            paint.label.reversed()
        } else {
            paint.label
        };
        frame.clear(area, style);
        let underline =
            if is_covered && !is_cursor { Modifier::UNDERLINED } else { Modifier::empty() };
        let text = Line::styled(format!("{sign}{digits}"), style.add_modifier(underline));
        let wide = columns(text.width());
        let end = (area.width / 2 + 1).max(wide + 1).min(area.width);
        let air = u16::from(is_cursor && area.width >= 7);
        frame.text(area.x + end.saturating_sub(wide.max(2) + 1), area.y, left, style);
        frame.text(area.x + (end + air).min(area.width - 1), area.y, right, style);
        frame.line(area.x + end.saturating_sub(wide), area.y, &text, area.width);
    }

    /// Columns and rows count from 0, as in an answer.
    fn rulers(&self, frame: &mut DrawContext, grid: &Grid, digit_row: u16) {
        let (theme, corner) = (frame.theme, (grid.columns.start, grid.rows.start));
        let style = |is_cursor: bool| if is_cursor { theme.accent } else { theme.dim };
        for x in grid.columns.clone() {
            let area = grid.rect(grid.size.cell(x, corner.1));
            frame.text(
                area.x + area.width / 2 - 1,
                grid.area.y,
                &format!("{x:>2}"),
                style(self.cursor.is_some_and(|at| at.0 == x)),
            );
        }
        for y in grid.rows.clone() {
            let area = grid.rect(grid.size.cell(corner.0, y));
            frame.text(
                grid.area.x,
                area.y + digit_row,
                &format!("{y:>2}"),
                style(self.cursor.is_some_and(|at| at.1 == y)),
            );
        }
    }
}
