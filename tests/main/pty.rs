//! A program on a pseudo-terminal, and the screen that it has drawn.
#![allow(dead_code, reason = "the tests and a benchmark share this, and each uses a part")]

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Arc<Mutex<Box<dyn Write + Send>>>,
    output: Arc<(Mutex<Output>, Condvar)>,
}

struct Output {
    parser: vt100::Parser<Answerer>,
    bytes: Vec<u8>,
    read_at: Instant,
    is_stalled: bool,
}

/// How the terminal answers questions. The default is a dark one that answers at once.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub is_silent: bool,
    pub is_light: bool,
    /// It puts the cursor where characters two cells wide would leave it.
    pub has_wide_characters: bool,
    /// How long it takes to say where the cursor is, and what the background is.
    pub delay: Duration,
}

/// Sends each answer, with its delay, to the thread that types it.
struct Answerer {
    manner: Manner,
    answers: mpsc::Sender<(Duration, String)>,
}

impl Answerer {
    fn answer(&self, delay: Duration, text: String) {
        if !self.manner.is_silent {
            let _ = self.answers.send((delay, text));
        }
    }
}

impl vt100::Callbacks for Answerer {
    fn unhandled_csi(
        &mut self,
        screen: &mut vt100::Screen,
        _: Option<u8>,
        _: Option<u8>,
        parameters: &[&[u16]],
        last: char,
    ) {
        let (row, column) = screen.cursor_position();
        let column = if self.manner.has_wide_characters { 2 * column } else { column };
        match (parameters, last) {
            ([[6]], 'n') => {
                self.answer(self.manner.delay, format!("\x1b[{};{}R", row + 1, column + 1));
            }
            (_, 'c') => self.answer(Duration::ZERO, "\x1b[?6c".into()),
            _ => {}
        }
    }

    fn unhandled_osc(&mut self, _: &mut vt100::Screen, parameters: &[&[u8]]) {
        if let [b"11", b"?"] = parameters {
            let color = if self.manner.is_light { "fdfd/f6f6/e3e3" } else { "1c1c/1c1c/1c1c" };
            self.answer(self.manner.delay, format!("\x1b]11;rgb:{color}\x07"));
        }
    }
}

impl Pty {
    pub fn start(program: &Path, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        Self::start_with(Manner::default(), program, arguments, variables)
    }

    pub fn start_with(
        manner: Manner,
        program: &Path,
        arguments: &[&str],
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env("TERM", "xterm-256color");
        for name in ["NO_COLOR", "CLICOLOR", "STY", "COLORFGBG"] {
            command.env_remove(name);
        }
        for (name, value) in variables {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (answers, to_type) = mpsc::channel();
        let answerer = Answerer { manner, answers };
        let parser = vt100::Parser::new_with_callbacks(side(24), side(80), 0, answerer);
        let output =
            Output { parser, bytes: Vec::new(), read_at: Instant::now(), is_stalled: false };
        let output = Arc::new((Mutex::new(output), Condvar::new()));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), output.clone());
        let keys = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        // The answers have a thread of their own, as a long burst of keys may hold the writer.
        let keyboard = Arc::downgrade(&keys);
        thread::spawn(move || {
            for (delay, answer) in to_type {
                thread::sleep(delay);
                let Some(keys) = keyboard.upgrade() else { return };
                let _ = keys.lock().unwrap().write_all(answer.as_bytes());
            }
        });
        thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let now = Instant::now();
                let output = shared.0.lock().unwrap();
                let mut output = shared.1.wait_while(output, |output| output.is_stalled).unwrap();
                output.parser.process(&bytes[..length]);
                output.bytes.extend(&bytes[..length]);
                output.read_at = now;
                shared.1.notify_all();
            }
        });
        Self { child, keys, master: pair.master, output }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Stops or goes on reading what the program writes.
    pub fn stall(&mut self, is_stalled: bool) -> &mut Self {
        self.output.0.lock().unwrap().is_stalled = is_stalled;
        self.output.1.notify_all();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.output.0.lock().unwrap().parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.0.lock().unwrap().parser.screen().clone()
    }

    /// Everything written so far.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.output.0.lock().unwrap().bytes).into()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "waited for {what}; the screen:\n{}",
                self.screen().contents()
            );
            thread::sleep(Duration::from_millis(5));
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.shown_at(text);
        self
    }

    /// Waits for some text, and returns when the output that completed it arrived.
    #[track_caller]
    pub fn shown_at(&self, text: &str) -> Instant {
        let is_missing = |output: &mut Output| !output.parser.screen().contents().contains(text);
        let (output, wait) = self
            .output
            .1
            .wait_timeout_while(self.output.0.lock().unwrap(), PATIENCE, is_missing)
            .unwrap();
        assert!(
            !wait.timed_out(),
            "waited for {text}; the screen:\n{}",
            output.parser.screen().contents()
        );
        output.read_at
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> u32 {
        self.until("the exit", |pty| pty.child.try_wait().unwrap().is_some())
            .child
            .wait()
            .unwrap()
            .exit_code()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        self.until("the terminal to be as it was", |pty| {
            let (screen, written) = (pty.screen(), pty.written());
            let has_modes = screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None
                || written.rfind("[?1004h") > written.rfind("[?1004l");
            let flags = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
            !has_modes && flags.contains("ICANON") && flags.contains("ECHO")
        });
    }
}

/// The emulator cannot be as small as the terminal.
fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length.max(2)).unwrap()
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
