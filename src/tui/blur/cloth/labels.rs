//! What is written on the cloth and round it: numbers, marks, signs, the cursor and the rulers.

use ratatui::layout::{Position, Rect};

use super::layout::RULER_WIDTH;
use super::shading::ClothPixels;
use super::{Cloth, ClothGrid, names, signs};
use crate::blur;
use crate::tui::style::{Pen, Theme};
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
        // A tile has no gutter above it, and its number belongs in its middle.
        let top = 2 * i32::from(inside.y - grid.area.y) + i32::from(grid.pitch.has_tiles());
        let corner = (i32::from(inside.x - grid.area.x), top);
        // The last line of the cell is left for signs.
        let face = (i32::from(inside.width), 2 * i32::from(inside.height - 1));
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
    // Below a number there is then only a gutter, which belongs to no cell.
    let is_tight = grid.pitch.height <= 2;
    let all_signs = signs::by_centre(cloth, theme.is_ascii);
    let painted = blur::paint(cloth.size, &cloth.placed);
    for at @ (x, y) in grid.cells() {
        let (inside, middle) = (grid.inside(x, y), grid.middle(x, y));
        let ink = cloth.ink[cloth.size.cell(x, y)];
        let is_blocked = ink == Some(0) && cloth.blocked.contains(&at);
        let mark = cloth.marks.iter().find(|&&(marked, _)| marked == at).map(|&(_, mark)| mark);
        let is_vacant = if cloth.is_sparse { ink.is_none() } else { ink == Some(0) && !is_blocked };
        let (here, has_gutter) = (all_signs.get(&at), grid.pitch.height == 2);
        let signs_in = |room: u16| match here {
            Some(signs) if has_gutter => signs.drops(room.into()),
            Some(signs) => signs.all(room.into()),
            None => Vec::new(),
        };
        let number = match ink {
            _ if !cloth.has_numbers => String::new(),
            None if !cloth.is_sparse => "?".into(),
            None if all_signs.contains_key(&at) => String::new(),
            None => blank(theme, painted[cloth.size.cell(x, y)]).into(),
            Some(0) if is_blocked => "×".into(),
            Some(0) if cloth.is_sparse => "0".into(),
            Some(0) if all_signs.contains_key(&at) && (is_tight || mark.is_none()) => String::new(),
            Some(0) => "·".into(),
            Some(_) if has_large_digits => String::new(),
            Some(number) => number.to_string(),
        };
        let length = saturating_u16(number.chars().count());
        let mark_width = u16::from(mark.is_some());
        let shares_line = is_tight || (is_vacant && mark.is_none());
        let signs = signs_in(if shares_line {
            inside.width.saturating_sub(length + mark_width).max(1)
        } else {
            inside.width
        });
        let signs_width = if shares_line { saturating_u16(signs.len()) } else { 0 };

        // With no room for a gap between them, the mark follows the number.
        let has_gap = grid.pitch.height > 1 && MARK_WIDTH + length + signs_width <= inside.width;
        let (before, after) = if has_gap { (MARK_WIDTH * mark_width, 0) } else { (0, mark_width) };
        let centred_width = if length == 0 { signs_width } else { length };
        let end = inside.right().saturating_sub(length + after + signs_width);
        let start = centred(centred_width, middle.x).min(end).max(inside.x + before);
        for (x, digit) in (start..).zip(number.chars()) {
            picture.write(frame, Position { x, ..middle }, digit, |ground| match ink {
                Some(0) if is_blocked => theme.sign_on(ground, Pen::Wrong),
                None | Some(0) => theme.faint_on(ground),
                Some(_) => theme.digits_on(ground),
            });
        }
        let below = if has_large_digits { inside.bottom() - 1 } else { middle.y + 1 };
        let first_sign = if shares_line {
            Position { x: start + length + after, ..middle }
        } else {
            Position::new(centred(saturating_u16(signs.len()), middle.x), below)
        };
        for (x, (sign, pen)) in (first_sign.x..).zip(signs) {
            picture.write(frame, Position { x, ..first_sign }, sign, |ground| {
                theme.sign_on(ground, pen)
            });
        }
        // Beside a number, a cross would read as a product.
        if let Some(signs) = here.filter(|_| has_gutter) {
            for (x, (sign, pen)) in (inside.x..).zip(signs.crosses(inside.width.into())) {
                let place = Position::new(x, middle.y + 1);
                picture.write(frame, place, sign, |ground| theme.sign_on(ground, pen));
            }
        }
        if cloth.cursor == Some(at) {
            // The first and last lines of a tile are left to the outlines.
            let reach = (inside.height - 1) / 2 - u16::from(grid.pitch.has_tiles());
            draw_cursor(frame, picture, inside, middle, reach);
        }
        if let Some(mark) = mark {
            let beside = if has_gap { start - MARK_WIDTH } else { start + length };
            let x = if has_large_digits { inside.x } else { beside };
            picture.write(frame, Position { x, ..middle }, mark, |_| theme.mark());
        }
    }
}

/// What a sparse cloth has on a cell with no number. It says only what the colours cannot: where
/// the cell is, and whether a drop covers it.
fn blank(theme: &Theme, drops: u32) -> &'static str {
    if !theme.has_color() && drops > 0 {
        ":"
    } else if theme.has_shades() {
        ""
    } else {
        "·"
    }
}

/// Brackets beside a cell. In a tall cell they grow into bars, by `reach` lines each way.
fn draw_cursor(
    frame: &mut DrawContext,
    picture: &ClothPixels,
    inside: Rect,
    middle: Position,
    reach: u16,
) {
    let theme = frame.theme;
    for (x, bracket) in [(inside.x - 1, '['), (inside.right(), ']')] {
        for y in middle.y - reach..=middle.y + reach {
            let symbol = if y == middle.y { bracket } else { ' ' };
            picture.write(frame, Position { x, y }, symbol, |_| theme.cursor());
        }
    }
}

/// The first column of so many characters round `middle`.
fn centred(length: u16, middle: u16) -> u16 {
    middle - length.saturating_sub(1) / 2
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
