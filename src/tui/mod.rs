//! The game as a grid of characters, for any host.
//!
//! A host gives each [`Action`] to [`App::update`], carries out the [`Effect`]s that come back, and
//! shows what [`App::draw`] draws.
//!
//! Imports go one way: [`app`] → [`pages`] → [`slide`], [`blur`] → [`screen`] → [`page`] → [`view`] →
//! [`state`] → [`widgets`] → [`style`], [`keys`].

mod action;
mod app;
mod blur;
mod host;
mod input;
mod keys;
mod page;
mod pages;
mod screen;
mod slide;
mod state;
mod style;
#[cfg(all(test, feature = "app"))]
mod tests;
mod view;
mod widgets;

pub(crate) use action::{Action, CopyOutcome, Effect, Now};
pub(crate) use app::{App, Opening, Setup};
pub(crate) use host::{Host, Place};
pub(crate) use input::Gesture;
pub(crate) use keys::{KeyCode, KeyModifiers, KeyPress};
pub(crate) use style::{Picture, Rgb, TerminalCaps, dim_bright_backgrounds};
#[cfg(feature = "browser")]
pub(crate) use {host::BrowserRequest, keys::Command, style::Theme, widgets::Button};
