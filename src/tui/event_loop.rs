//! The loop. It blocks while idle, and it alone reads the clock and starts threads.

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use crossterm::event::Event;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::app::{Action, App, Effect, Now, Opening, Setup};
use super::clerk::{Chore, Clerk, Reply};
use super::input::Decoder;
use super::terminal::{self, Terminal};
use super::theme::Abilities;
use super::{Picture, system, view};
use crate::Budget;
use crate::game::{Report, Work, Workshop, random_seed};
use crate::slide::Solver;
use crate::store::{Home, ThemeName, Trouble};

/// A local terminal names its background in far less, which spares a flash of the wrong theme.
const BACKGROUND_WAIT: Duration = Duration::from_millis(8);
/// In a flood of input, a frame is still drawn this often.
const FLOOD: Duration = Duration::from_millis(30);
/// A wait that overran by more than this was the machine asleep, which is not playing time.
const OVERRUN: Duration = Duration::from_secs(1);

pub(super) enum Message {
    Terminal(Event),
    Action(Action),
    #[cfg_attr(not(unix), allow(dead_code))]
    Suspend,
    #[cfg_attr(not(unix), allow(dead_code))]
    Resume,
    End,
}

/// Plays until the player quits, and returns what should stay on the terminal afterwards.
pub(crate) fn play(
    home: &Home,
    solver: Arc<Solver>,
    opening: Opening,
    picture: Option<Picture>,
) -> anyhow::Result<Vec<String>> {
    play_with(home, Workshop { solver, budget: Budget::time }, opening, picture)
}

pub(super) fn play_with(
    home: &Home,
    workshop: Workshop,
    opening: Opening,
    picture: Option<Picture>,
) -> anyhow::Result<Vec<String>> {
    ensure!(
        io::stdout().is_terminal(),
        "the game needs a terminal. For scripts there are `slide solve`, `blur solve` and others; see --help"
    );
    let (sender, messages) = mpsc::channel();
    system::listen(&sender)?;
    let (mut clerk, stored) = Clerk::open(home);
    // Otherwise the records load behind the first frame, however many there are.
    let early = if opening.needs_records() { clerk.run(Chore::ReadRecords) } else { Vec::new() };
    let asks = stored.settings.theme == ThemeName::Auto && system::can_ask_background();
    let (abilities, zone, solver) =
        (Abilities::from_environment(), TimeZone::system(), workshop.solver.clone());
    let mut app = App::new(Setup { stored, abilities, picture, solver, zone, seed: random_seed() });
    app.open(opening, early);

    let terminal =
        Terminal::open().context("the game needs a terminal, and cannot use this one")?;
    read_input(sender.clone());
    let (chores, clerk) = start_clerk(clerk, sender.clone());
    let mut game = Loop {
        app,
        terminal,
        workshop,
        sender,
        messages,
        chores,
        decoder: Decoder::default(),
        time: Duration::ZERO,
        read_at: Instant::now(),
    };
    let ending = game.run(asks);

    let Loop { mut app, terminal, chores, .. } = game;
    let _ = chores.send(Chore::Save(app.save()));
    drop((terminal, chores));
    let mut parting = std::mem::take(&mut app.parting);
    parting.extend(clerk.join().ok().flatten());
    // A write fails when the terminal has closed, which is just another way to quit.
    match ending {
        Err(error) if io::stdout().is_terminal() => {
            Err(error).context("the terminal stopped working")
        }
        _ => Ok(parting),
    }
}

/// Reads on its own thread, so that a signal or a result can always reach the loop.
fn read_input(sender: Sender<Message>) {
    thread::spawn(move || {
        loop {
            let message = match panic::catch_unwind(crossterm::event::read) {
                Ok(Ok(event)) => Message::Terminal(event),
                Ok(Err(_)) | Err(_) => Message::End,
            };
            if matches!(message, Message::End) | sender.send(message).is_err() {
                return;
            }
        }
    });
}

/// The thread ends when the chores do, with a warning if the last save failed.
fn start_clerk(
    mut clerk: Clerk,
    sender: Sender<Message>,
) -> (Sender<Chore>, thread::JoinHandle<Option<String>>) {
    let (chores, queue) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut warning = None;
        for reply in queue.into_iter().flat_map(|chore| clerk.run(chore)) {
            if let Reply::Saved(outcome) = &reply {
                warning = outcome.as_ref().err().map(|trouble| format!("warning: {trouble}"));
            }
            let _ = sender.send(Message::Action(Action::Stored(reply)));
        }
        warning
    });
    (chores, thread)
}

struct Loop {
    app: App,
    terminal: Terminal,
    workshop: Workshop,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    chores: Sender<Chore>,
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
            while !self.app.abilities.knows_background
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
                next = (batch.elapsed() < FLOOD).then(|| self.messages.try_recv().ok()).flatten();
            }
            self.draw()?;
            next = Some(self.wait());
        }
    }

    fn wait(&mut self) -> Message {
        let Some(patience) = self.app.next_tick() else {
            return self.messages.recv().unwrap_or(Message::End);
        };
        let message = self.messages.recv_timeout(patience.saturating_sub(self.read_at.elapsed()));
        self.read_at += self.read_at.elapsed().saturating_sub(patience + OVERRUN);
        message.unwrap_or(Message::Action(Action::Tick))
    }

    fn draw(&mut self) -> io::Result<()> {
        let app = &mut self.app;
        self.terminal
            .draw(app.wants_mouse(), |frame| app.drawn = view::draw(app, frame.buffer_mut()))
    }

    /// Says whether to go on.
    fn handle(&mut self, message: Message) -> io::Result<bool> {
        let last = std::mem::replace(&mut self.read_at, Instant::now());
        self.time += self.read_at - last;
        let actions = match message {
            Message::Terminal(event) => self.decoder.decode(event, self.time),
            Message::Action(action) => vec![action],
            Message::Suspend => {
                self.update(Action::Suspend)?;
                terminal::leave();
                system::stop()?;
                self.terminal.enter()?;
                Vec::new()
            }
            Message::Resume => self.terminal.enter().map(|()| Vec::new())?,
            Message::End => return self.update(Action::Tick).map(|_| false),
        };
        actions.into_iter().try_fold(true, |go_on, action| Ok(go_on && self.update(action)?))
    }

    fn update(&mut self, action: Action) -> io::Result<bool> {
        let mut go_on = true;
        for effect in self.app.update(action, Now { time: self.time, wall: Timestamp::now() }) {
            match effect {
                Effect::Work(work) => self.start(work),
                Effect::Warm(size) => self.workshop.solver.warm(size),
                Effect::Chore(chore) => {
                    if self.chores.send(chore).is_err() {
                        self.app.unsaved = Some(Trouble("saving has stopped after a fault".into()));
                    }
                }
                Effect::Suspend => system::ask_to_suspend(),
                Effect::Redraw => self.terminal.enter()?,
                Effect::Quit => go_on = false,
            }
        }
        Ok(go_on)
    }

    fn start(&self, work: Work) {
        let (id, workshop, sender) = (work.id, self.workshop.clone(), self.sender.clone());
        let report = move |report| drop(sender.send(Message::Action(Action::Job(id, report))));
        let report_failure = report.clone();
        let started = thread::Builder::new().spawn(move || {
            let mut report = report;
            if let Err(panic) =
                panic::catch_unwind(AssertUnwindSafe(|| workshop.run(work, &mut report)))
            {
                let cause = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref().copied());
                report(Report::Failed(format!(
                    "the solver failed ({}); your game is as it was",
                    cause.unwrap_or("no cause given")
                )));
            }
        });
        if let Err(error) = started {
            report_failure(Report::Failed(format!("the solver cannot start: {error}")));
        }
    }
}
