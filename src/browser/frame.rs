//! A frame, in the form that the page paints.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::tui::{App, Button, Rgb, Theme};

const BOLD: u32 = 1;
const UNDERLINED: u32 = 2;

#[derive(Serialize)]
pub(super) struct Details<'a> {
    /// The text of each cell. The cell after a wide character has none.
    symbols: Vec<&'a str>,
    buttons: Vec<PageButton<'a>>,
    colors: PageColors,
    #[serde(rename = "hasPage")]
    has_page: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageButton<'a> {
    command: &'static str,
    label: &'a str,
    place: Option<i8>,
    rank: u8,
    is_offered: bool,
    is_chosen: bool,
    is_disabled: bool,
}

/// The theme's colours, for the parts of the page outside the grid.
#[derive(Serialize)]
struct PageColors {
    back: u32,
    raised: u32,
    text: u32,
    accent: u32,
}

impl<'a> Details<'a> {
    pub fn new(buffer: &'a Buffer, app: &'a App) -> Self {
        let mut is_after_wide = false;
        let symbols = buffer.content.iter().map(|cell| {
            let symbol = if is_after_wide { "" } else { cell.symbol() };
            is_after_wide = symbol.width() > 1;
            symbol
        });
        let buttons = app.buttons().iter().map(|button| {
            let &Button { command, ref label, place, rank, is_offered, is_chosen, is_disabled } =
                button;
            PageButton {
                command: command.name(),
                label,
                place,
                rank,
                is_offered,
                is_chosen,
                is_disabled,
            }
        });
        Self {
            symbols: symbols.collect(),
            buttons: buttons.collect(),
            colors: PageColors::of(app.theme()),
            has_page: app.has_page(),
        }
    }
}

impl PageColors {
    fn of(theme: &Theme) -> Self {
        let number = |color: Option<Color>| color.and_then(number).unwrap_or_default();
        Self {
            back: number(theme.base.bg),
            raised: number(theme.raised.bg),
            text: number(theme.base.fg),
            accent: number(theme.accent.fg),
        }
    }
}

pub(super) fn styles(buffer: &Buffer, theme: &Theme) -> Vec<u32> {
    let usual = PageColors::of(theme);
    let style = |cell: &Cell| {
        let (text, back) =
            (number(cell.fg).unwrap_or(usual.text), number(cell.bg).unwrap_or(usual.back));
        let flag = |modifier, flag| if cell.modifier.contains(modifier) { flag } else { 0 };
        let flags = flag(Modifier::BOLD, BOLD) | flag(Modifier::UNDERLINED, UNDERLINED);
        if cell.modifier.contains(Modifier::REVERSED) {
            [back, text, flags]
        } else {
            [text, back, flags]
        }
    };
    let mut styles: Vec<[u32; 3]> = buffer.content.iter().map(style).collect();
    // A wide character lies on its own background in both of its cells.
    for (index, cell) in buffer.content.iter().enumerate() {
        if cell.symbol().width() > 1 && index + 1 < styles.len() {
            styles[index + 1] = styles[index];
        }
    }
    styles.into_flattened()
}

/// As in `0xrrggbb`. `None` is the default colour.
fn number(color: Color) -> Option<u32> {
    let Rgb([red, green, blue]) = Rgb::of(color)?;
    Some(u32::from_be_bytes([0, red, green, blue]))
}
