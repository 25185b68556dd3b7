//! Colours, themes and pictures, and what the terminal can show of them.

mod ascii;
mod caps;
mod color;
mod ink;

mod linux_console;
mod picture;
mod theme;

pub(super) use ascii::replace_non_ascii;
pub(crate) use caps::TerminalCaps;
pub(crate) use color::Rgb;
pub(super) use ink::Pen;

pub(crate) use linux_console::dim_bright_backgrounds;
pub(crate) use picture::Picture;
pub(crate) use theme::Theme;
pub(super) use theme::{Paint, TileLook};
