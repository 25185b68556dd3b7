//! What only the terminal can say about itself. It is asked once, before any key is read.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use crossterm::style::Print;
use crossterm::{cursor, execute, terminal};
use terminal_colorsaurus::QueryOptions;

use crate::tui::{Rgb, TerminalCaps};

/// Characters that some terminals make two cells wide, and that take several if UTF-8 is not
/// understood. None has a byte that starts a control string in another character set.
const PROBE: &str = "■×▄";
/// Only a slow link waits this long. A terminal that cannot name its background says so at once.
const BACKGROUND_TIMEOUT: Duration = Duration::from_millis(500);

/// What asking shows, besides the answers.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    /// How long an answer takes. It is zero if none came.
    pub round_trip: Duration,
    /// The keys that were pressed before the first answer.
    pub typed_ahead: Vec<Event>,
}

/// Corrects `caps` by the terminal's answers. The screen must be cleared afterwards.
pub(super) fn ask(caps: &mut TerminalCaps, wants_background: bool) -> io::Result<Exchange> {
    execute!(io::stdout(), cursor::MoveTo(0, 0), Print(PROBE))?;
    let asked_at = Instant::now();
    let Ok((column, _)) = cursor::position() else { return Ok(Exchange::default()) };
    let exchange = Exchange { round_trip: asked_at.elapsed(), typed_ahead: waiting_events()? };

    let has_room = usize::from(terminal::size()?.0) > PROBE.len();
    caps.needs_ascii |= has_room && usize::from(column) != PROBE.chars().count();
    if wants_background && let Some(color) = background()? {
        caps.is_light = color.is_light();
    }
    Ok(exchange)
}

fn background() -> io::Result<Option<Rgb>> {
    let mut options = QueryOptions::default();
    options.timeout = BACKGROUND_TIMEOUT;
    if let Ok(color) = terminal_colorsaurus::background_color(options) {
        return Ok(Some(Rgb(color.scale_to_8bit().into())));
    }
    // A late `rgb:…` would be read as keys. Answers come in order, so it is in before the next one.
    let _ = cursor::position();
    waiting_events().map(|_| None)
}

/// The events that crossterm has put aside while it waited for an answer.
fn waiting_events() -> io::Result<Vec<Event>> {
    let mut events = Vec::new();
    while event::poll(Duration::ZERO)? {
        events.push(event::read()?);
    }
    Ok(events)
}
