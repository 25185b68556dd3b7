//! What screens and pages work with: the state that they share, and the traits that they implement.

mod action;
mod appearance;
mod editing;
mod messages;
mod next_step;
mod opening;
mod page;
mod presence;
mod puzzle_ui;
mod records_cache;
mod starting;

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

pub(super) use action::{Action, Effect, Gesture, MAX_PASTE_BYTES, Now};
pub(super) use appearance::Appearance;
pub(super) use editing::{Edit, Editing, PackStep};
pub(super) use messages::Messages;
pub(super) use next_step::NextStep;
pub(super) use opening::{is_numbers, read_picture};
pub(super) use page::{Handled, Input, Page, Screen, Transition};
pub(super) use presence::Presence;
pub(super) use puzzle_ui::{EditorTools, KeyRow, MenuEntry, PuzzleUi, RecordsTab};
pub(super) use records_cache::{RecordsCache, Win};
pub(super) use starting::Loaded;

use crate::game::sharing::Ghost;
use crate::game::{Entry, Games, Job, JobQueue, PackFile, PuzzleKind, SavedGame};
use crate::store::{HistoryLine, Pack, Save, SettingsEdit, StoreRequest};

const MAX_RECENT_PACKS: usize = 6;

pub(crate) struct Context {
    pub games: Games,
    pub records: RecordsCache,
    pub appearance: Appearance,
    pub presence: Presence,
    pub jobs: JobQueue,
    pub messages: Messages,
    /// The pack that was opened last.
    pub pack: Option<Pack>,
    /// The paths of the packs that were played or edited last, latest first.
    pub recent_packs: Vec<String>,
    /// The rival of the game on screen.
    pub ghost: Option<Ghost>,
    pub editing: Editing,
    /// A puzzle that is being made, or a file that is being read.
    pub loading: Job<Loaded>,
    effects: Vec<Effect>,
    wall_clock: Timestamp,
    /// The time of the last line that was added to the history.
    last_stamp: Timestamp,
    zone: TimeZone,
    ui: fn(PuzzleKind) -> &'static dyn PuzzleUi,
}

impl Context {
    pub fn new(
        games: Games,
        editing: Editing,
        appearance: Appearance,
        zone: TimeZone,
        ui: fn(PuzzleKind) -> &'static dyn PuzzleUi,
    ) -> Self {
        Self {
            games,
            records: RecordsCache::default(),
            appearance,
            presence: Presence::default(),
            jobs: JobQueue::default(),
            messages: Messages::default(),
            pack: None,
            ghost: None,
            recent_packs: Vec::new(),
            editing,
            loading: Job::NotAsked,
            effects: Vec::new(),
            wall_clock: Timestamp::UNIX_EPOCH,
            last_stamp: Timestamp::UNIX_EPOCH,
            zone,
            ui,
        }
    }

    pub fn set_time(&mut self, now: Now) {
        self.jobs.now = now.time;
        self.wall_clock = now.wall;
    }

    /// The time since the program started, less any that it was asleep.
    pub fn now(&self) -> Duration {
        self.jobs.now
    }

    pub fn wall_clock(&self) -> Timestamp {
        self.wall_clock
    }

    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.wall_clock).date()
    }

    /// The time for a new line of the history. Lines are read in order of time, so no two get the same.
    pub fn stamp(&mut self) -> Timestamp {
        self.last_stamp = self.wall_clock.max(self.last_stamp + SignedDuration::from_nanos(1));
        self.last_stamp
    }

    pub fn ui_of(&self, kind: PuzzleKind) -> &'static dyn PuzzleUi {
        (self.ui)(kind)
    }

    /// That of the puzzle on screen.
    pub fn ui(&self) -> &'static dyn PuzzleUi {
        self.ui_of(self.games.shown)
    }

    /// Asks the event loop to do something.
    pub fn run(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let jobs = self.jobs.take_requests().into_iter().map(Effect::Job);
        std::mem::take(&mut self.effects).into_iter().chain(jobs).collect()
    }

    pub fn store(&mut self, request: StoreRequest) {
        self.run(Effect::Store(request));
    }

    /// Everything that must be there next time.
    pub fn save(&self) -> Save {
        Save {
            screen: self.games.shown,
            games: self.games.save(),
            picture: self.appearance.picture_path.clone(),
            drafts: self.editing.editor.save(),
            edited_pack: self.editing.file().cloned(),
            recent_packs: self.recent_packs.clone(),
        }
    }

    pub fn follow_rival(&mut self) {
        let rival = self.games.info().origin.rival.as_deref();
        if rival != self.ghost.as_ref().map(|ghost| &*ghost.code) {
            self.ghost = rival.and_then(Ghost::new);
        }
    }

    /// The function that gives each puzzle's side, for a job to take along.
    pub fn uis(&self) -> fn(PuzzleKind) -> &'static dyn PuzzleUi {
        self.ui
    }

    pub fn note_recent(&mut self, file: &PackFile) {
        if let PackFile::Path(path) = file {
            self.recent_packs.retain(|other| other != path);
            self.recent_packs.insert(0, path.clone());
            self.recent_packs.truncate(MAX_RECENT_PACKS);
        }
    }

    /// Reads the history again, in case another window has added to it.
    pub fn read_records(&mut self) {
        if self.records.start_reading() {
            self.store(StoreRequest::ReadRecords);
        }
    }

    /// Reads past games with their moves, which the records do not hold.
    pub fn read_games(&mut self, ids: Vec<u64>) -> Job<Vec<SavedGame>> {
        let (job, reply) = self.jobs.ask();
        self.store(StoreRequest::ReadGames(ids, reply));
        job
    }

    /// Adds an entry that is not a game.
    pub fn add_to_history(&mut self, entry: impl FnOnce(Timestamp) -> Entry) {
        let entry = entry(self.stamp());
        self.record(HistoryLine::new(&entry), entry);
    }

    /// The line goes to disk with the next save.
    pub fn record(&mut self, line: HistoryLine, entry: Entry) {
        self.store(StoreRequest::Record(line));
        self.records.apply(entry, self.jobs.now);
    }

    /// Changes a setting, at once and in the file.
    pub fn edit_settings(&mut self, edit: SettingsEdit) {
        self.appearance.edit(&edit);
        self.store(StoreRequest::EditSettings(edit));
    }
}
