//! Drops as outlines in the gutters or along the edges of tiles, where they hide no number and no shading.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::ClothGrid;
use super::shading::ClothPixels;
use crate::blur::InkDrop;
use crate::tui::style::Pen;
use crate::tui::widgets::DrawContext;

/// The arms of a line-drawing character, as bits of an index into the tables below.
const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;

/// Pens that can be on screen together differ in their lines too, so none rests on colour alone.
/// No ASCII corner is `+`, which is the sign of a small drop.
fn symbols(pen: Pen, is_ascii: bool) -> &'static str {
    match (pen, is_ascii) {
        (Pen::Answer | Pen::Wrong, false) => " ┃┃┃━┛┓┫━┗┏┣━┻┳╋",
        (Pen::Misfit | Pen::Supposed, false) => " ╎╎╎╌╯╮┤╌╰╭├╌┴┬┼",
        (_, false) => " │││─╯╮┤─╰╭├─┴┬┼",
        (Pen::Answer | Pen::Wrong, true) => r" |||=/\|=\/|===|",
        (Pen::Misfit | Pen::Supposed, true) => r" :::~/\:~\/:~~~:",
        (_, true) => r" |||-/\|-\/|---|",
    }
}

pub(super) fn draw(
    frame: &mut DrawContext,
    picture: &ClothPixels,
    grid: &ClothGrid,
    outlines: &[(InkDrop, Pen)],
) {
    let mut strokes = std::collections::HashMap::<Position, (usize, usize)>::new();
    for (index, &(drop, pen)) in outlines.iter().enumerate() {
        let line =
            if grid.pitch.has_tiles() { trace_inside(grid, drop) } else { trace(grid, drop) };
        for (place, arms) in line {
            let Some(position) = grid.clip(place) else { continue };
            let (owner, all_arms) = strokes.entry(position).or_insert((index, 0));
            // Placed drops cross each other. Any other outline lies whole on top.
            let joins = *owner == index || matches!(pen, Pen::Placed(_));
            *all_arms = if joins { *all_arms | arms } else { arms };
            *owner = index;
        }
    }
    let theme = frame.theme;
    for (position, (owner, arms)) in strokes {
        let pen = outlines[owner].1;
        if grid.pitch.height == 1 && arms & (UP | DOWN) == 0 {
            picture.write(frame, position, ' ', |ground| {
                theme.line_on(ground, pen).patch(Style::new().underlined())
            });
        } else {
            let symbol = symbols(pen, theme.is_ascii).chars().nth(arms).unwrap_or(' ');
            picture.write(frame, position, symbol, |ground| theme.line_on(ground, pen));
        }
    }
}

/// The places along a drop's edge, and the arms that the line has at each. With no gutters between
/// rows, an edge above or below a cell is drawn as an underline.
fn trace(grid: &ClothGrid, drop: InkDrop) -> Vec<((i32, i32), usize)> {
    let offsets = drop.size.offsets();
    let (width, height) = (i32::from(grid.pitch.width), i32::from(grid.pitch.height));
    let mut line = Vec::new();
    for &(dx, dy) in offsets {
        let (left, top) = grid.corner(drop.x as isize + dx, drop.y as isize + dy);
        for (beside, x) in [(dx - 1, left), (dx + 1, left + width)] {
            if offsets.contains(&(beside, dy)) {
                continue;
            }
            if height == 1 {
                line.push(((x, top + 1), UP | DOWN));
            } else {
                line.extend((top..top + height).flat_map(|y| [((x, y), DOWN), ((x, y + 1), UP)]));
            }
        }
        for (beside, y) in [(dy - 1, top), (dy + 1, top + height)] {
            if offsets.contains(&(dx, beside)) {
                continue;
            }
            if height == 1 {
                line.extend((left + 1..left + width).map(|x| ((x, y), LEFT | RIGHT)));
            } else {
                line.extend(
                    (left..left + width).flat_map(|x| [((x, y), RIGHT), ((x + 1, y), LEFT)]),
                );
            }
        }
    }
    line
}

/// The outermost places of a drop's tiles, and the arms that join each to the next.
fn trace_inside(grid: &ClothGrid, drop: InkDrop) -> Vec<((i32, i32), usize)> {
    let (width, height) = (i32::from(grid.pitch.width), i32::from(grid.pitch.height));
    let (left, top) = grid.corner(drop.x as isize, drop.y as isize);
    let is_covered = |x: i32, y: i32| {
        let offset = (x.div_euclid(width) as isize, y.div_euclid(height) as isize);
        drop.size.offsets().contains(&offset)
    };
    let is_on_edge = |x: i32, y: i32| {
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        is_covered(x, y) && corners.iter().any(|(dx, dy)| !is_covered(x + dx, y + dy))
    };
    let arms = |x: i32, y: i32| {
        let sides = [(UP, x, y - 1), (DOWN, x, y + 1), (LEFT, x - 1, y), (RIGHT, x + 1, y)];
        sides.into_iter().filter(|&(_, x, y)| is_on_edge(x, y)).map(|(arm, ..)| arm).sum()
    };
    let reach = drop.size.radius() as i32;
    let span = |pitch: i32| -reach * pitch..(reach + 1) * pitch;
    let places = span(height).flat_map(|y| span(width).map(move |x| (x, y)));
    places
        .filter(|&(x, y)| is_on_edge(x, y))
        .map(|(x, y)| ((left + x, top + y), arms(x, y)))
        .collect()
}
