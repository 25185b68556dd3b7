//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

type Ratatui = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub(crate) struct Terminal {
    /// Dropping it writes to standard error, which aborts the process once the terminal is gone.
    ratatui: ManuallyDrop<Ratatui>,
    has_mouse: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (owner, usual_hook) = (std::thread::current().id(), std::panic::take_hook());
        // The hook serves every thread. A solver's panic is caught and shown in the game instead.
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == owner {
                leave();
                usual_hook(panic);
            }
        }));
        let mut terminal = Self { ratatui: blank()?, has_mouse: false };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Takes the terminal, at the start or after a shell has had it, and forgets what it showed.
    pub fn enter(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        // An old Windows console has neither, and the game does without.
        let _ = execute!(io::stdout(), EnableFocusChange, EnableBracketedPaste);
        self.has_mouse = false;
        self.ratatui.swap_buffers();
        self.ratatui.swap_buffers();
        Ok(())
    }

    /// The answer comes in among the keys, so nothing waits for it.
    pub fn ask_background(&self) -> io::Result<()> {
        io::stdout().write_all(b"\x1b]11;?\x07").and_then(|()| io::stdout().flush())
    }

    /// A terminal that does not know the request ignores it.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text))
    }

    pub fn draw(&mut self, wants_mouse: bool, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        self.ratatui.draw(draw).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The hook has left already, and leaving twice would move the cursor over its message.
        if !std::thread::panicking() {
            leave();
        }
    }
}

fn blank() -> io::Result<ManuallyDrop<Ratatui>> {
    // A whole frame goes out in one write, so that none is seen half drawn.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 18, io::stdout()));
    Ratatui::new(backend).map(ManuallyDrop::new)
}

/// Undoes every mode. The terminal may be gone, so each step is tried whatever became of the last.
pub(crate) fn leave() {
    let mut out = io::stdout();
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste, DisableFocusChange);
    let _ = execute!(out, style::ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
