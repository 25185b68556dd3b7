//! The whole state, and how an action changes it. Nothing here starts a thread, reads a clock,
//! touches a file or runs a solver: [`App::update`] returns effects, and the host runs them.

mod autosave;
mod draw;
mod editor;
mod input;
mod intents;
mod launch;
mod page_stack;
mod recording;
mod replies;
mod starting;
mod state;

use std::time::Duration;

use autosave::Autosave;
use editor::EditorJob;
pub(crate) use launch::{Opening, Setup};
use page_stack::PageStack;
use ratatui::layout::Rect;
use recording::Finishing;
use starting::Loading;
use state::State;

use super::action::{Action, CopyOutcome, Effect, Now};
use super::blur::BlurScreen;
use super::input::{Gesture, Input};
use super::keys::{Command, Scope};
use super::screen;
use super::slide::SlideScreen;
use super::state::Start;
use super::widgets::{Button, HitMap, PROGRESS_INTERVAL, Scroll};
use crate::game::sharing::Ghost;
use crate::game::{Change, PuzzleKind};
use crate::jobs::{Image, Job, Jobs, MAX_PASTE_BYTES};
use crate::store::{Save, StoreRequest};

pub(crate) struct App {
    pub(super) state: State,
    pub(super) slide_screen: SlideScreen,
    pub(super) blur_screen: BlurScreen,
    screen_scroll: Scroll,
    pages: PageStack,
    autosave: Autosave,

    pub(super) loading: Loading,
    finishing: Option<Finishing>,
    editor_job: Option<EditorJob>,
    /// The save's picture while it is read. Play goes on meanwhile.
    saved_picture: Job<Image>,

    /// A key for help that has been pressed once, and the number of moves then.
    unconfirmed_assist: Option<(Command, u32)>,
    /// The last frame's layout, which the mouse is tested against.
    pub(super) hits: HitMap,
    /// That frame's commands, for a player with no keys.
    pub(super) buttons: Vec<Button>,
    /// The board whose cells that frame showed.
    drawn_board: (u64, usize),
    /// The thing that the pointer was last over.
    hovered: Option<Rect>,

    /// What this update will return.
    jobs: Jobs,
    effects: Vec<Effect>,
}

impl App {
    pub fn update(&mut self, action: Action, now: Now) -> Vec<Effect> {
        let history_lines = self.state.records.added();
        let has_come_back = matches!(action, Action::Focus(true));
        self.pass_time(now);
        self.handle(action);
        self.refresh();
        // A won game must not reach the save ahead of its record.
        if self.finishing.is_none() {
            self.effects.extend(self.autosave.due_request(&self.state).map(Effect::Store));
        }
        // Another window may have added to the history. It is read after the save, which must not wait.
        if has_come_back || history_lines != self.state.records.added() {
            self.read_records();
        }
        let jobs = self.jobs.requests.drain(..).map(Effect::Job);
        self.effects.drain(..).chain(jobs).collect()
    }

    fn pass_time(&mut self, now: Now) {
        let State { clock, games, .. } = &mut self.state;
        let elapsed = now.time.saturating_sub(clock.now);
        (clock.now, clock.wall, self.jobs.now) = (now.time, now.wall, now.time);
        games.note_date(clock.wall, clock.today());
        if self.is_clock_running() {
            match self.state.games.shown() {
                PuzzleKind::Slide => self.change_slide(Change::Wait(elapsed)),
                PuzzleKind::Blur => self.change_blur(Change::Wait(elapsed)),
            }
            if self.state.presence.is_idle(now.time) {
                self.open_page(Command::Pause);
            }
        }
        self.offer(Input::Time(elapsed));
    }

    fn handle(&mut self, action: Action) {
        let was_covered = self.is_board_covered() && self.pages.is_empty();
        if action.is_deliberate() {
            self.state.presence.note_input(self.state.clock.now);
            // The notice stays when this key only uncovers the board.
            self.state.messages.notice.take_if(|_| !was_covered);
        }
        match action {
            Action::Key(key) => self.handle_key(key, was_covered),
            Action::Button(command) => self.handle_press(command, was_covered),
            // A swipe that uncovers the board must not also move on it.
            Action::Pointer(Gesture::Swipe(_), _) if was_covered => {}
            Action::Pointer(gesture, position) => self.handle_pointer(gesture, position),
            Action::Link(text) => self.start(Start::Link(text)),
            Action::File(name) => self.start(Start::Typed(name)),
            Action::Caps(caps) => {
                self.state.appearance.terminal = caps;
                self.state.appearance.apply_settings();
            }
            Action::Paste(text) if text.len() > MAX_PASTE_BYTES => {
                self.state.messages.error("the paste is larger than the limit, 1 MB")
            }
            Action::Paste(text) => self.handle_paste(text),
            Action::Focus(has_focus) => {
                self.state.presence.has_lost_focus = !has_focus;
                // A tab that is hidden may be ended, so a win cannot wait for its par any longer.
                self.finish_recording();
            }
            Action::Suspend => self.state.presence.awaits_key = true,
            Action::Reply(reply) => self.handle_reply(reply),
            Action::Stored(response) => self.handle_stored(response),
            Action::Copied(outcome) => self.note_copied(outcome),
            Action::Tick => {}
        }
    }

    /// Lets whatever is on screen start the work that it now needs.
    fn refresh(&mut self) {
        let state = &mut self.state;
        let rival = state.games.info().origin.rival.as_deref();
        if rival != state.ghost.as_ref().map(|ghost| &*ghost.code) {
            state.ghost = rival.and_then(Ghost::new);
        }
        match state.games.shown() {
            PuzzleKind::Slide => {
                let answer = self.slide_screen.refresh(&state.slide_view(), &mut self.jobs);
                self.carry_out(Ok(answer));
            }
            PuzzleKind::Blur => self.blur_screen.refresh(&state.games.blur),
        }
        self.refresh_editor();
    }

    fn note_copied(&mut self, outcome: CopyOutcome) {
        self.state.messages.copied = Some(outcome);
        // The share page says it beside the text.
        if self.scope() != Scope::Share {
            self.state.messages.info(match outcome {
                CopyOutcome::Copied => "Copied.",
                CopyOutcome::Asked => "Asked the terminal to copy it.",
            });
        }
    }

    fn store(&mut self, request: StoreRequest) {
        self.effects.push(Effect::Store(request));
    }

    /// How long the host may sleep if nothing happens. `None` is for ever.
    pub fn next_tick(&self) -> Option<Duration> {
        let state = &self.state;
        let into_second = Duration::from_nanos(state.games.info().clock.subsec_nanos().into());
        let waits = [
            match self.pages.top() {
                Some(page) => page.next_tick(),
                None => state.games.playback().and_then(screen::playback_tick),
            },
            match state.games.shown() {
                PuzzleKind::Slide => self.slide_screen.next_tick(&state.slide_view()),
                PuzzleKind::Blur => self.blur_screen.next_tick(&state.blur_view()),
            },
            self.is_clock_running().then(|| Duration::from_secs(1) - into_second),
            self.loading.job.is_running().then_some(PROGRESS_INTERVAL),
            self.autosave.due_in(state).filter(|_| self.finishing.is_none()),
        ];
        waits.into_iter().flatten().min()
    }

    /// Everything that must be there next time.
    pub fn save(&self) -> Save {
        self.state.save()
    }

    /// What to leave on the terminal after quitting.
    pub fn exit_messages(&self) -> &[String] {
        &self.state.messages.on_exit
    }

    pub fn wants_mouse(&self) -> bool {
        self.state.appearance.settings.mouse
            && self.pages.top().is_none_or(|page| page.wants_mouse())
    }

    #[cfg(feature = "browser")]
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// Whether something is open over the board.
    #[cfg(feature = "browser")]
    pub fn has_page(&self) -> bool {
        !self.pages.is_empty()
    }

    #[cfg(feature = "browser")]
    pub fn theme(&self) -> &super::Theme {
        &self.state.appearance.theme
    }

    /// Where keys go.
    pub(super) fn scope(&self) -> Scope {
        match (self.pages.top(), self.state.games.shown()) {
            (Some(page), _) => page.scope(),
            (None, PuzzleKind::Slide) => Scope::Slide,
            (None, PuzzleKind::Blur) => Scope::Blur,
        }
    }

    fn is_clock_running(&self) -> bool {
        self.state.games.info().is_timed()
            && self.state.presence.is_present()
            && !self.pages.hides_board()
    }

    /// The board is hidden while its clock is stopped, so that all thinking time is counted.
    fn is_board_covered(&self) -> bool {
        self.state.games.info().is_timed() && !self.state.presence.is_present()
    }
}
