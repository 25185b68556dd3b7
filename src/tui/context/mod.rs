//! What screens and pages work with: the state that they share, and the traits that they implement.

mod action;
mod appearance;
mod editing;
mod next_step;
mod page;
mod presence;
mod recent_solves;
mod records_cache;
mod starting;

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

pub(super) use action::{Action, Effect, Gesture, Now};
pub(super) use appearance::Appearance;
pub(super) use editing::Editing;
pub(super) use next_step::NextStep;
pub(super) use page::{Input, Page, Screen, Transition};
pub(super) use presence::Presence;
pub(super) use recent_solves::{RECENT_SOLVES, RecentSolves};
pub(super) use records_cache::{RecordsCache, Win};
pub(super) use starting::Loaded;

use super::widgets::{Notice, Panel};
use crate::game::{Entry, Games, Job, JobQueue, Recipe};
use crate::store::{HistoryLine, Pack, SettingsEdit, StoreError, StoreRequest};
use crate::text::printable;

pub(crate) struct Context {
    pub games: Games,
    pub records: RecordsCache,
    pub recent_solves: RecentSolves,
    pub appearance: Appearance,
    pub presence: Presence,
    pub jobs: JobQueue,
    pub effects: Vec<Effect>,
    pub messages: Messages,
    /// The pack that was opened last.
    pub pack: Option<Pack>,
    pub editing: Editing,
    /// A puzzle that is being made, or a pack that is being read.
    pub loading: Option<Job<Loaded>>,
    /// Something has changed on the board, such as a new game, that no page should hide.
    pub must_close_pages: bool,
    /// The history has gained a line, which goes to disk with the next save.
    pub must_save: bool,
    pub wall_clock: Timestamp,
    pub zone: TimeZone,
}

/// What the player is told, apart from the game itself.
#[derive(Debug, Default)]
pub(crate) struct Messages {
    pub notice: Option<Notice>,
    /// They stay until Esc.
    pub warnings: Vec<StoreError>,
    /// Why the last save failed. It stays until one succeeds.
    pub save_error: Option<StoreError>,
    /// What to leave on the terminal after quitting.
    pub on_exit: Vec<String>,
}

impl Context {
    /// The time since the program started, less any that it was asleep.
    pub fn now(&self) -> Duration {
        self.jobs.now
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.wall_clock).date()
    }

    pub fn store(&mut self, request: StoreRequest) {
        self.effects.push(Effect::Store(request));
    }

    /// Reads the history again, in case another window has added to it.
    pub fn read_records(&mut self) {
        if self.records.start_reading() {
            self.store(StoreRequest::ReadRecords);
        }
    }

    /// Has the moves of this recipe's latest solves read, if they are not in memory.
    pub fn read_recent_solves(&mut self, recipe: Recipe) {
        if let Some(request) = self.recent_solves.update(recipe, &self.records) {
            self.store(request);
        }
    }

    pub fn add_to_history(&mut self, entry: Entry) {
        self.store(StoreRequest::Record(HistoryLine::new(&entry)));
        self.records.apply(entry, self.jobs.now);
        self.must_save = true;
    }

    /// Changes a setting, at once and in the file.
    pub fn edit_settings(&mut self, edit: SettingsEdit) {
        self.appearance.edit(&edit);
        self.store(StoreRequest::EditSettings(edit));
    }

    pub fn info(&mut self, text: impl Into<String>) {
        self.messages.notice = Some(Notice { text: text.into(), is_error: false });
    }

    /// Shows an error's message as a sentence.
    pub fn error(&mut self, reason: impl AsRef<str>) {
        let mut text = printable(reason.as_ref()).into_owned();
        let starts_with_word =
            text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
        if starts_with_word && let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !text.ends_with('.') {
            text.push('.');
        }
        self.messages.notice = Some(Notice { text, is_error: true });
    }

    /// Writes the notice, and the progress of whatever is loading.
    pub fn write_notice(&self, panel: &mut Panel) {
        panel.notice(self.messages.notice.as_ref());
        if let Some(job) = &self.loading {
            panel.progress("Getting it ready", &job.status, false);
        }
    }

    /// Writes the notice, or if there is none a menu's usual note.
    pub fn write_notice_or(&self, note: &str, panel: &mut Panel) {
        self.write_notice(panel);
        if panel.lines.is_empty() {
            panel.dim(note);
        }
    }
}
