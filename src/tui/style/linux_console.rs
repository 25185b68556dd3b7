//! The Linux console has 16 colours for text, but only the 8 plain ones for backgrounds.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::color::{BASIC, Rgb};

/// Text with less contrast than this cannot be read.
const MIN_CONTRAST: f32 = 3.0;

/// Gives each bright background its plain form, and keeps the text on it legible.
pub(crate) fn dim_bright_backgrounds(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let Some(bright @ 8..) = BASIC.iter().position(|&(named, _)| named == cell.bg) else {
            continue;
        };
        let (plain, seen) = BASIC[bright - 8];
        cell.bg = plain;
        let is_text = cell.symbol().is_ascii();
        if is_text && Rgb::of(cell.fg).is_some_and(|text| text.contrast(seen) < MIN_CONTRAST) {
            cell.fg = if seen.is_light() { Color::Black } else { Color::Gray };
        }
    }
}
