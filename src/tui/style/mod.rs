//! Colours, themes and pictures, and what the terminal can show of them.

mod ascii;
mod caps;
mod color;
mod ink;
mod linux_console;
mod picture;
mod theme;

pub(super) use ascii::replace_non_ascii;
pub(super) use caps::TerminalCaps;
pub(super) use color::Rgb;
pub(super) use ink::Pen;
pub(super) use linux_console::dim_bright_backgrounds;
pub(crate) use picture::Picture;
pub(super) use theme::{Paint, Theme, TileLook};
