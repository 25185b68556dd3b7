//! The game driven as the loop drives it, with effects run inline and time fed in.

mod blur;
mod coach;
mod editor;
mod fair_records;
mod first_minutes;
mod frames;
mod keeping_games;
mod levels;
mod look;
mod modes;
mod monkey;
mod mouse;
mod open;

mod playing;
mod saves_and_records;
mod sharing;
mod slide_coach;
mod touch;
mod tour;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::state::Start;
use super::{
    Action, App, CopyOutcome, Effect, KeyCode, KeyModifiers, KeyPress, Now, Opening, Setup,
    TerminalCaps,
};
use crate::Budget;
use crate::game::puzzles::blur::BlurRecipe;
use crate::game::puzzles::slide::SlideRecipe;
use crate::game::{AnyBoard, NewPuzzle, Position as _, PuzzleKind, Recipe, Solvers, Source};
use crate::jobs::{FileRequest, JobRequest, Reply, Request, Runner};
use crate::slide::{Move, Moves};
use crate::store::StoreRequest;
use crate::terminal::files::{Home, Store, open_pack, open_to_edit};
use crate::terminal::workers;

static SOLVERS: LazyLock<Arc<Solvers>> = LazyLock::new(Arc::default);

/// Two moves from the goal: up, then left.
const NEAR: &str = "1 2 3/4 0 6/7 5 8";
const FIFTEEN: &str = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
/// A small drop at (1,1), a medium one at (2,2) and a large one at (3,2).
const CLOTH: &str = "3/0 1 0 1 0 0/1 2 3 2 1 0/0 3 2 2 1 1/0 1 2 2 1 0/0 0 0 1 0 0";

struct Rig {
    app: App,
    store: Store,
    home: Arc<TempDir>,
    runner: Runner,
    /// What the game last asked to have copied, and what the clipboard makes of that.
    copied: String,
    clipboard: CopyOutcome,
    terminal: Terminal<TestBackend>,
    started: Timestamp,
    time: Duration,
    /// While this is `Some`, slow jobs wait in it.
    held: Option<Vec<JobRequest>>,
    saves: bool,
    /// A frame is drawn after every action.
    draws: bool,
    has_quit: bool,
}

impl Rig {
    fn new() -> Self {
        Self::open(Arc::new(TempDir::new().unwrap()), Opening::Resume, "")
    }

    fn board(kind: PuzzleKind, board: &str) -> Self {
        Self::styled(kind, board, "")
    }

    fn styled(kind: PuzzleKind, board: &str, settings: &str) -> Self {
        let puzzle = NewPuzzle::given(AnyBoard::read(kind, board).unwrap(), Source::Supplied);
        Self::open(Arc::new(TempDir::new().unwrap()), Opening::Puzzle(puzzle), settings)
    }

    fn dealt(recipe: impl Into<Recipe>, source: Source) -> Self {
        Self::open(
            Arc::new(TempDir::new().unwrap()),
            Opening::Puzzle(NewPuzzle::deal(recipe.into(), source, &SOLVERS).unwrap()),
            "",
        )
    }

    fn open(home: Arc<TempDir>, opening: Opening, settings: &str) -> Self {
        let mut rig = Self::before_first_tick(home, opening, settings);
        rig.send(Action::Tick);
        rig
    }

    fn before_first_tick(home: Arc<TempDir>, opening: Opening, settings: &str) -> Self {
        if !settings.is_empty() {
            std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        }
        let (mut store, stored) = Store::open(&Home::at(home.path()));
        let records = opening.needs_records().then(|| store.run(StoreRequest::ReadRecords));
        let terminal = TerminalCaps::from_variables(|name| {
            if name == "COLORTERM" { "truecolor" } else { "" }.into()
        });
        // A later run must not repeat the ids of an earlier one.
        let seed = stored.save.games.iter().fold(1, |seed, game| seed ^ game.id);
        let zone = TimeZone::UTC;
        let mut app = App::new(Setup {
            host: crate::terminal::host(),
            stored,
            terminal,
            picture: None,
            solvers: &SOLVERS,
            zone,
            seed,
        });
        app.open(opening, records);
        let budget = |time: Duration| Budget::nodes(2000 * time.as_millis().min(5000) as u64);
        Self {
            app,
            store,
            home,
            runner: Runner { solvers: SOLVERS.clone(), budget },
            copied: String::new(),
            clipboard: CopyOutcome::Copied,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            started: "2026-03-14T12:00:00Z".parse().unwrap(),
            time: Duration::ZERO,
            held: None,
            saves: true,
            draws: true,
            has_quit: false,
        }
    }

    /// Starts again in the same folder, with no chance to save: as after `kill -9`.
    fn reopen(self, opening: Opening) -> Self {
        let (home, now) = (self.home.clone(), self.started + self.time);
        drop(self);
        let mut rig = Self::before_first_tick(home, opening, "");
        rig.started = now;
        rig.send(Action::Tick);
        rig
    }

    fn send(&mut self, action: Action) {
        let mut actions = VecDeque::from([action]);
        while let Some(action) = actions.pop_front() {
            let wall = self.started + self.time;
            for effect in self.app.update(action, Now { time: self.time, wall }) {
                match (effect, &mut self.held) {
                    (
                        Effect::Job(JobRequest {
                            request: Request::History(request), monitor, ..
                        }),
                        _,
                    ) => {
                        actions.push_back(Action::Reply(workers::read_games(
                            request,
                            monitor,
                            &self.store,
                        )));
                    }
                    (Effect::Copy(text), _) => {
                        self.copied = text;
                        actions.push_back(Action::Copied(self.clipboard));
                    }
                    // Random input names packs in the current folder, which is the project's.
                    (
                        Effect::Job(JobRequest {
                            request: Request::File(FileRequest::WritePack(write)),
                            ..
                        }),
                        _,
                    ) if !write
                        .0
                        .document
                        .path()
                        .starts_with(&*std::env::temp_dir().to_string_lossy()) => {}
                    (Effect::Job(request), Some(held)) if !request.is_quick => held.push(request),
                    (Effect::Job(request), _) => {
                        actions.extend(run_job(&self.runner, request));
                    }
                    (Effect::Store(StoreRequest::Save(_)), _) if !self.saves => {}
                    (Effect::Store(request), _) => {
                        actions.push_back(Action::Stored(self.store.run(request)));
                    }
                    (Effect::Quit, _) => self.has_quit = true,
                    _ => {}
                }
            }
        }
        if self.draws {
            self.draw();
        }
    }

    /// Draws a frame, and one after each action from now on.
    fn draw(&mut self) -> &mut Self {
        self.draws = true;
        self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap();
        self
    }

    fn is_solved(&self) -> bool {
        let games = &self.app.state.games;
        match games.shown() {
            PuzzleKind::Slide => games.slide.position().is_solved(),
            PuzzleKind::Blur => games.blur.position().is_solved(),
        }
    }

    /// Moves down a menu to the row with this label.
    #[track_caller]
    fn select(&mut self, label: &str) -> &mut Self {
        let first = self.selected_row();
        while !self.selected_row().contains(label) {
            assert!(
                self.press("↓").selected_row() != first,
                "no row {label:?} in\n{}",
                self.text()
            );
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).press("⏎")
    }

    /// Chooses an entry in the menu of whatever is on top.
    #[track_caller]
    fn menu(&mut self, label: &str) -> &mut Self {
        self.press("o").choose(label)
    }

    fn daily(&mut self) -> &mut Self {
        self.menu("Daily").press("⏎").past_rules()
    }

    /// Starts the game, if the rules are being shown to a new player.
    fn past_rules(&mut self) -> &mut Self {
        if self.app.scope() == super::keys::Scope::Help { self.press("⏎") } else { self }
    }

    fn journey(&mut self) -> &mut Self {
        self.menu("Learn").choose("The journey")
    }

    fn pasting(&mut self, text: &str) -> &mut Self {
        self.send(Action::Paste(text.into()));
        self
    }

    /// The longest run of text below the tabs that is drawn as chosen.
    fn selected_row(&self) -> String {
        let selected = self.app.state.appearance.theme.selected;
        let is_selected = |cell: &Cell| {
            cell.bg == selected.bg.unwrap_or_default()
                && cell.modifier.contains(selected.add_modifier)
        };
        let cells = &self.buffer().content[self.buffer().area.width.into()..];
        let longest = cells.split(|cell| !is_selected(cell)).max_by_key(|run| run.len());
        longest.unwrap_or_default().iter().map(Cell::symbol).collect()
    }

    /// Types keys. `⏎ ⇥ ⎋ ⌫ ⇲` are Enter, Tab, Esc, Backspace and End, and `⇐ ⇑ ⇓` have Shift held.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '←' | '⇐' => KeyCode::Left,
                '↑' | '⇑' => KeyCode::Up,
                '→' => KeyCode::Right,
                '↓' | '⇓' => KeyCode::Down,
                '⏎' => KeyCode::Enter,
                '⇥' => KeyCode::Tab,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '⇲' => KeyCode::End,
                _ => KeyCode::Char(key),
            };
            let held = if "⇐⇑⇓".contains(key) || key.is_uppercase() {
                KeyModifiers::SHIFT
            } else {
                KeyModifiers::NONE
            };
            self.send(Action::Key(KeyPress::new(code, held)));
        }
        self
    }

    fn slide(&mut self, moves: &str) -> &mut Self {
        let arrow = |&direction: &Move| ['↑', '↓', '←', '→'][direction as usize];
        self.press(&moves.parse::<Moves>().unwrap().iter().map(arrow).collect::<String>())
    }

    /// Plays a shortest solution by hand, taking this long over it.
    fn finish_slide(&mut self, seconds: f64) -> &mut Self {
        let way = SOLVERS.slide.solve(self.slide_board(), &Budget::unlimited()).unwrap().moves;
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
        self.send(Action::Tick);
        self
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn text(&self) -> String {
        let rows = self.buffer().content.chunks(usize::from(self.buffer().area.width).max(1));
        // The cell after a wide character is never shown, and keeps whatever it last held.
        let is_shown = |row: &[Cell], x: usize| x == 0 || row[x - 1].symbol().width() < 2;
        rows.map(|row| {
            let cells = (0..row.len()).filter(|&x| is_shown(row, x)).map(|x| row[x].symbol());
            cells.collect::<String>().trim_end().to_owned() + "\n"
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

    fn slide_board(&self) -> &crate::slide::Board {
        self.app.state.games.slide.position().board()
    }

    /// Runs the jobs that were held back.
    fn release_jobs(&mut self) -> &mut Self {
        for request in self.held.take().unwrap_or_default() {
            for action in run_job(&self.runner, request) {
                self.send(action);
            }
        }
        self
    }

    fn tiles(&self) -> String {
        self.app.state.games.slide.position().board().to_string()
    }
}

/// The request and each response go through JSON, as they do to and from a browser's Worker.
fn run_job(runner: &Runner, JobRequest { request, monitor, .. }: JobRequest) -> Vec<Action> {
    let (sender, replies) = std::sync::mpsc::channel();
    workers::run(through_json(request), &monitor, runner, &|reply| sender.send(reply).unwrap());
    let action = |Reply { monitor, response }| {
        Action::Reply(Reply { monitor, response: through_json(response) })
    };
    replies.try_iter().map(action).collect()
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: T) -> T {
    serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap()
}
