//! What is written on the cloth and round it: numbers, marks, signs, the cursor and the rulers.

use ratatui::layout::Position;

use super::layout::RULER_WIDTH;
use super::shading::ClothPixels;
use super::{Cloth, ClothGrid, names, signs};
use crate::tui::style::Pen;
use crate::tui::widgets::digits::Digits;
use crate::tui::widgets::{DrawContext, saturating_u16};

/// A mark and the gap after it, without which `A3` would read as the name of a cell.
const MARK_WIDTH: u16 = 2;

/// Draws the numbers in pixels if the cells are large enough, and says whether they are.
pub(super) fn draw_large_digits(
    frame: &DrawContext,
    picture: &mut ClothPixels,
    grid: &ClothGrid,
    cloth: &Cloth,
) -> bool {
    let (width, height) = (i32::from(grid.pitch.width), 2 * i32::from(grid.pitch.height));
    let digits = Digits::fitting(cloth.most_ink.to_string().len(), (width + 1, height));
    let Some(digits) = digits.filter(|_| cloth.large_digits && frame.theme.has_pixels()) else {
        return false;
    };
    for (x, y) in grid.cells() {
        let Some(number @ 1..) = cloth.ink[cloth.size.cell(x, y)] else { continue };
        let style = frame.theme.digits_on(picture.ground(frame.theme, grid.middle(x, y)));
        let inside = grid.inside(x, y);
        let corner = (i32::from(inside.x - grid.area.x), 2 * i32::from(inside.y - grid.area.y));
        // The last line of the cell is left for signs.
        let face = (width - 1, height - 4);
        digits.draw(&mut picture.canvas, number as u16, corner, face, style.fg.unwrap_or_default());
    }
    true
}

pub(super) fn draw(
    frame: &mut DrawContext,
    picture: &ClothPixels,
    grid: &ClothGrid,
    cloth: &Cloth,
    has_large_digits: bool,
) {
    let theme = frame.theme;
    // With one line between numbers, crosses and outlines compete for it.
    let signs = signs::by_centre(cloth, grid.pitch.height <= 2, theme.is_ascii);
    for at @ (x, y) in grid.cells() {
        let (inside, middle) = (grid.inside(x, y), grid.middle(x, y));
        let ink = cloth.ink[cloth.size.cell(x, y)];
        let is_blocked = cloth.blocked.contains(&at);
        let is_vacant = ink == Some(0) && !is_blocked;

        let mark = cloth.marks.iter().find(|&&(marked, _)| marked == at);
        let before = |start: u16| start.saturating_sub(MARK_WIDTH).max(inside.x).min(start - 1);
        let mut mark_x = before(middle.x);
        let mut number_end = middle.x + 1;
        match ink {
            _ if !cloth.has_numbers => {}
            None => picture.write(frame, middle, '?', |ground| theme.faint_on(ground)),
            Some(0) if is_blocked => {
                picture.write(frame, middle, '×', |ground| theme.sign_on(ground, Pen::Wrong))
            }
            Some(0) => picture.write(frame, middle, '·', |ground| theme.faint_on(ground)),
            Some(_) if has_large_digits => mark_x = inside.x,
            Some(number) => {
                let text = number.to_string();
                let length = saturating_u16(text.len());
                // In a cell of one line, the place right of the number is for signs.
                let is_flat = grid.pitch.height == 1;
                let end = if is_flat { middle.x + 1 } else { inside.right() };
                let mut start = centred(text.len(), middle.x, end).max(inside.x);
                if mark.is_some() && !is_flat && MARK_WIDTH + length <= inside.width {
                    start = start.max(inside.x + MARK_WIDTH);
                    mark_x = before(start);
                } else if mark.is_some() {
                    // With no room for a gap, the mark follows the number.
                    start = inside.x;
                    mark_x = start + length;
                }
                number_end = number_end.max(start + length);
                for (x, digit) in (start..).zip(text.chars()) {
                    picture.write(frame, Position { x, ..middle }, digit, |ground| {
                        theme.digits_on(ground)
                    });
                }
            }
        }

        // Signs stand under the number, so that the two do not read as a sum.
        let (place, room) = match grid.pitch.height {
            _ if is_vacant => (middle, inside.width),
            1 => (Position { x: number_end, ..middle }, 1),
            _ if has_large_digits => (Position { y: inside.bottom() - 1, ..middle }, inside.width),
            _ => (Position { y: middle.y + 1, ..middle }, inside.width),
        };
        let signs = signs.get(&at).map(|signs| signs.fitted(room.into())).unwrap_or_default();
        for (x, (sign, pen)) in (centred(signs.len(), place.x, u16::MAX)..).zip(signs) {
            picture
                .write(frame, Position { x, ..place }, sign, |ground| theme.sign_on(ground, pen));
        }

        if cloth.cursor == Some(at) {
            for (x, bracket) in [(inside.x - 1, '['), (inside.right(), ']')] {
                // In a tall cell the bracket grows into a bar.
                let reach = (inside.height - 1) / 2;
                for y in middle.y - reach..=middle.y + reach {
                    let symbol = if y == middle.y { bracket } else { ' ' };
                    picture.write(frame, Position { x, y }, symbol, |_| theme.cursor());
                }
            }
        }
        if let Some(&(_, mark)) = mark {
            picture.write(frame, Position { x: mark_x, ..middle }, mark, |_| theme.mark());
        }
    }
}

/// The first column of so many characters round `middle`, which end before `end`.
fn centred(length: usize, middle: u16, end: u16) -> u16 {
    let length = saturating_u16(length);
    (middle - length.saturating_sub(1) / 2).min(end - length)
}

/// Letters over the columns and numbers beside the rows, and arrows to any part out of sight.
pub(super) fn draw_rulers(
    frame: &mut DrawContext,
    grid: &ClothGrid,
    cursor: Option<(usize, usize)>,
) {
    let (theme, area) = (frame.theme, grid.area);
    let style = |is_cursor: bool| if is_cursor { theme.accent } else { theme.dim };
    let (left, top) = (area.x - RULER_WIDTH, area.y - 1);
    for x in grid.columns.clone() {
        let style = style(cursor.is_some_and(|cursor| cursor.0 == x));
        frame.text(grid.middle(x, grid.rows.start).x, top, &names::column(x).to_string(), style);
    }
    for y in grid.rows.clone() {
        let style = style(cursor.is_some_and(|cursor| cursor.1 == y));
        frame.text(left, grid.middle(grid.columns.start, y).y, &format!("{:>2}", y + 1), style);
    }
    let arrows = [
        (grid.columns.start > 0, area.x, top, "◀"),
        (grid.columns.end < grid.size.width, area.right() - 1, top, "▶"),
        (grid.rows.start > 0, left + 1, top, "▲"),
        (grid.rows.end < grid.size.height, left + 1, area.bottom(), "▼"),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|&(is_cut, ..)| is_cut) {
        frame.text(x, y, arrow, theme.accent);
    }
}
