//! The loop. It blocks while idle, and it alone reads the clock and starts threads.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::clipboard::Clipboard;
use super::decoder::decode;
use super::files::{Home, Store};
use super::input::read_input;

use super::screen::Terminal;
use super::{Incoming, random_seed, system, workers};
use crate::game::Solvers;
use crate::jobs::{JobRequest, ReadGames, Reply, Request, Runner};
use crate::store::{StoreError, StoreRequest, StoreResponse, ThemeName};
use crate::tui::{
    Action, App, CopyOutcome, Effect, Now, Opening, Picture, Setup, TerminalCaps,
    dim_bright_backgrounds,
};
use crate::{Budget, Monitor};

/// In a flood of input, a frame is still drawn this often.
const MAX_FRAME_DELAY: Duration = Duration::from_millis(30);
/// A wait that overran by more than this was the machine asleep, which is not playing time.
const SLEEP_THRESHOLD: Duration = Duration::from_secs(1);

/// How often a game in the background looks whether it has the terminal again. No signal says so.
const FOREGROUND_POLL: Duration = Duration::from_millis(100);

enum Message {
    Terminal(Incoming),
    Stored(StoreResponse),
    Reply(Reply),
    Timer,
}

/// What the thread that owns the store is asked for.
enum StoreTask {
    Request(StoreRequest),
    ReadGames(ReadGames, Monitor),
}

/// Notes when each message was sent. The clock goes by that, however long the loop is held up.
#[derive(Clone)]
struct Mailbox(Sender<(Instant, Message)>);

impl Mailbox {
    fn send(&self, message: Message) {
        // The loop may have ended.
        let _ = self.0.send((Instant::now(), message));
    }
}

/// Plays until the player quits, and returns what should stay on the terminal afterwards.
pub(crate) fn play(
    home: &Home,
    solvers: Arc<Solvers>,
    opening: Opening,
    picture: Option<Picture>,
    is_ascii: bool,
) -> anyhow::Result<Vec<String>> {
    play_with(home, Runner { solvers, budget: Budget::time }, opening, picture, is_ascii)
}

pub(super) fn play_with(
    home: &Home,
    runner: Runner,
    opening: Opening,
    picture: Option<Picture>,
    is_ascii: bool,
) -> anyhow::Result<Vec<String>> {
    ensure!(
        io::stdout().is_terminal(),
        "the game needs a terminal. For scripts there are `slide solve`, `blur solve` and others; see --help"
    );
    ensure!(
        std::env::var_os("TERM").is_none_or(|name| name != "dumb"),
        "the game needs a terminal that can move its cursor, and TERM is \"dumb\""
    );
    let (mut store, mut stored) = Store::open(home);
    stored.save.picture.take_if(|_| !opening.keeps_saved_picture());
    // Otherwise the records load behind the first frame, however many there are.
    let records = opening.needs_records().then(|| store.run(StoreRequest::ReadRecords));
    let (sender, messages) = mpsc::channel();
    let mailbox = Mailbox(sender);
    let caps = TerminalCaps::from_variables(|name| std::env::var(name).unwrap_or_default());
    let mut caps = TerminalCaps { needs_ascii: is_ascii, ..caps };
    let wants_background = stored.settings.theme == ThemeName::Auto;
    let terminal = open_terminal(mailbox.clone(), &mut caps, wants_background)
        .context("the game needs a terminal, and cannot use this one")?;
    let mut app = App::new(Setup {
        host: super::host(),
        stored,
        terminal: caps,
        picture,
        solvers: &runner.solvers,
        zone: TimeZone::system(),
        seed: random_seed(),
    });
    app.open(opening, records);

    let (store, store_thread) = start_store(store, mailbox.clone());
    let mut game = Loop {
        app,
        terminal,
        runner,
        mailbox,
        messages,
        store,
        clipboard: Clipboard::default(),
        is_linux_console: caps.is_linux_console,
        is_frame_urgent: true,
        has_quit: false,
        time: Duration::ZERO,
        read_at: Instant::now(),
    };
    let ending = game.run();
    let _ = game.store.send(StoreTask::Request(StoreRequest::Save(game.app.save())));
    game.terminal.leave();

    let Loop { app, store, .. } = game;
    drop(store);
    let mut exit_messages = app.exit_messages().to_vec();
    exit_messages.extend(store_thread.join().ok().flatten());
    // A write fails when the terminal has closed, which is just another way to quit.
    match ending {
        Err(error) if io::stdout().is_terminal() => {
            Err(error).context("the terminal stopped working")
        }
        _ => Ok(exit_messages),
    }
}

/// A game that starts in the background cannot ask, and keeps `caps` as they are.
fn open_terminal(
    mailbox: Mailbox,
    caps: &mut TerminalCaps,
    wants_background: bool,
) -> io::Result<Terminal> {
    let send = move |incoming| mailbox.send(Message::Terminal(incoming));
    let mut terminal = Terminal::open()?;
    system::watch_signals(send.clone())?;
    if system::is_foreground() {
        terminal.enter()?;
        for event in terminal.ask_about_itself(caps, wants_background)? {
            send(Incoming::Event(event));
        }
    }
    read_input(send);
    Ok(terminal)
}

/// The thread ends when the requests do, with a warning if the last save failed.
fn start_store(
    mut store: Store,
    mailbox: Mailbox,
) -> (Sender<StoreTask>, thread::JoinHandle<Option<String>>) {
    let (requests, queue) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut warning = None;
        for task in queue {
            let response = match task {
                StoreTask::Request(request) => store.run(request),
                StoreTask::ReadGames(request, monitor) => {
                    mailbox.send(Message::Reply(workers::read_games(request, monitor, &store)));
                    continue;
                }
            };
            if let StoreResponse::Saved(outcome) = &response {
                warning = outcome.as_ref().err().map(|error| format!("warning: {error}"));
            }
            mailbox.send(Message::Stored(response));
        }
        warning
    });
    (requests, thread)
}

struct Loop {
    app: App,
    terminal: Terminal,
    runner: Runner,
    mailbox: Mailbox,
    messages: Receiver<(Instant, Message)>,
    store: Sender<StoreTask>,
    clipboard: Clipboard,
    is_linux_console: bool,
    /// The player is waiting for the next frame, as something was typed or found.
    is_frame_urgent: bool,
    has_quit: bool,
    /// The time that the game has been awake, and when that was last worked out.
    time: Duration,
    read_at: Instant,
}

impl Loop {
    fn run(&mut self) -> io::Result<()> {
        self.draw_if_due()?;
        // The first tick starts the background work.
        let mut next = Some((Instant::now(), Message::Timer));
        while !self.has_quit {
            let batch = Instant::now();
            while let Some(message) = next {
                self.handle(message)?;
                if self.has_quit {
                    return Ok(());
                }
                let has_time = batch.elapsed() < MAX_FRAME_DELAY;
                next = has_time.then(|| self.messages.try_recv().ok()).flatten();
            }
            let is_drawn = self.draw_if_due()?;
            next = Some(self.wait(is_drawn));
        }
        Ok(())
    }

    fn wait(&mut self, is_drawn: bool) -> (Instant, Message) {
        let start = Instant::now();
        let frame = match (self.terminal.is_entered(), is_drawn) {
            (false, _) => Some(start + FOREGROUND_POLL),
            (true, false) => Some(self.terminal.next_frame()),
            (true, true) => None,
        };
        let tick = self.app.next_tick().map(|wait| self.read_at + wait);
        let Some(deadline) = frame.into_iter().chain(tick).min() else {
            return self.messages.recv().expect("the loop keeps a sender");
        };
        let message = self.messages.recv_timeout(deadline.saturating_duration_since(start));
        self.read_at += deadline.max(start).elapsed().saturating_sub(SLEEP_THRESHOLD);
        message.unwrap_or_else(|_| (Instant::now(), Message::Timer))
    }

    /// Says whether it drew.
    fn draw_if_due(&mut self) -> io::Result<bool> {
        if !self.terminal.is_entered() && system::is_foreground() {
            self.terminal.enter()?;
            self.is_frame_urgent = true;
        }
        let is_due = self.is_frame_urgent || self.terminal.next_frame() <= Instant::now();
        if !is_due || !self.terminal.is_entered() {
            return Ok(false);
        }
        self.terminal.set_mouse(self.app.wants_mouse())?;
        let is_urgent = std::mem::take(&mut self.is_frame_urgent);
        self.terminal.draw(is_urgent, |frame| {
            self.app.draw(frame);
            if self.is_linux_console {
                dim_bright_backgrounds(frame);
            }
        })?;
        Ok(true)
    }

    fn handle(&mut self, (sent_at, message): (Instant, Message)) -> io::Result<()> {
        self.time += sent_at.saturating_duration_since(self.read_at);
        self.read_at = self.read_at.max(sent_at);
        match message {
            Message::Terminal(incoming) => self.handle_incoming(incoming),
            Message::Stored(response) => self.update(Action::Stored(response)),
            Message::Reply(reply) => {
                self.is_frame_urgent = true;
                self.update(Action::Reply(reply))
            }
            Message::Timer => self.update(Action::Tick),
        }
    }

    fn handle_incoming(&mut self, incoming: Incoming) -> io::Result<()> {
        self.is_frame_urgent = true;
        let action = match incoming {
            // It came as the terminal was being given back.
            Incoming::Event(_) if !self.terminal.is_entered() => None,
            Incoming::Event(event) => decode(event),
            Incoming::Suspend => return self.suspend(false),
            Incoming::Resume if system::is_foreground() => return self.terminal.enter(),
            Incoming::Resume => {
                self.terminal.leave();
                Some(Action::Suspend)
            }
            Incoming::End => {
                self.has_quit = true;
                None
            }
        };
        // Even with nothing to do, the game's clock must keep up with the loop's.
        self.update(action.unwrap_or(Action::Tick))
    }

    /// The next frame takes the terminal again.
    fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        self.update(Action::Suspend)?;
        self.terminal.leave();
        system::stop(whole_job);
        Ok(())
    }

    fn update(&mut self, action: Action) -> io::Result<()> {
        // The answers that are ready at once are handled before any more input.
        let (answer, answers) = mpsc::channel();
        for effect in self.app.update(action, Now { time: self.time, wall: Timestamp::now() }) {
            match effect {
                Effect::Job(JobRequest { request: Request::History(request), monitor, .. }) => {
                    let _ = self.store.send(StoreTask::ReadGames(request, monitor));
                }
                Effect::Job(JobRequest { request, monitor, is_quick: true }) => {
                    workers::run(request, &monitor, &self.runner, &|reply| {
                        drop(answer.send(Action::Reply(reply)))
                    });
                }
                Effect::Job(JobRequest { request, monitor, .. }) => self.spawn(request, monitor),
                Effect::BuildTables(size, metric) => self.runner.solvers.slide.warm(size, metric),
                Effect::Store(request) => {
                    if let Err(mpsc::SendError(StoreTask::Request(StoreRequest::Save(_)))) =
                        self.store.send(StoreTask::Request(request))
                    {
                        let error =
                            StoreError("saving has stopped because of an internal error".into());
                        let _ = answer.send(Action::Stored(StoreResponse::Saved(Err(error))));
                    }
                }
                Effect::Copy(text) => _ = answer.send(Action::Copied(self.copy(&text)?)),
                Effect::Suspend if cfg!(unix) => self.suspend(true)?,
                Effect::Suspend | Effect::Browser(_) => {}
                Effect::Redraw => self.terminal.enter()?,
                Effect::Quit => self.has_quit = true,
            }
        }
        answers.try_iter().try_for_each(|action| self.update(action))
    }

    fn copy(&mut self, text: &str) -> io::Result<CopyOutcome> {
        if self.clipboard.copy(text) {
            return Ok(CopyOutcome::Copied);
        }
        self.terminal.copy(text).map(|()| CopyOutcome::Asked)
    }

    fn spawn(&self, request: Request, monitor: Monitor) {
        let (runner, mailbox, failure) =
            (self.runner.clone(), self.mailbox.clone(), request.failure());
        let job_monitor = monitor.clone();
        let work = move || {
            workers::run(request, &job_monitor, &runner, &|reply| {
                mailbox.send(Message::Reply(reply))
            })
        };
        if let (Err(_), Some(failure)) = (thread::Builder::new().spawn(work), failure) {
            let response = failure("the solver could not be started".into());
            self.mailbox.send(Message::Reply(Reply { monitor, response }));
        }
    }
}
