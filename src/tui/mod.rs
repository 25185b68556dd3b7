//! The game on a terminal.
//!
//! [`event_loop`] turns input, time and finished work into actions. [`app`] updates the state and
//! returns effects for the loop to run. [`view`] draws the state and changes none of it.

mod app;
mod clerk;
mod color;
mod event_loop;
mod input;
mod keys;
mod pages;
mod picture;
mod screens;
#[cfg_attr(unix, path = "system_unix.rs")]
#[cfg_attr(not(unix), path = "system_other.rs")]
mod system;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub(crate) use app::Opening;
pub(crate) use event_loop::play;
pub(crate) use picture::Picture;
