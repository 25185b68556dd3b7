//! A small picture of a solved Slide board.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::Size;
use crate::tui::slide::board::TileOptions;
use crate::tui::style::{Picture, TileLook};
use crate::tui::widgets::Panel;

/// A board with a longer side than this shows only its first and last rows and columns.
const MAX_SIDE: usize = 5;
/// The longer side of a picture, in pixels.
const PICTURE_PIXELS: usize = 14;

/// The goal's lines: the picture if there is one, and else the numbers.
pub(crate) fn goal_lines(panel: &Panel, size: Size, options: &TileOptions) -> Vec<Line<'static>> {
    match options.picture {
        Some(picture) => picture_lines(panel, size, picture),
        None => number_lines(panel, size, options),
    }
}

/// The places to show along a side. `None` stands for those left out.
fn sample(side: usize) -> Vec<Option<usize>> {
    if side <= MAX_SIDE {
        (0..side).map(Some).collect()
    } else {
        vec![Some(0), Some(1), None, Some(side - 1)]
    }
}

fn number_lines(panel: &Panel, size: Size, options: &TileOptions) -> Vec<Line<'static>> {
    let width = (size.cells() - 1).to_string().len() + 1;
    let span = |x: Option<usize>, y: Option<usize>| match x.zip(y).map(|(x, y)| size.cell(x, y)) {
        None => Span::styled(format!("{:>width$} ", "…"), panel.theme.dim),
        Some(cell) if cell == size.cells() - 1 => Span::raw(" ".repeat(width + 1)),
        Some(cell) => {
            let paint = options.paint(panel.theme, size, cell, TileLook::Away);
            Span::styled(format!("{:>width$} ", cell + 1), paint.label)
        }
    };
    let row = |y| sample(size.width).into_iter().map(|x| span(x, y)).collect();
    sample(size.height).into_iter().map(row).collect()
}

fn picture_lines(panel: &Panel, size: Size, picture: &Picture) -> Vec<Line<'static>> {
    let scaled = |side: usize| (PICTURE_PIXELS * side).div_ceil(size.width.max(size.height));
    let (width, rows) = (scaled(size.width), scaled(size.height).div_ceil(2));
    let color = |x, y| panel.theme.color(picture.pixel((x, y), (width, 2 * rows)));
    let cell =
        |x, row| Span::styled("▄", Style::new().bg(color(x, 2 * row)).fg(color(x, 2 * row + 1)));
    (0..rows).map(|row| (0..width).map(|x| cell(x, row)).collect()).collect()
}

/// For each cell of the goal, whether its part of the picture could be taken for another's.
pub(crate) fn find_lookalikes(picture: &Picture, size: Size) -> Vec<bool> {
    /// Tiles are compared at this many pixels a side.
    const SAMPLES: usize = 3;
    /// Parts whose colour channels differ by less than this on average look alike.
    const MIN_DIFFERENCE: usize = 10;
    let whole = (SAMPLES * size.width, SAMPLES * size.height);
    let channels = |cell: usize| -> Vec<u8> {
        let (x, y) = size.xy(cell);
        let pixel =
            |at| picture.pixel((SAMPLES * x + at % SAMPLES, SAMPLES * y + at / SAMPLES), whole);
        (0..SAMPLES * SAMPLES).flat_map(|at| pixel(at).0).collect()
    };
    let tiles: Vec<Vec<u8>> = (0..size.cells() - 1).map(channels).collect();
    let are_alike = |a: &[u8], b: &[u8]| {
        let difference: usize = a.iter().zip(b).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        difference < MIN_DIFFERENCE * a.len()
    };
    // Every tile is like itself.
    tiles
        .iter()
        .map(|tile| tiles.iter().filter(|other| are_alike(tile, other)).count() > 1)
        .collect()
}
