//! The game driven as the loop drives it, with effects run inline and time fed in.

mod coach;
mod frames;
mod keeping;
mod look;
mod monkey;
mod mouse;
#[cfg(unix)]
mod panics;
mod playing;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;

use super::app::{Action, App, Effect, Now, Opening, Setup};
use super::clerk::{Chore, Clerk};
use super::input::Decoder;
use super::theme::Abilities;
use super::view;
use crate::Budget;
use crate::game::{AnyBoard, Deal, Kind, Recipe, Source, Work, Workshop};
use crate::slide::{Move, Moves, Solver};
use crate::store::Home;

static SOLVER: LazyLock<Arc<Solver>> = LazyLock::new(|| Arc::new(Solver::for_game()));

/// Two moves from the goal: up, then left.
const NEAR: &str = "1 2 3/4 0 6/7 5 8";
const FIFTEEN: &str = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
/// A small drop at (1,1), a medium one at (2,2) and a large one at (3,2).
const CLOTH: &str = "3/0 1 0 1 0 0/1 2 3 2 1 0/0 3 2 2 1 1/0 1 2 2 1 0/0 0 0 1 0 0";

struct Rig {
    app: App,
    clerk: Clerk,
    home: Arc<TempDir>,
    workshop: Workshop,
    decoder: Decoder,
    terminal: Terminal<TestBackend>,
    time: Duration,
    /// While this is `Some`, work waits in it.
    held: Option<Vec<Work>>,
    saves: bool,
    has_quit: bool,
}

impl Rig {
    fn new() -> Self {
        Self::open(Arc::new(TempDir::new().unwrap()), Opening::Resume, "")
    }

    fn board(kind: Kind, board: &str) -> Self {
        Self::styled(kind, board, "")
    }

    fn styled(kind: Kind, board: &str, settings: &str) -> Self {
        let deal = Deal::given(AnyBoard::read(kind, board).unwrap(), Source::Supplied);
        Self::open(Arc::new(TempDir::new().unwrap()), Opening::Deal(deal), settings)
    }

    fn dealt(recipe: Recipe, source: Source) -> Self {
        Self::open(
            Arc::new(TempDir::new().unwrap()),
            Opening::Deal(recipe.deal(source, &SOLVER).unwrap()),
            "",
        )
    }

    fn open(home: Arc<TempDir>, opening: Opening, settings: &str) -> Self {
        if !settings.is_empty() {
            std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        }
        let (mut clerk, stored) = Clerk::open(&Home::at(home.path()));
        let early =
            if opening.needs_records() { clerk.run(Chore::ReadRecords) } else { Vec::new() };
        let abilities = Abilities::from_variables(|name| {
            if name == "COLORTERM" { "truecolor" } else { "" }.into()
        });
        // A later run must not repeat the ids of an earlier one.
        let seed = stored.save.games.iter().fold(1, |seed, game| seed ^ game.id);
        let mut app = App::new(Setup {
            stored,
            abilities,
            picture: None,
            solver: SOLVER.clone(),
            zone: TimeZone::UTC,
            seed,
        });
        app.open(opening, early);
        let budget = |time: Duration| Budget::nodes(2000 * time.as_millis().min(5000) as u64);
        let mut rig = Self {
            app,
            clerk,
            home,
            workshop: Workshop { solver: SOLVER.clone(), budget },
            decoder: Decoder::default(),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            time: Duration::ZERO,
            held: None,
            saves: true,
            has_quit: false,
        };
        rig.send(Action::Tick);
        rig
    }

    /// Starts again in the same folder, with no chance to save: as after `kill -9`.
    fn reopen(self, opening: Opening) -> Self {
        let home = self.home.clone();
        drop(self);
        Self::open(home, opening, "")
    }

    fn send(&mut self, action: Action) {
        let mut actions = VecDeque::from([action]);
        while let Some(action) = actions.pop_front() {
            let wall = "2026-03-14T12:00:00Z".parse::<Timestamp>().unwrap() + self.time;
            for effect in self.app.update(action, Now { time: self.time, wall }) {
                match (effect, &mut self.held) {
                    (Effect::Work(work), Some(held)) => held.push(work),
                    (Effect::Work(work), None) => actions.extend(self.results(work)),
                    (Effect::Chore(Chore::Save(_)), _) if !self.saves => {}
                    (Effect::Chore(chore), _) => {
                        actions.extend(self.clerk.run(chore).into_iter().map(Action::Stored))
                    }
                    (Effect::Quit, _) => self.has_quit = true,
                    _ => {}
                }
            }
        }
        self.terminal
            .draw(|frame| self.app.drawn = view::draw(&self.app, frame.buffer_mut()))
            .unwrap();
    }

    fn results(&self, work: Work) -> Vec<Action> {
        let (id, mut actions) = (work.id, Vec::new());
        self.workshop.run(work, &mut |report| actions.push(Action::Job(id, report)));
        actions
    }

    fn event(&mut self, event: Event) {
        self.decoder.decode(event, self.time).into_iter().for_each(|action| self.send(action));
    }

    /// Types keys. `⏎ ⇥ ⎋ ⌫ ⇲` are Enter, Tab, Esc, Backspace and End, and `⇐` is Shift-Left.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '←' | '⇐' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                '⏎' => KeyCode::Enter,
                '⇥' => KeyCode::Tab,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '⇲' => KeyCode::End,
                _ => KeyCode::Char(key),
            };
            let held = if key == '⇐' || key.is_uppercase() {
                KeyModifiers::SHIFT
            } else {
                KeyModifiers::NONE
            };
            self.event(Event::Key(KeyEvent::new(code, held)));
        }
        self
    }

    fn slide(&mut self, moves: &str) -> &mut Self {
        let arrow = |&direction: &Move| ['↑', '↓', '←', '→'][direction as usize];
        self.press(&moves.parse::<Moves>().unwrap().iter().map(arrow).collect::<String>())
    }

    /// Plays a shortest solution by hand, taking this long over it.
    fn finish_slide(&mut self, seconds: f64) -> &mut Self {
        let way =
            SOLVER.solve(self.app.slide.table.game.position(), &Budget::unlimited()).unwrap().moves;
        let [first, rest] =
            [&way[..1], &way[1..]].map(|moves| Moves::from(moves.to_vec()).to_string());
        self.slide(&first).wait(seconds).slide(&rest)
    }

    /// Lets time pass, ticking when the game asks to be woken.
    fn wait(&mut self, seconds: f64) -> &mut Self {
        let end = self.time + Duration::from_secs_f64(seconds);
        while self.time < end {
            self.time = self.app.next_tick().map_or(end, |wait| end.min(self.time + wait));
            self.send(Action::Tick);
        }
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.event(Event::Resize(width, height));
        self
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn text(&self) -> String {
        let rows = self.buffer().content.chunks(usize::from(self.buffer().area.width).max(1));
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }

    fn tiles(&self) -> String {
        self.app.slide.table.game.position().to_string()
    }
}
