//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::pace::{LARGE_FRAME, Pace};
use super::painter::Painter;
use super::{PROBE_ROW, system};

const ASK_BACKGROUND: &str = "\x1b]11;?\x07";
const ASK_CURSOR: &str = "\x1b[6n";
const ASK_ATTRIBUTES: &str = "\x1b[c";
/// Characters that some terminals make two cells wide, and that take several if UTF-8 is not
/// understood. None has a byte that starts a control string in another character set.
const PROBE: &str = "■×▄";
/// Ends any control string that misread UTF-8 has started.
const END_STRING: &str = "\x1b\\";
/// What [`leave`] writes, for a signal handler.
const RESET: &str = "\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?1004l\
                     \x1b[0m\x1b[?1049l\x1b[?25h";

pub(crate) struct Terminal {
    painter: Painter,
    pace: Pace,
    is_linux_console: bool,
    is_entered: bool,
    has_mouse: bool,
}

impl Terminal {
    /// Nothing changes on the terminal until [`Self::enter`].
    pub fn open() -> io::Result<Self> {
        let (owner, usual_hook) = (std::thread::current().id(), std::panic::take_hook());
        // The hook serves every thread. A solver's panic is caught and shown in the game instead.
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == owner {
                leave();
                usual_hook(panic);
            }
        }));
        system::restore_on_abort(RESET)?;
        let is_linux_console = std::env::var("TERM").is_ok_and(|name| name.starts_with("linux"));
        Ok(Self {
            painter: Painter::new(is_linux_console),
            pace: Pace::new(Instant::now()),
            is_linux_console,
            is_entered: false,
            has_mouse: false,
        })
    }

    pub fn is_entered(&self) -> bool {
        self.is_entered
    }

    /// Takes the terminal, at the start or after a shell has had it, and forgets what it showed.
    pub fn enter(&mut self) -> io::Result<()> {
        self.is_entered = true;
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        // An old Windows console has neither, and the game does without.
        let _ = execute!(io::stdout(), EnableFocusChange, EnableBracketedPaste);
        self.has_mouse = false;
        self.painter.forget();
        Ok(())
    }

    pub fn leave(&mut self) {
        if std::mem::take(&mut self.is_entered) {
            leave();
        }
    }

    /// Asks how wide characters are, and perhaps for the background. The answers come in among the
    /// keys, so nothing waits for them.
    pub fn ask_about_itself(&mut self, wants_background: bool) -> io::Result<()> {
        if !system::CAN_ASK {
            return Ok(());
        }
        // The Linux console would print that question.
        let background =
            if wants_background && !self.is_linux_console { ASK_BACKGROUND } else { "" };
        let has_room = terminal::size().is_ok_and(|(width, _)| usize::from(width) > PROBE.len());
        let probe = format!("\x1b[{PROBE_ROW};1H{PROBE}{ASK_CURSOR}\x1b[2J");
        self.write_and_ask(&format!("{background}{}", if has_room { &probe } else { "" }))
    }

    /// Whether the probe ended where it should. If not, the screen is drawn afresh.
    pub fn check_probe(&mut self, column: u16) -> io::Result<bool> {
        let is_right = usize::from(column) == PROBE.chars().count() + 1;
        if !is_right {
            self.painter.forget();
            write(END_STRING)?;
        }
        Ok(is_right)
    }

    /// Stops the terminal's reports, and asks a last question. When that is answered, no input is
    /// left on its way to the shell.
    pub fn start_drain(&mut self) -> io::Result<()> {
        stop_reports();
        if system::CAN_ASK && self.pace.may_answer(Instant::now()) {
            self.write_and_ask("")?;
        }
        Ok(())
    }

    fn write_and_ask(&mut self, text: &str) -> io::Result<()> {
        write(&format!("{text}{ASK_ATTRIBUTES}"))?;
        self.pace.note_question(Instant::now());
        Ok(())
    }

    pub fn note_answer(&mut self) {
        self.pace.note_answer();
    }

    /// Until when the open questions are worth waiting for, if there are any.
    pub fn answers_due(&self) -> Option<Instant> {
        self.pace.answers_due()
    }

    /// The earliest time for a frame that is not urgent.
    pub fn next_frame(&self) -> Instant {
        self.pace.next_frame()
    }

    /// A terminal that does not know the request ignores it.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text))
    }

    pub fn set_mouse(&mut self, wants_mouse: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// An urgent frame answers the player, and does not delay the next.
    pub fn draw(&mut self, is_urgent: bool, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        draw(&mut frame);
        let (cells, now) = (frame.content.len(), Instant::now());
        let text = self.painter.paint(frame);
        self.pace.pay_for(if is_urgent { 0 } else { text.len() }, cells, now);
        let is_worth_following = !is_urgent && text.len() > LARGE_FRAME;
        if is_worth_following && self.pace.has_answered() && self.pace.may_answer(now) {
            return self.write_and_ask(&text);
        }
        write(&text)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The hook has left already, and leaving twice would move the cursor over its message.
        if !std::thread::panicking() {
            self.leave();
        }
    }
}

/// A whole frame goes out in one write, so that none is seen half drawn.
fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

fn stop_reports() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste, DisableFocusChange);
}

/// Undoes every mode. The terminal may be gone, so each step is tried whatever became of the last.
fn leave() {
    stop_reports();
    let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
    if system::is_foreground() {
        let _ = terminal::disable_raw_mode();
    }
}
