//! The whole state, and how an action changes it. Nothing here starts a thread, reads a clock,
//! touches a file or runs a solver: [`App::update`] returns effects, and the loop runs them.

mod autosave;
mod draw;
mod input;
mod page_stack;

use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::layout::Rect;

use autosave::Autosave;
use page_stack::PageStack;

use super::context::{
    Action, Appearance, Context, Editing, Effect, Loaded, Messages, Now, Presence, RecentSolves,
    RecordsCache, Screen,
};
use super::keys::{Command, Scope};
use super::pages::{self, LevelsPage, PackPage};
use super::screens;
use super::style::{Picture, TerminalCaps};
use super::term::MAX_PASTE_BYTES;
use super::widgets::{HitMap, PROGRESS_INTERVAL, Scroll};
use crate::game::{
    Entry, GameRecord, Games, Job, JobEvent, JobQueue, NewPuzzle, PuzzleKind, Source,
};
use crate::slide::Solver;
use crate::store::{
    FileStamp, HistoryLine, Pack, PackDocument, StoreRequest, StoreResponse, Stored,
};

/// What the command line asks the game to open on.
pub(crate) enum Opening {
    Resume,
    Screen(PuzzleKind),
    Puzzle(NewPuzzle),
    Pack(Pack),
    Editor(Option<(PackDocument, FileStamp)>),
}

impl Opening {
    /// Whether what has been played before decides how it opens.
    pub(super) fn needs_records(&self) -> bool {
        match self {
            Self::Puzzle(puzzle) => matches!(puzzle.origin.source, Source::Daily { .. }),
            Self::Pack(_) => true,
            Self::Resume | Self::Screen(_) | Self::Editor(_) => false,
        }
    }
}

pub(super) struct Setup<'a> {
    pub stored: Stored,
    pub terminal: TerminalCaps,
    pub picture: Option<Picture>,
    /// It deals a new player's first boards.
    pub solver: &'a Solver,
    pub zone: TimeZone,
    pub seed: u64,
}

pub(super) struct App {
    pub context: Context,
    /// In the order of [`PuzzleKind::ALL`].
    screens: [Box<dyn Screen>; 2],
    screen_scroll: Scroll,
    pages: PageStack,
    autosave: Autosave,
    /// The save's picture, by its path, while it is read. Play goes on meanwhile.
    saved_picture: Option<(String, Job<Picture>)>,
    /// A key for help that has been pressed once, and the number of moves then.
    unconfirmed_assist: Option<(Command, u32)>,
    /// Another window may have added to the history. It is read after the save, which must not wait.
    are_records_stale: bool,
    /// The last frame's layout, which the mouse is tested against.
    pub hits: HitMap,
    /// The board whose cells that frame showed.
    drawn_board: (u64, usize),
    /// The thing that the pointer was last over.
    hovered: Option<Rect>,
}

impl App {
    pub fn new(Setup { stored, terminal, picture, solver, zone, seed }: Setup) -> Self {
        let Stored { save, settings, mut warnings, waiting_saves } = stored;
        let saved_picture = save.picture.filter(|_| picture.is_none());
        let (appearance, mistakes) = Appearance::new(settings, terminal, picture);
        warnings.extend(mistakes);
        let mut context = Context {
            games: Games::load(&save.games, save.screen, seed, solver),
            records: RecordsCache::default(),
            recent_solves: RecentSolves::default(),
            must_save: false,
            appearance,
            presence: Presence::new(!save.games.is_empty()),
            jobs: JobQueue::default(),
            effects: Vec::new(),
            messages: Messages { warnings, ..Messages::default() },
            pack: None,
            editing: Editing::default(),
            loading: None,
            must_close_pages: false,
            wall_clock: Timestamp::UNIX_EPOCH,
            zone,
        };
        context.games.slide.picture = saved_picture;
        if !waiting_saves.is_empty() {
            let numbers: Vec<String> = waiting_saves.iter().map(u32::to_string).collect();
            context.info(format!(
                "A game from another window is unfinished. To go on with it: slideblur --save {}",
                numbers.join(" or ")
            ));
        }
        Self {
            context,
            screens: screens::all(),
            screen_scroll: Scroll::default(),
            pages: PageStack::default(),
            autosave: Autosave::default(),
            saved_picture: None,
            unconfirmed_assist: None,
            are_records_stale: false,
            hits: HitMap::default(),
            drawn_board: (0, 0),
            hovered: None,
        }
    }

    /// `records` is the history, if [`Opening::needs_records`].
    pub fn open(&mut self, opening: Opening, records: Option<StoreResponse>) {
        if let Some(response) = records {
            self.handle_stored(response);
        }
        match opening {
            Opening::Resume => self.resume_picture(),
            Opening::Screen(kind) => {
                self.context.games.shown = kind;
                self.resume_picture();
            }
            Opening::Puzzle(puzzle) => self.context.begin(puzzle),
            Opening::Editor(pack) => self.open_editor(pack),
            Opening::Pack(pack) => {
                let level = pack.level_to_play(&self.context.games, &self.context.records);
                self.context.begin(pack.deal(level.unwrap_or(0)));
                self.show_pack(pack, level);
            }
        }
        // The game that the command line replaced was never on screen.
        self.context.games.current_mut().forget_unplayed();
        self.context.read_records();
        self.sync(Duration::ZERO);
    }

    /// Brings back the save's picture, unless the command line gave one.
    fn resume_picture(&mut self) {
        let context = &mut self.context;
        if let Some(path) = context.games.slide.picture.clone() {
            let file = path.clone();
            let job = context.jobs.start(move |_| match file.as_str() {
                "" => Ok(Picture::built_in()),
                file => Picture::open(Path::new(file)).map_err(|error| error.to_string()),
            });
            self.saved_picture = Some((path, job));
        } else if context.appearance.chosen_picture().is_some()
            && context.games.shown == PuzzleKind::Slide
        {
            context.start_picture_puzzle();
        }
    }

    pub fn update(&mut self, action: Action, now: Now) -> Vec<Effect> {
        let elapsed = now.time.saturating_sub(self.context.now());
        self.context.jobs.now = now.time;
        self.context.wall_clock = now.wall;
        self.run_clock(elapsed);
        self.sync(elapsed);
        if action.is_deliberate() {
            self.context.presence.note_input(now.time);
            self.context.messages.notice = None;
        }
        match action {
            Action::Key(key) => self.handle_key(key),
            Action::Pointer(gesture, position) => self.handle_pointer(gesture, position),
            Action::Paste(text) if text.len() > MAX_PASTE_BYTES => {
                self.context.error("the paste is larger than the limit, 1 MB");
            }
            Action::Paste(text) => self.handle_paste(text),
            Action::Focus(has_focus) => {
                self.context.presence.has_focus = has_focus;
                self.are_records_stale |= has_focus;
            }
            Action::Suspend => self.context.presence.awaits_key = true,
            Action::Stored(response) => self.handle_stored(response),
            Action::Tick => {}
        }
        self.sync(Duration::ZERO);
        if std::mem::take(&mut self.context.must_save) {
            self.autosave.force();
        }
        if let Some(request) = self.autosave.take_due(&self.context.games, now.time) {
            self.context.store(request);
        }
        if std::mem::take(&mut self.are_records_stale) {
            self.context.read_records();
        }
        let mut effects = std::mem::take(&mut self.context.effects);
        effects.extend(self.context.jobs.take_requests().into_iter().map(Effect::Job));
        effects
    }

    /// How long the loop may sleep if nothing happens. `None` is for ever.
    pub fn next_tick(&self) -> Option<Duration> {
        let context = &self.context;
        let into_second = Duration::from_nanos(context.games.info().clock.subsec_nanos().into());
        let waits = [
            match self.pages.top() {
                Some(page) => page.next_tick(),
                None => screens::playback_tick(context),
            },
            self.screen().next_tick(context),
            self.is_clock_running().then(|| Duration::from_secs(1) - into_second),
            context.loading.as_ref().map(|_| PROGRESS_INTERVAL),
            self.autosave.due_in(&context.games, context.now()),
        ];
        waits.into_iter().flatten().min()
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.appearance.settings.mouse
            && self.pages.top().is_none_or(|page| page.wants_mouse())
    }

    /// Where keys go.
    pub fn scope(&self) -> Scope {
        self.pages.top().map_or_else(|| self.screen().scope(), |page| page.scope())
    }

    fn screen(&self) -> &dyn Screen {
        &*self.screens[self.context.games.shown as usize]
    }

    fn is_clock_running(&self) -> bool {
        self.context.games.info().is_timed()
            && self.context.presence.is_present()
            && !self.pages.hides_board()
    }

    fn run_clock(&mut self, elapsed: Duration) {
        if self.is_clock_running() {
            self.context.games.current_mut().info_mut().clock += elapsed;
            if self.context.presence.is_idle(self.context.now()) {
                self.open_page(Command::Pause);
            }
        }
        if self.pages.is_empty() {
            self.context.games.current_mut().run_playback(elapsed);
        }
    }

    /// Lets every part catch up with the others, and with its jobs.
    fn sync(&mut self, elapsed: Duration) {
        match Job::take_outcome(&mut self.context.loading) {
            Some(Ok(Loaded::Puzzle(puzzle))) => self.context.begin(puzzle),
            Some(Ok(Loaded::Picture(picture))) => {
                self.context.appearance.show_picture(picture);
                self.saved_picture = None;
                self.context.start_picture_puzzle();
            }
            Some(Ok(Loaded::Review(game))) => {
                if let Some(page) = pages::review(&game, true, &mut self.context) {
                    self.pages.push(page, None);
                }
            }
            Some(Ok(Loaded::Pack(pack, level))) => self.show_pack(pack, level),
            Some(Err(reason)) => self.context.error(reason),
            None => {}
        }
        self.show_saved_picture();
        self.close_pages_if_asked();
        if let Some(open) = self.pages.top_mut() {
            let transition = open.page.sync(elapsed, &mut self.context);
            self.apply(transition);
        }
        for screen in &mut self.screens {
            screen.sync(&mut self.context);
        }
        if let Some((path, _)) = &self.saved_picture {
            // It is not on the tiles yet, but a save that is made meanwhile must keep it.
            self.context.games.slide.picture = Some(path.clone());
        }
        self.record_ended_games();
    }

    fn show_saved_picture(&mut self) {
        let Some((_, job)) = &self.saved_picture else { return };
        match job.next_event() {
            Some(JobEvent::Done(picture)) => self.context.appearance.show_picture(picture),
            Some(JobEvent::Failed(reason)) => self.context.error(reason),
            Some(JobEvent::Progress(_)) | None => return,
        }
        self.saved_picture = None;
    }

    fn close_pages_if_asked(&mut self) {
        if std::mem::take(&mut self.context.must_close_pages) {
            self.pages.clear();
            self.screen_scroll.line = 0;
        }
    }

    /// A pack that has levels opens on their list.
    fn open_editor(&mut self, pack: Option<(PackDocument, FileStamp)>) {
        self.open_page(Command::Edit);
        let Some((document, stamp)) = pack else { return };
        if document.len() > 0 {
            self.pages.push(Box::new(PackPage::default()), None);
        }
        self.context.editing.set_pack(document, stamp);
    }

    /// Plays the level with this index if there is one, and else shows the list.
    fn show_pack(&mut self, pack: Pack, level: Option<usize>) {
        self.close_pages_if_asked();
        match level.filter(|&level| level < pack.levels.len()) {
            Some(level) => self.context.begin(pack.deal(level)),
            None => {
                let page = LevelsPage::new(&pack, &self.context.records);
                self.pages.push(Box::new(page), Some(Command::Menu));
            }
        }
        self.context.pack = Some(pack);
    }

    fn record_ended_games(&mut self) {
        let context = &mut self.context;
        for ended in context.games.take_ended(&mut context.jobs) {
            let record = GameRecord::new(&ended.info, context.wall_clock);
            context.store(StoreRequest::Record(HistoryLine::game(&record, &ended.saved)));
            context.records.apply(Entry::Game(record), context.now());
            context.recent_solves.add(&ended.saved);
            context.must_save = true;
            self.are_records_stale = true;
        }
    }

    fn handle_stored(&mut self, response: StoreResponse) {
        let context = &mut self.context;
        match response {
            StoreResponse::Saved(outcome) => context.messages.save_error = outcome.err(),
            StoreResponse::Records { records, warning } => {
                context.records.finish_reading(records);
                let game = context.games.current_mut().info_mut();
                game.origin.retry |=
                    context.records.win(game.id).is_some_and(|win| win.game.origin.retry);
                let warnings = &mut context.messages.warnings;
                warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
            }
            StoreResponse::Failed(error) => context.error(error.0),
            StoreResponse::Done => {}
        }
    }
}
