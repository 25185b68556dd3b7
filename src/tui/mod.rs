//! The game on a terminal.
//!
//! Imports go one way: [`event_loop`] → [`app`] → [`pages`], [`screens`] → [`context`],
//! [`widgets`] → [`style`], [`keys`].

mod app;
mod context;
mod event_loop;
mod keys;
mod pages;
mod screens;
mod style;
mod term;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use app::Opening;
pub(crate) use event_loop::play;
pub(crate) use style::Picture;
