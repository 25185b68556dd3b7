//! The loop. It blocks while idle, and it alone reads the clock and starts threads.

use std::io::{self, IsTerminal};
use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use crossterm::event::Event;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::app::{App, Opening, Setup};
use super::context::{Action, Effect, Now};
use super::style::{Picture, TerminalCaps};
use super::term::{self, Decoder, Signal, Terminal, system};
use crate::Budget;
use crate::game::{JobRequest, JobRunner, random_seed};
use crate::slide::Solver;
use crate::store::{Home, Save, StoreError, StoreRequest, StoreResponse, StoreWorker, ThemeName};

/// A local terminal names its background in far less, which spares a flash of the wrong theme.
const BACKGROUND_WAIT: Duration = Duration::from_millis(8);
/// In a flood of input, a frame is still drawn this often.
const MAX_FRAME_DELAY: Duration = Duration::from_millis(30);
/// A wait that overran by more than this was the machine asleep, which is not playing time.
const SLEEP_THRESHOLD: Duration = Duration::from_secs(1);

enum Message {
    Terminal(Event),
    Action(Action),
    Signal(Signal),
}

/// Plays until the player quits, and returns what should stay on the terminal afterwards.
pub(crate) fn play(
    home: &Home,
    solver: Arc<Solver>,
    opening: Opening,
    picture: Option<Picture>,
    is_ascii: bool,
) -> anyhow::Result<Vec<String>> {
    play_with(home, JobRunner { solver, budget: Budget::time }, opening, picture, is_ascii)
}

pub(super) fn play_with(
    home: &Home,
    runner: JobRunner,
    opening: Opening,
    picture: Option<Picture>,
    is_ascii: bool,
) -> anyhow::Result<Vec<String>> {
    ensure!(
        io::stdout().is_terminal(),
        "the game needs a terminal. For scripts there are `slide solve`, `blur solve` and others; see --help"
    );
    let (sender, messages) = mpsc::channel();
    let signals = sender.clone();
    system::listen(move |signal| drop(signals.send(Message::Signal(signal))))?;
    let (mut store, stored) = StoreWorker::open(home);
    // Otherwise the records load behind the first frame, however many there are.
    let records = opening.needs_records().then(|| store.run(StoreRequest::ReadRecords));
    let asks_background = stored.settings.theme == ThemeName::Auto && system::can_ask_background();
    let mut app = App::new(Setup {
        stored,
        terminal: TerminalCaps { needs_ascii: is_ascii, ..TerminalCaps::from_environment() },
        picture,
        solver: &runner.solver,
        zone: TimeZone::system(),
        seed: random_seed(),
    });
    app.open(opening, records);

    let terminal =
        Terminal::open().context("the game needs a terminal, and cannot use this one")?;
    read_input(sender.clone());
    let (store, store_thread) = start_store(store, sender.clone());
    let mut game = Loop {
        app,
        terminal,
        runner,
        sender,
        messages,
        store,
        decoder: Decoder::default(),
        time: Duration::ZERO,
        read_at: Instant::now(),
    };
    let ending = game.run(asks_background);

    let Loop { app, terminal, store, .. } = game;
    let _ = store.send(StoreRequest::Save(Save::of(&app.context.games)));
    drop((terminal, store));
    let mut exit_messages = app.context.messages.on_exit;
    exit_messages.extend(app.context.editing.unsaved_drafts());
    exit_messages.extend(store_thread.join().ok().flatten());
    // A write fails when the terminal has closed, which is just another way to quit.
    match ending {
        Err(error) if io::stdout().is_terminal() => {
            Err(error).context("the terminal stopped working")
        }
        _ => Ok(exit_messages),
    }
}

/// Reads on its own thread, so that a signal or a result can always reach the loop.
fn read_input(sender: Sender<Message>) {
    thread::spawn(move || {
        loop {
            let message = match panic::catch_unwind(crossterm::event::read) {
                Ok(Ok(event)) => Message::Terminal(event),
                Ok(Err(_)) | Err(_) => Message::Signal(Signal::End),
            };
            let is_end = matches!(message, Message::Signal(Signal::End));
            if sender.send(message).is_err() || is_end {
                return;
            }
        }
    });
}

/// The thread ends when the requests do, with a warning if the last save failed.
fn start_store(
    mut store: StoreWorker,
    sender: Sender<Message>,
) -> (Sender<StoreRequest>, thread::JoinHandle<Option<String>>) {
    let (requests, queue) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut warning = None;
        for request in queue {
            let response = store.run(request);
            if let StoreResponse::Saved(outcome) = &response {
                warning = outcome.as_ref().err().map(|error| format!("warning: {error}"));
            }
            let _ = sender.send(Message::Action(Action::Stored(response)));
        }
        warning
    });
    (requests, thread)
}

struct Loop {
    app: App,
    terminal: Terminal,
    runner: JobRunner,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    store: Sender<StoreRequest>,
    decoder: Decoder,
    /// The time that the game has been awake, and when that was last worked out.
    time: Duration,
    read_at: Instant,
}

impl Loop {
    fn run(&mut self, asks_background: bool) -> io::Result<()> {
        if asks_background {
            self.terminal.ask_background()?;
            let deadline = Instant::now() + BACKGROUND_WAIT;
            while !self.app.context.appearance.terminal.knows_background
                && let Ok(message) =
                    self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                if !self.handle(message)? {
                    return Ok(());
                }
            }
        }
        self.draw()?;
        // The first tick starts the background work.
        let mut next = Some(Message::Action(Action::Tick));
        loop {
            let batch = Instant::now();
            while let Some(message) = next {
                if !self.handle(message)? {
                    return Ok(());
                }
                next = (batch.elapsed() < MAX_FRAME_DELAY)
                    .then(|| self.messages.try_recv().ok())
                    .flatten();
            }
            self.draw()?;
            next = Some(self.wait());
        }
    }

    fn wait(&mut self) -> Message {
        let Some(timeout) = self.app.next_tick() else {
            return self.messages.recv().unwrap_or(Message::Signal(Signal::End));
        };
        let start = Instant::now();
        let message = self.messages.recv_timeout(timeout.saturating_sub(start - self.read_at));
        self.read_at += start.elapsed().saturating_sub(timeout + SLEEP_THRESHOLD);
        message.unwrap_or(Message::Action(Action::Tick))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal.draw(self.app.wants_mouse(), |frame| self.app.draw(frame.buffer_mut()))
    }

    /// Says whether to go on.
    fn handle(&mut self, message: Message) -> io::Result<bool> {
        let last = std::mem::replace(&mut self.read_at, Instant::now());
        self.time += self.read_at - last;
        let actions = match message {
            Message::Terminal(event) => self.decoder.decode(event, self.time),
            Message::Action(action) => vec![action],
            Message::Signal(Signal::Suspend) => {
                self.update(Action::Suspend)?;
                term::leave();
                system::stop()?;
                self.terminal.enter()?;
                Vec::new()
            }
            Message::Signal(Signal::Resume) => self.terminal.enter().map(|()| Vec::new())?,
            Message::Signal(Signal::End) => return self.update(Action::Tick).map(|_| false),
        };
        for action in actions {
            if !self.update(action)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Says whether to go on.
    fn update(&mut self, action: Action) -> io::Result<bool> {
        let mut has_results = false;
        let mut go_on = true;
        for effect in self.app.update(action, Now { time: self.time, wall: Timestamp::now() }) {
            match effect {
                Effect::Job(request) if request.is_quick => {
                    self.runner.run(request, &|| {});
                    has_results = true;
                }
                Effect::Job(request) => self.spawn(request),
                Effect::Warm(size, metric) => self.runner.solver.warm(size, metric),
                Effect::Store(request) => {
                    if self.store.send(request).is_err() {
                        let error = StoreError("saving has stopped after a fault".into());
                        self.app.context.messages.save_error = Some(error);
                    }
                }
                Effect::Copy(text) => self.terminal.copy(&text)?,
                Effect::Suspend => system::ask_to_suspend(),
                Effect::Redraw => self.terminal.enter()?,
                Effect::Quit => go_on = false,
            }
        }
        if has_results {
            go_on &= self.update(Action::Tick)?;
        }
        Ok(go_on)
    }

    fn spawn(&self, request: JobRequest) {
        let (runner, sender) = (self.runner.clone(), self.sender.clone());
        let wake = move || drop(sender.send(Message::Action(Action::Tick)));
        // If the thread cannot start, the request is dropped, and its job reports that.
        let _ = thread::Builder::new().spawn(move || runner.run(request, &wake));
    }
}
