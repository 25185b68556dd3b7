//! Taking the terminal over, drawing on it, and giving it back whatever happens.

use std::cell::Cell;
use std::io::{self, BufWriter, Stdout, Write};
use std::mem::{self, ManuallyDrop};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, Event,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use super::pace::{CountingWriter, pause_after};
use super::{HAS_BRACKETED_PASTE, questions, system};
use crate::tui::TerminalCaps;

/// Most frames go out in one write.
const BUFFER_BYTES: usize = 1 << 16;

type Screen = ratatui::Terminal<CrosstermBackend<CountingWriter<BufWriter<Stdout>>>>;

pub(super) struct Terminal {
    /// Dropping it would panic if the terminal has closed, as it prints that it cannot write.
    screen: ManuallyDrop<Screen>,
    frame_bytes: Rc<Cell<usize>>,
    next_frame: Instant,
    round_trip: Duration,
    is_entered: bool,
    has_mouse: bool,
    /// The terminal may show something other than the last frame.
    needs_clearing: bool,
}

impl Terminal {
    /// Nothing changes on the terminal until [`Self::enter`].
    pub fn open() -> io::Result<Self> {
        let (owner, usual_hook) = (thread::current().id(), panic::take_hook());
        // The hook serves every thread. A solver's panic is caught and shown in the game instead.
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner {
                restore();
                usual_hook(panic);
            }
        }));
        system::restore_on_abort(write_reset)?;
        // The theme obeys `NO_COLOR`, unless the player's setting overrides it.
        style::force_color_output(true);
        let frame_bytes = Rc::default();
        let output = CountingWriter {
            inner: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            count: Rc::clone(&frame_bytes),
        };
        Ok(Self {
            screen: ManuallyDrop::new(Screen::new(CrosstermBackend::new(output))?),
            frame_bytes,
            next_frame: Instant::now(),
            round_trip: Duration::ZERO,
            is_entered: false,
            has_mouse: false,
            needs_clearing: true,
        })
    }

    pub fn is_entered(&self) -> bool {
        self.is_entered
    }

    /// Takes the terminal, at the start or after a shell has had it, and forgets what it showed.
    pub fn enter(&mut self) -> io::Result<()> {
        self.is_entered = true;
        self.has_mouse = false;
        self.needs_clearing = true;
        // crossterm does nothing if it thinks that the mode is set, and a shell may have reset it.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
        if HAS_BRACKETED_PASTE {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        Ok(())
    }

    pub fn leave(&mut self) {
        if mem::take(&mut self.is_entered) {
            stop_reports(&mut io::stdout());
            // Mouse reports that are on their way must reach the game, and not the shell.
            thread::sleep(self.round_trip);
            restore();
        }
    }

    /// Corrects `caps` by asking the terminal, and returns the keys that were typed ahead. Nothing
    /// else may be reading it.
    pub fn ask_about_itself(
        &mut self,
        caps: &mut TerminalCaps,
        wants_background: bool,
    ) -> io::Result<Vec<Event>> {
        let exchange = questions::ask(caps, wants_background)?;
        self.round_trip = exchange.round_trip;
        Ok(exchange.typed_ahead)
    }

    /// The earliest time for a frame that is not urgent.
    pub fn next_frame(&self) -> Instant {
        self.next_frame
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        // A terminal that cannot take the request may print it, as GNU screen does a long one.
        self.needs_clearing = true;
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    pub fn set_mouse(&mut self, wants_mouse: bool) -> io::Result<()> {
        match (mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// An urgent frame answers the player, and does not delay the next.
    pub fn draw(&mut self, is_urgent: bool, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let started = Instant::now();
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        if mem::take(&mut self.needs_clearing) {
            // `clear` would ask where the cursor is, which cannot be done while keys are read.
            let size = self.screen.size()?;
            self.screen.resize(size.into())?;
        }
        let cells = self.screen.draw(|frame| draw(frame.buffer_mut()))?.area.area();
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)?;
        let pause = pause_after(self.frame_bytes.take(), cells);
        self.next_frame = if is_urgent { started } else { started + pause };
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The hook has left already, and leaving twice would move the cursor over its message.
        if !thread::panicking() {
            self.leave();
        }
    }
}

fn restore() {
    write_reset(&mut io::stdout());
    if system::is_foreground() {
        let _ = terminal::disable_raw_mode();
    }
}

/// Undoes every mode. The terminal may be gone, so each step is tried whatever became of the last.
fn write_reset(out: &mut impl Write) {
    stop_reports(out);
    let _ = execute!(out, EndSynchronizedUpdate);
    let _ = execute!(out, style::ResetColor, LeaveAlternateScreen, cursor::Show);
}

fn stop_reports(out: &mut impl Write) {
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste, DisableFocusChange);
}
