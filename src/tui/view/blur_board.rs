//! The cloth.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::grid::{Grid, Pitch, Stage};
use super::{Scene, columns};
use crate::blur::{DropSize, InkDrop, Step};
use crate::game::Cloth;
use crate::tui::theme::{Paint, Tint};

/// A cloth, and what is marked on it.
pub(super) struct Ink<'a> {
    cloth: &'a Cloth,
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
pub(super) fn sign(size: DropSize) -> &'static str {
    ["+", "■", "◆"][size as usize]
}

/// The sign of a drop that is pencilled in.
pub(super) fn pencil_sign(size: DropSize) -> &'static str {
    ["○", "□", "◇"][size as usize]
}

/// The drops that would cover a step's cells, had its support not ruled them out.
pub(super) fn rivals(cloth: &Cloth, step: &Step, support: &[Step]) -> Vec<InkDrop> {
    let size = cloth.board().size();
    let is_rival =
        |drop: &InkDrop| drop.cells(size).any(|cell| step.cells.contains(&size.xy(cell)));
    support.iter().flat_map(|earlier| &earlier.rules_out).copied().filter(is_rival).collect()
}

impl<'a> Ink<'a> {
    pub fn new(cloth: &'a Cloth) -> Self {
        let tints = vec![None; cloth.board().size().cells()];
        Self {
            cloth,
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
        cells.into_iter().for_each(|cell| self.tints[cell] = Some(tint));
    }

    pub fn tint_drop(&mut self, drop: InkDrop, tint: Tint) {
        self.tint(drop.cells(self.cloth.board().size()), tint);
        self.focus.push((drop.x, drop.y));
    }

    /// Lights the cells that a step reasons from.
    pub fn look(&mut self, step: &Step) {
        let size = self.cloth.board().size();
        self.tint(step.cells.iter().map(|&(x, y)| size.cell(x, y)), Tint::Look);
        self.focus.extend(&step.cells);
    }

    /// Shows what a step concludes, under the cells that it and its support reason from.
    pub fn explain(&mut self, step: &Step, support: &[Step]) {
        step.places.iter().for_each(|&drop| self.tint_drop(drop, Tint::Answer));
        self.ruled_out = [rivals(self.cloth, step, support), step.rules_out.clone()].concat();
        self.ruled_out.retain(|drop| {
            !step.places.iter().any(|placed| (placed.x, placed.y) == (drop.x, drop.y))
        });
        support.iter().chain([step]).for_each(|step| self.look(step));
    }

    /// Draws the cloth, and returns the place left for the panel.
    pub fn draw(&self, scene: &mut Scene, area: Rect) -> Rect {
        let board = self.cloth.board();
        let most = board.densities().iter().copied().max().unwrap_or(0);
        let narrowest = columns(most.to_string().len()) + 2;
        let pitch = |height: u16| {
            // An even height starts half a row down, which centres the digit's row.
            let spill = u16::from(height.is_multiple_of(2) && scene.theme.has_pixels());
            Pitch {
                cell: ((2 * height + height % 2).max(narrowest), height),
                before: (3, 1),
                after: (u16::from(height == 1), spill + u16::from(height == 1)),
            }
        };
        let pitches: Vec<Pitch> = (1..=7).rev().map(pitch).collect();
        let (grid, panel) = Grid::new(scene, Stage::new(area), board.size(), &self.focus, &pitches);
        let (width, height) = grid.pitch.cell;
        let is_shifted = height.is_multiple_of(2) && scene.theme.has_pixels();
        let paints: Vec<(usize, Paint)> =
            grid.cells().map(|cell| (cell, self.paint(scene, cell, most))).collect();
        if scene.theme.has_color() {
            let mut canvas = Canvas::new(grid.area);
            for &(cell, paint) in &paints {
                let (x, y) = grid.offset(cell);
                canvas.fill(
                    (x, 2 * y + i32::from(is_shifted)),
                    (width.into(), 2 * i32::from(height)),
                    paint.face,
                );
            }
            canvas.show(scene.buffer);
        }
        let digit_row = if is_shifted { height / 2 } else { (height - 1) / 2 };
        for (cell, paint) in paints {
            let area = grid.rect(cell);
            self.label(scene, Rect { y: area.y + digit_row, height: 1, ..area }, cell, paint);
        }
        self.rulers(scene, &grid, digit_row);
        grid.mark_edges(scene);
        panel
    }

    fn density(&self, cell: usize) -> u32 {
        if self.shows_original {
            self.cloth.board().densities()[cell]
        } else {
            self.cloth.ink_left()[cell]
        }
    }

    fn paint(&self, scene: &Scene, cell: usize, most: u32) -> Paint {
        let size = self.cloth.board().size();
        let ((x, y), original) = (size.xy(cell), self.cloth.board().densities()[cell]);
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
        match self.cursor == Some((x, y)) && scene.theme.has_color() {
            true => scene.theme.cursor(),
            false => scene.theme.ink(ink, most, original > 0, (x + y) % 2 == 1, self.tints[cell]),
        }
    }

    /// The density, a sign for what is centred here, and a pair of marks round them.
    fn label(&self, scene: &mut Scene, area: Rect, cell: usize, paint: Paint) {
        let (cloth, at) = (self.cloth, self.cloth.board().size().xy(cell));
        let is_here = |drop: &&InkDrop| (drop.x, drop.y) == at;
        let sign = match cloth.placed().iter().rfind(is_here) {
            _ if self.ruled_out.iter().any(|drop| is_here(&drop)) => "/",
            Some(drop) => sign(drop.size),
            None => match cloth.pencilled().iter().rfind(is_here) {
                Some(drop) => pencil_sign(drop.size),
                None if cloth.crossed().iter().any(|drop| is_here(&drop)) => "/",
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
        let style = match scene.theme.has_color() {
            false if is_cursor || is_covered => paint.label.reversed(),
            _ => paint.label,
        };
        scene.clear(area, style);
        let underline =
            if is_covered && !is_cursor { Modifier::UNDERLINED } else { Modifier::empty() };
        let text = Line::styled(format!("{sign}{digits}"), style.add_modifier(underline));
        let wide = columns(text.width());
        let end = (area.width / 2 + 1).max(wide + 1).min(area.width);
        let air = u16::from(is_cursor && area.width >= 7);
        scene.text(area.x + end.saturating_sub(wide.max(2) + 1), area.y, left, style);
        scene.text(area.x + (end + air).min(area.width - 1), area.y, right, style);
        scene.line(area.x + end.saturating_sub(wide), area.y, &text, area.width);
    }

    /// Columns and rows count from 0, as in an answer.
    fn rulers(&self, scene: &mut Scene, grid: &Grid, digit_row: u16) {
        let (theme, corner) = (scene.theme, (grid.columns.start, grid.rows.start));
        let style = |is_cursor: bool| if is_cursor { theme.accent } else { theme.dim };
        for x in grid.columns.clone() {
            let area = grid.rect(grid.size.cell(x, corner.1));
            scene.text(
                area.x + area.width / 2 - 1,
                grid.area.y,
                &format!("{x:>2}"),
                style(self.cursor.is_some_and(|at| at.0 == x)),
            );
        }
        for y in grid.rows.clone() {
            let area = grid.rect(grid.size.cell(corner.0, y));
            scene.text(
                grid.area.x,
                area.y + digit_row,
                &format!("{y:>2}"),
                style(self.cursor.is_some_and(|at| at.1 == y)),
            );
        }
    }
}
