//! A page as the game's host. The TypeScript in `web/src` has the loop, the canvas and the Workers,
//! and talks to [`Game`] in the JSON of `protocol.rs`.

mod frame;
mod jobs;
mod protocol;
mod storage;
mod worker;

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use wasm_bindgen::prelude::*;

use crate::game::Solvers;
use crate::jobs::{JobRequest, PastGames, ReadGames, Reply, Request, Response};
use crate::slide::SMALL_CELLS;
use crate::tui::{Action, App, BrowserRequest, Effect, Host, Now, Opening, Place, Setup};
use jobs::RunningJobs;
use protocol::{Event, PageSetup, Task};
use storage::{LocalStorage, Storage};

/// A tick that is later than this was held up by the machine's sleep, which is not playing time.
const SLEEP_THRESHOLD: Duration = Duration::from_secs(1);

#[wasm_bindgen]
pub struct Game {
    app: App,
    storage: Storage,
    jobs: RunningJobs,
    /// The last frame.
    buffer: Buffer,
    /// The page's time at the last event.
    last_event: Duration,
    /// How much of the page's time the game has been awake for.
    awake: Duration,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(local: LocalStorage, setup: &str) -> Result<Self, JsError> {
        let PageSetup { look, site, zone, seed: [high, low] } = serde_json::from_str(setup)?;
        let seed = u64::from(high) << u32::BITS | u64::from(low);
        let (storage, stored) = Storage::open(local, seed);
        let mut app = App::new(Setup {
            host: Host { site: Some(site), place: Place::Browser },
            stored,
            terminal: look.into(),
            picture: None,
            solvers: &Solvers::default(),
            zone: TimeZone::get(&zone).unwrap_or(TimeZone::UTC),
            seed,
        });
        app.open(Opening::Resume, None);
        Ok(Self {
            app,
            storage,
            jobs: RunningJobs::default(),
            buffer: Buffer::default(),
            last_event: Duration::ZERO,
            awake: Duration::ZERO,
        })
    }

    /// Handles one event, and returns the tasks that it leads to. `time` counts milliseconds from
    /// the opening of the page, and `wall` from 1970.
    pub fn update(&mut self, event: &str, time: f64, wall: f64) -> Result<String, JsError> {
        let now = Now {
            time: self.time_awake(Duration::from_secs_f64(time / 1000.0)),
            wall: Timestamp::from_millisecond(wall as i64)?,
        };
        // Another tab's changes come first, so that nothing is saved over them.
        let mut actions = VecDeque::from_iter(self.storage.changed_save().map(Action::Stored));
        actions.push_back(self.action(serde_json::from_str(event)?)?.unwrap_or(Action::Tick));
        let mut tasks = Vec::new();
        while let Some(action) = actions.pop_front() {
            for effect in self.app.update(action, now) {
                actions.extend(self.carry_out(effect, &mut tasks));
            }
        }
        tasks.extend(self.jobs.take_cancelled());
        tasks.extend(self.storage.history.take_tasks());
        Ok(serde_json::to_string(&tasks)?)
    }

    /// The milliseconds that the page may sleep if nothing happens. `undefined` is for ever.
    #[wasm_bindgen(js_name = nextTick)]
    pub fn next_tick(&self) -> Option<f64> {
        self.app.next_tick().map(|wait| wait.as_secs_f64() * 1000.0)
    }

    /// Draws a frame, and returns all of it but its cells' styles.
    pub fn draw(&mut self, columns: u16, rows: u16) -> Result<String, JsError> {
        self.buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.app.draw(&mut self.buffer);
        Ok(serde_json::to_string(&frame::Details::new(&self.buffer, &self.app))?)
    }

    /// Three numbers for each cell of that frame: its text's colour, its background and its flags.
    pub fn styles(&self) -> Vec<u32> {
        frame::styles(&self.buffer, self.app.theme())
    }

    /// Whether a reload would lose nothing.
    #[wasm_bindgen(js_name = isSaved)]
    pub fn is_saved(&self) -> bool {
        self.storage.is_up_to_date()
    }
}

impl Game {
    fn time_awake(&mut self, time: Duration) -> Duration {
        let elapsed = time.saturating_sub(std::mem::replace(&mut self.last_event, time));
        self.awake +=
            self.app.next_tick().map_or(elapsed, |wait| elapsed.min(wait + SLEEP_THRESHOLD));
        self.awake
    }

    fn action(&mut self, event: Event) -> serde_json::Result<Option<Action>> {
        Ok(match event {
            Event::Response { id, response } => {
                self.jobs.reply(id, serde_json::from_str(&response)?).map(Action::Reply)
            }
            Event::JobEnded { id, error } => self.jobs.end(id, error).map(Action::Reply),
            Event::HistoryRead { lines, error } => {
                Some(Action::Stored(self.storage.history_read(lines, error)))
            }
            Event::HistoryWritten { error } => {
                Some(Action::Stored(self.storage.history_written(error)))
            }
            Event::Player(input) => input.into_action(),
        })
    }

    /// Returns the answer, if that is ready at once.
    fn carry_out(&mut self, effect: Effect, tasks: &mut Vec<Task>) -> Option<Action> {
        tasks.push(match effect {
            Effect::Store(request) => return self.storage.run(request).map(Action::Stored),
            Effect::Job(JobRequest {
                request: Request::History(ReadGames { ids, asker }),
                monitor,
                ..
            }) => {
                let response = Response::ReadGames(PastGames {
                    games: self.storage.history.find(&ids),
                    asker,
                });
                return Some(Action::Reply(Reply { monitor, response }));
            }
            Effect::Job(request) => self.jobs.start(request),
            Effect::BuildTables(size, metric) => {
                let tables = serde_json::to_string(&(size, metric)).expect("it is plain data");
                Task::Prepare { tables: (size.cells() <= SMALL_CELLS).then_some(tables) }
            }
            Effect::Copy(text) => Task::Send { text },
            Effect::Browser(BrowserRequest::PickFile) => Task::PickFile,
            Effect::Browser(BrowserRequest::AskText(text)) => Task::AskText { text },
            Effect::Browser(BrowserRequest::ExportHistory) => Task::Download {
                name: "slideblur-history.jsonl",
                text: self.storage.history.to_text(),
            },
            Effect::Suspend | Effect::Redraw | Effect::Quit => return None,
        });
        None
    }
}
