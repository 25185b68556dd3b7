//! The terminal as the game's host. It owns the loop, threads, clock, seeds, clipboard and files,
//! and is the only user of crossterm.

mod clipboard;
mod decoder;
mod event_loop;
pub(crate) mod files;
mod input;

mod pace;
#[cfg(all(test, unix))]
mod panic_tests;
mod questions;
mod screen;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;
pub(crate) mod workers;

use std::hash::{BuildHasher as _, RandomState};

use crossterm::event::Event;
pub(crate) use event_loop::play;

use crate::tui::{Host, Place};

/// crossterm reports no paste on Windows, and asking for bracketed paste there would only turn off
/// the terminal's own warning.
const HAS_BRACKETED_PASTE: bool = !cfg!(windows);

/// What the terminal or the system tells the game.
#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
enum Incoming {
    Event(Event),
    Suspend,
    Resume,
    /// A signal to end, or the terminal has closed.
    End,
}

pub(crate) fn host() -> Host {
    let site = option_env!("SLIDEBLUR_SITE").filter(|site| !site.is_empty());
    Host {
        site: site.map(String::from),
        place: Place::Terminal { dropped_path: files::browse::dropped_path },
    }
}

/// A seed that nobody chose. The standard library keys each new hasher at random.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
