//! The game on a terminal.
//!
//! Imports go one way: [`event_loop`] → [`app`] → [`slide`], [`blur`] → [`pages`], [`screen`] →
//! [`context`] → [`widgets`] → [`style`], [`keys`].

mod app;
mod blur;
mod context;
mod event_loop;
mod keys;
mod pages;
mod screen;
mod slide;
mod style;
mod term;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use app::Opening;
pub(crate) use event_loop::play;
pub(crate) use style::Picture;
