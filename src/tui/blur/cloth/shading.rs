//! The colour of the cloth. Each cell has one, which runs into its neighbours' across the gutters.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::{Cloth, ClothGrid};
use crate::blur::{self, InkDrop};
use crate::tui::style::{Rgb, Theme};
use crate::tui::widgets::DrawContext;
use crate::tui::widgets::canvas::Canvas;

/// The share of the way from one cell's middle to the next over which their colours mix.
const SOFTNESS: f32 = 0.9;
/// From this height up, cells are shaded by half rows.
const FINE_HEIGHT: u16 = 5;
/// How many drops are in the air at once, as they fall again.
const FALLING_AT_ONCE: f32 = 2.0;
/// How much lighter every other thread of a worn patch is.
const THREAD_GLEAM: f32 = 0.22;

pub(crate) enum Shading {
    /// One ink, by the cells' numbers. `drops` have been taken off, and leave a trace; on a sparse
    /// cloth they are the ink. `lifting` is one of them that is on its way, and how far it has got
    /// from 0 to 1.
    Stain { drops: Vec<InkDrop>, lifting: Option<(InkDrop, f32)> },
    /// An ink for each size. The drops fall in turn as `progress` goes from 0 to 1.
    Inks { drops: Vec<InkDrop>, progress: f32 },
}

/// The cloth as pixels, two to a terminal cell.
pub(super) struct ClothPixels {
    area: Rect,
    /// Empty with no colour.
    pixels: Vec<Rgb>,
    /// What is drawn over the pixels.
    pub canvas: Canvas,
}

impl ClothPixels {
    /// The colour behind text, which fills both pixels.
    pub fn ground(&self, theme: &Theme, position: Position) -> Color {
        let width = usize::from(self.area.width);
        let upper = 2 * usize::from(position.y - self.area.y) * width
            + usize::from(position.x - self.area.x);
        self.pixels
            .get(upper)
            .map_or(Color::Reset, |top| theme.color(top.mix(self.pixels[upper + width], 0.5)))
    }

    /// Writes one character on the cloth, in a style that suits the colour there.
    pub fn write(
        &self,
        frame: &mut DrawContext,
        position: Position,
        symbol: char,
        style: impl Fn(Color) -> Style,
    ) {
        if !self.area.contains(position) {
            return;
        }
        let ground = self.ground(frame.theme, position);
        if let Some(cell) = frame.buffer.cell_mut(position) {
            cell.set_char(symbol).set_bg(ground).set_style(style(ground));
        }
    }

    pub fn show(&mut self, frame: &mut DrawContext) {
        std::mem::replace(&mut self.canvas, Canvas::new(Rect::ZERO)).show(frame.buffer);
    }
}

pub(super) fn paint(theme: &Theme, grid: &ClothGrid, cloth: &Cloth) -> ClothPixels {
    let area = grid.area;
    let mut picture = ClothPixels { area, pixels: Vec::new(), canvas: Canvas::new(area) };
    if !theme.has_color() {
        return picture;
    }
    let mut colors = cell_colors(theme, cloth);
    // With few numbers on the cloth, a check lets the eye count its cells.
    for (cell, color) in colors.iter_mut().enumerate().filter(|_| cloth.is_sparse) {
        let (x, y) = cloth.size.xy(cell);
        if (x + y) % 2 == 1 && *color == theme.stain(0.0) {
            *color = theme.checked();
        }
    }
    if grid.pitch.has_tiles() {
        let cell = |offset: u16, pitch: u16| usize::from(offset / pitch);
        for (row, column) in (0..2 * area.height).flat_map(|y| (0..area.width).map(move |x| (y, x)))
        {
            let (x, y) = (cell(column, grid.pitch.width), cell(row / 2, grid.pitch.height));
            let color = colors[cloth.size.cell(x, y)];
            picture.pixels.push(color);
            picture.canvas.set(column.into(), row.into(), theme.color(color));
        }
        return picture;
    }
    let clean = theme.stain(0.0);
    let index = |x: isize, y: isize| cloth.size.offset(0, x, y);
    let color = |x, y| index(x, y).map_or(clean, |cell| colors[cell]);
    let is_worn = |x, y| index(x, y).is_some_and(|cell| cloth.ink[cell].is_none());
    let has_threads = theme.has_shades() && !cloth.is_sparse && cloth.ink.contains(&None);
    let (left, top) = grid.corner(0, 0);
    // A sparse cloth's cells have sharp edges, like its tiles. They halve the gutters between rows,
    // and a gutter between columns goes to the cell on its left.
    let is_sharp = cloth.is_sparse && theme.has_shades();
    let softness = if theme.has_shades() && !is_sharp { SOFTNESS } else { f32::EPSILON };
    let nudge = if is_sharp { 0.25 } else { 0.0 };
    // Half blocks would only add seams to small cells that run into each other.
    let is_fine =
        (is_sharp || grid.pitch.height >= FINE_HEIGHT) && theme.has_pixels() && theme.has_shades();
    let across: Vec<_> = (area.left()..area.right())
        .map(|x| Between::new(softness, (i32::from(x) - left) as f32 - nudge, grid.pitch.width))
        .collect();
    // The colours through the middle of each row of cells, and of the clean rows round them.
    let first_row = grid.rows.start as isize - 1;
    let line = |y| {
        let mix = |at: &Between| at.mix(theme, color(at.first, y), color(at.first + 1, y));
        across.iter().map(mix).collect()
    };
    let lines: Vec<Vec<Rgb>> = (first_row..=grid.rows.end as isize).map(line).collect();
    let mut last = (clean, theme.color(clean));
    for row in 0..2 * i32::from(area.height) {
        let from_top = (i32::from(area.y) + row / 2 - top) as f32;
        let down = match grid.pitch.height {
            1 => Between { first: from_top as isize - 1, share: 0.0 },
            pitch if is_fine => {
                Between::new(softness, from_top + if row % 2 == 0 { -0.25 } else { 0.25 }, pitch)
            }
            pitch => Between::new(softness, from_top, pitch),
        };
        let above = (down.first - first_row) as usize;
        for (column, across) in (0..).zip(&across) {
            let mut pixel =
                down.mix(theme, lines[above][column as usize], lines[above + 1][column as usize]);
            let thread = column + if is_fine { row } else { row / 2 };
            if has_threads && thread % 2 == 0 && is_worn(across.nearest(), down.nearest()) {
                pixel = pixel.mix(clean, THREAD_GLEAM);
            }
            if last.0 != pixel {
                last = (pixel, theme.color(pixel));
            }
            picture.pixels.push(pixel);
            picture.canvas.set(column, row, last.1);
        }
    }
    picture
}

/// A place between the middles of two cells, along one axis.
struct Between {
    first: isize,
    /// How much of the second cell's colour it has.
    share: f32,
}

impl Between {
    /// `offset` is from the middle of the first gutter.
    fn new(softness: f32, offset: f32, pitch: u16) -> Self {
        let place = offset / f32::from(pitch) - 0.5;
        let along = ((place - place.floor() - 0.5) / softness + 0.5).clamp(0.0, 1.0);
        Self { first: place.floor() as isize, share: along * along * (3.0 - 2.0 * along) }
    }

    fn nearest(&self) -> isize {
        self.first + isize::from(self.share > 0.5)
    }

    /// With 16 colours nothing mixes, and a gutter takes the lighter of its two cells.
    fn mix(&self, theme: &Theme, first: Rgb, second: Rgb) -> Rgb {
        if first == second || self.share == 0.0 {
            first
        } else if self.share == 1.0 {
            second
        } else if theme.has_shades() || self.share != 0.5 {
            first.mix(second, self.share)
        } else if first.luminance() > second.luminance() {
            first
        } else {
            second
        }
    }
}

fn cell_colors(theme: &Theme, cloth: &Cloth) -> Vec<Rgb> {
    let size = cloth.size;
    match &cloth.shading {
        Shading::Stain { drops, lifting } if cloth.is_sparse => {
            let mut ink: Vec<_> =
                blur::paint(size, drops).into_iter().map(|ink| ink as f32).collect();
            if let Some((drop, progress)) = lifting.filter(|(drop, _)| drops.contains(drop)) {
                for cell in drop.cells(size) {
                    ink[cell] -= 1.0 - spread(drop, size.xy(cell), progress);
                }
            }
            ink.into_iter().map(|ink| theme.stain(ink)).collect()
        }
        Shading::Stain { drops, lifting } => {
            let mut ink: Vec<_> = cloth.ink.iter().map(|ink| ink.map(|ink| ink as f32)).collect();
            if let Some((drop, progress)) = *lifting {
                for cell in drop.cells(size) {
                    ink[cell] =
                        ink[cell].map(|ink| ink + 1.0 - spread(drop, size.xy(cell), progress));
                }
            }
            let color = |(ink, taken_off)| match ink {
                None => theme.worn(),
                Some(0.0) if taken_off > 0 => theme.washed(),
                Some(ink) => theme.stain(ink),
            };
            ink.into_iter().zip(blur::paint(size, drops)).map(color).collect()
        }
        Shading::Inks { drops, progress } => {
            let mut layers = vec![[0.0; 3]; size.cells()];
            let fallen = progress * (drops.len() as f32 + FALLING_AT_ONCE);
            for (turn, &drop) in drops.iter().enumerate() {
                let progress = (fallen - turn as f32) / FALLING_AT_ONCE;
                for cell in drop.cells(size) {
                    layers[cell][drop.size as usize] += spread(drop, size.xy(cell), progress);
                }
            }
            let most = blur::paint(size, drops).into_iter().max().unwrap_or(0).max(1) as f32;
            layers.into_iter().map(|layers| theme.translucent(layers, most)).collect()
        }
    }
}

/// How much of a drop has reached a cell, from 0 to 1. It reaches the rim last.
fn spread(drop: InkDrop, (x, y): (usize, usize), progress: f32) -> f32 {
    let distance = x.abs_diff(drop.x) + y.abs_diff(drop.y);
    (2.0 * progress - 0.5 * distance as f32).clamp(0.0, 1.0)
}
