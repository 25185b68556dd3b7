//! Colours, themes and pictures, and what the terminal can show of them.

mod ascii;
mod caps;
mod color;
mod ink;
mod picture;
mod theme;

pub(super) use ascii::replace_non_ascii;
pub(super) use caps::TerminalCaps;
pub(super) use color::{BASIC, Rgb};
pub(super) use ink::Pen;
pub(crate) use picture::Picture;
pub(super) use theme::{Paint, Theme, TileLook};
