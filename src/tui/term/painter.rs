//! The change from one frame to the next, in few bytes that every terminal understands.

use std::fmt::Write as _;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::tui::style::{BASIC, Rgb};

/// Each modifier that the game uses, and the code that turns it on.
const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];
/// Where the codes of each layer's colours start.
const FOREGROUND: usize = 30;
const BACKGROUND: usize = 40;
/// Text with less contrast than this cannot be read.
const MIN_CONTRAST: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct CellStyle {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

#[derive(Debug, Default)]
pub(super) struct Painter {
    /// What the terminal shows.
    shown: Buffer,
    /// The bright colours cannot be backgrounds, as on the Linux console.
    has_eight_backgrounds: bool,
}

impl Painter {
    pub fn new(has_eight_backgrounds: bool) -> Self {
        Self { shown: Buffer::default(), has_eight_backgrounds }
    }

    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Leaves the terminal's pen as its default.
    pub fn paint(&mut self, mut frame: Buffer) -> String {
        let mut out = String::new();
        for cell in &mut frame.content {
            self.simplify(cell);
        }
        if self.shown.area != frame.area {
            out += "\x1b[0m\x1b[2J";
            self.shown = Buffer::empty(frame.area);
        }
        let (mut pen, mut cursor) = (CellStyle::default(), None);
        for (x, y, cell) in self.shown.diff(&frame) {
            let _ = match cursor {
                Some(at) if at == (x, y) => Ok(()),
                Some((from, row)) if row == y && from < x => write!(out, "\x1b[{}C", x - from),
                _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
            };
            let fg = if shows_no_foreground(cell) { pen.fg } else { cell.fg };
            pen.change_to(CellStyle { fg, bg: cell.bg, modifier: cell.modifier }, &mut out);
            out += cell.symbol();
            // Terminals disagree about wide characters, so after one the place is said again.
            cursor = (cell.symbol().width() == 1).then_some((x + 1, y));
        }
        pen.change_to(CellStyle::default(), &mut out);
        self.shown = frame;
        out
    }

    /// Makes cells that look the same equal, so that they are not sent again.
    fn simplify(&self, cell: &mut Cell) {
        if self.has_eight_backgrounds {
            dim_background(cell);
        }
        let is_flat = cell.fg == cell.bg && cell.bg != Color::Reset && cell.modifier.is_empty();
        if is_flat && matches!(cell.symbol(), "▀" | "▄" | "█") {
            cell.set_char(' ');
        }
        if shows_no_foreground(cell) {
            cell.fg = Color::Reset;
        }
    }
}

fn shows_no_foreground(cell: &Cell) -> bool {
    cell.symbol() == " " && (cell.modifier - Modifier::BOLD).is_empty()
}

/// Gives a bright background its plain form, and keeps the text on it legible.
fn dim_background(cell: &mut Cell) {
    let Some(bright @ 8..) = basic_index(cell.bg) else { return };
    let (plain, seen) = BASIC[bright - 8];
    cell.bg = plain;
    let is_text = cell.symbol().is_ascii();
    if is_text && Rgb::of(cell.fg).is_some_and(|text| text.contrast(seen) < MIN_CONTRAST) {
        cell.fg = if seen.is_light() { Color::Black } else { Color::Gray };
    }
}

fn basic_index(color: Color) -> Option<usize> {
    BASIC.iter().position(|&(named, _)| named == color)
}

impl CellStyle {
    fn change_to(&mut self, next: Self, out: &mut String) {
        if *self == next {
            return;
        }
        *out += "\x1b[";
        if next == Self::default() || !next.modifier.contains(self.modifier) {
            *out += "0;";
            *self = Self::default();
        }
        for (modifier, code) in MODIFIERS {
            if (next.modifier - self.modifier).contains(modifier) {
                let _ = write!(out, "{code};");
            }
        }
        for (layer, old, new) in [(FOREGROUND, self.fg, next.fg), (BACKGROUND, self.bg, next.bg)] {
            let _ = match (new, basic_index(new)) {
                _ if old == new => Ok(()),
                (_, Some(plain @ ..8)) => write!(out, "{};", layer + plain),
                (_, Some(bright)) => write!(out, "{};", layer + 60 + bright - 8),
                (Color::Indexed(index), _) => write!(out, "{};5;{index};", layer + 8),
                (Color::Rgb(red, green, blue), _) => {
                    write!(out, "{};2;{red};{green};{blue};", layer + 8)
                }
                _ => write!(out, "{};", layer + 9),
            };
        }
        // With no code at all, the sequence would reset the pen.
        match out.pop() {
            Some(';') => out.push('m'),
            _ => drop(out.pop()),
        }
        *self = next;
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use ratatui::layout::Rect;

    use super::*;
    use crate::rng::Rng;

    #[test]
    fn an_emulator_shows_every_frame_as_it_was_drawn() {
        let colors = [
            (Color::Reset, vt100::Color::Default),
            (Color::Red, vt100::Color::Idx(1)),
            (Color::LightBlue, vt100::Color::Idx(12)),
            (Color::Indexed(200), vt100::Color::Idx(200)),
            (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
        ];
        let seen = |color| colors.iter().find(|known| known.0 == color).unwrap().1;
        let side = |length| NonZeroU16::new(length).unwrap();
        let mut terminal = vt100::Parser::new(side(3), side(7), 0);
        let (mut painter, mut rng) = (Painter::default(), Rng::new(1));
        let mut frame = Buffer::empty(Rect::new(0, 0, 7, 3));
        for _ in 0..200 {
            for _ in 0..6 {
                let cell = &mut frame.content[rng.below(21)];
                cell.set_char([' ', 'x', '×'][rng.below(3)]);
                cell.set_fg(colors[rng.below(5)].0).set_bg(colors[rng.below(5)].0);
                cell.modifier =
                    [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED][rng.below(3)];
            }
            terminal.process(painter.paint(frame.clone()).as_bytes());
            for place in frame.area.positions() {
                let (drawn, shown) =
                    (&frame[place], terminal.screen().cell(place.y, place.x).unwrap());
                assert_eq!(
                    (drawn.symbol().trim(), seen(drawn.bg)),
                    (shown.contents().trim(), shown.bgcolor())
                );
                assert_eq!(drawn.modifier == Modifier::REVERSED, shown.inverse());
                assert!(shows_no_foreground(drawn) || seen(drawn.fg) == shown.fgcolor());
            }
        }
        assert_eq!(painter.paint(frame), "");
    }
}
