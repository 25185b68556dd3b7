//! The whole state, and how an action changes it. Nothing here starts a thread, reads a clock,
//! touches a file or runs a solver: [`App::update`] returns effects, and the loop runs them.

mod autosave;
mod draw;
mod input;
mod opening;
mod page_stack;
mod recording;

use std::time::Duration;

use ratatui::layout::Rect;

use autosave::Autosave;
pub(crate) use opening::Opening;
pub(super) use opening::Setup;
use page_stack::PageStack;

use super::context::{
    Action, Context, Effect, Handled, Input, Loaded, MAX_PASTE_BYTES, Now, Screen, Transition,
};
use super::keys::{Command, Scope};
use super::pages::LevelsPage;
use super::screen;
use super::style::Picture;
use super::widgets::{HitMap, PROGRESS_INTERVAL, Scroll};
use crate::game::{ClockStart, Job, JobNews, PuzzleKind, Revision};
use crate::store::{Pack, name_of};

pub(super) struct App {
    pub context: Context,
    /// In the order of [`PuzzleKind::ALL`].
    screens: Vec<Box<dyn Screen>>,
    screen_scroll: Scroll,
    pages: PageStack,
    autosave: Autosave,
    /// The game, the settings and the records as the screen last followed them.
    followed: Option<(Revision, u64, usize)>,
    /// The save's picture while it is read. Play goes on meanwhile.
    saved_picture: Job<Picture>,
    /// A key for help that has been pressed once, and the number of moves then.
    unconfirmed_assist: Option<(Command, u32)>,
    /// The last frame's layout, which the mouse is tested against.
    pub hits: HitMap,
    /// The board whose cells that frame showed.
    drawn_board: (u64, usize),
    /// The thing that the pointer was last over.
    hovered: Option<Rect>,
}

impl App {
    fn with(context: Context) -> Self {
        Self {
            screens: PuzzleKind::ALL.iter().map(|&kind| context.ui_of(kind).screen()).collect(),
            context,
            screen_scroll: Scroll::default(),
            pages: PageStack::default(),
            autosave: Autosave::default(),
            followed: None,
            saved_picture: Job::NotAsked,
            unconfirmed_assist: None,
            hits: HitMap::default(),
            drawn_board: (0, 0),
            hovered: None,
        }
    }

    pub fn update(&mut self, action: Action, now: Now) -> Vec<Effect> {
        let elapsed = now.time.saturating_sub(self.context.now());
        let history_lines = self.context.records.added();
        let has_come_back = matches!(action, Action::Focus(true));
        self.context.set_time(now);
        self.pass_time(elapsed);
        self.handle(action);
        self.follow_game();
        self.record_games();
        if let Some(request) = self.autosave.take_due(&self.context) {
            self.context.store(request);
        }
        // Another window may have added to the history. It is read after the save, which must not wait.
        if has_come_back || history_lines != self.context.records.added() {
            self.context.read_records();
        }
        self.context.take_effects()
    }

    fn handle(&mut self, action: Action) {
        let was_covered = self.is_board_covered() && self.pages.is_empty();
        if action.is_deliberate() {
            self.context.presence.note_input(self.context.now());
            self.context.messages.notice = None;
        }
        match action {
            Action::Key(key) => self.handle_key(key, was_covered),
            Action::Pointer(gesture, position) => self.handle_pointer(gesture, position),
            Action::Paste(text) if text.len() > MAX_PASTE_BYTES => {
                self.context.error("the paste is larger than the limit, 1 MB");
            }
            Action::Paste(text) => self.handle_paste(text),
            Action::Focus(has_focus) => self.context.presence.has_lost_focus = !has_focus,
            Action::Suspend => self.context.presence.awaits_key = true,
            Action::Job(news) => self.deliver(news),
            Action::Stored(response) => self.handle_stored(response),
            Action::Tick => {}
        }
    }

    /// How long the loop may sleep if nothing happens. `None` is for ever.
    pub fn next_tick(&self) -> Option<Duration> {
        let context = &self.context;
        let into_second = Duration::from_nanos(context.games.info().clock.subsec_nanos().into());
        let waits = [
            match self.pages.top() {
                Some(page) => page.next_tick(),
                None => screen::playback_tick(context),
            },
            self.screen().next_tick(context),
            self.is_clock_running().then(|| Duration::from_secs(1) - into_second),
            context.loading.is_running().then_some(PROGRESS_INTERVAL),
            self.autosave.due_in(context),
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

    pub fn screen(&self) -> &dyn Screen {
        &*self.screens[self.context.games.shown as usize]
    }

    fn is_clock_running(&self) -> bool {
        self.context.games.info().is_timed()
            && self.context.presence.is_present()
            && !self.pages.hides_board()
    }

    /// A board must not be studied with its clock stopped, where that could win a record.
    fn is_board_covered(&self) -> bool {
        let game = self.context.games.info();
        let is_at_stake =
            game.can_set_record() || game.origin.recipe.clock_start() == ClockStart::Uncovering;
        is_at_stake && game.is_timed() && !self.context.presence.is_present()
    }

    fn pass_time(&mut self, elapsed: Duration) {
        let context = &mut self.context;
        context.games.note_date(context.wall_clock(), context.today());
        if self.is_clock_running() {
            self.context.games.current_mut().info_mut().clock += elapsed;
            if self.context.presence.is_idle(self.context.now()) {
                self.open_page(Command::Pause);
            }
        }
        self.offer(Input::Time(elapsed));
        self.follow_game();
    }

    /// Tells the screen if what it shows has changed.
    fn follow_game(&mut self) {
        let context = &mut self.context;
        context.follow_rival();
        let now = |context: &Context| {
            let settings = context.appearance.revision();
            Some((context.games.current().revision(), settings, context.records.games.len()))
        };
        if self.followed != now(context) {
            self.screens[context.games.shown as usize].follow_game(context);
            self.followed = now(context);
        }
    }

    /// Offers a job's result round until its owner takes it.
    fn deliver(&mut self, mut news: JobNews) {
        self.context.games.receive(&mut news);
        let for_pages = self.pages.receive(&mut news, &mut self.context);
        self.apply(for_pages);
        let handled = self.receive(&mut news);
        self.apply(handled);
    }

    fn receive(&mut self, news: &mut JobNews) -> Handled {
        let context = &mut self.context;
        context.editing.receive(news)?;
        for screen in &mut self.screens {
            screen.receive(news, context)?;
        }
        let picture = self.saved_picture.take(news);
        if let Some(picture) = picture.inspect_err(|_| context.appearance.picture_path = None)? {
            context.appearance.show_picture(picture);
        }
        Ok(match context.loading.take(news)? {
            None => Transition::Stay,
            Some(Loaded::Puzzle(puzzle)) => context.begin(puzzle),
            Some(Loaded::Picture(picture)) => {
                self.saved_picture.cancel();
                context.appearance.show_picture(picture);
                context.start_picture_puzzle()
            }
            Some(Loaded::Review(games)) => self.review_imported(&games)?,
            Some(Loaded::Pack(pack, level)) => self.show_pack(pack, level),
            Some(Loaded::NewPack(document, stamp)) => {
                let name = name_of(document.path());
                context.info(format!(
                    "There is no {name} yet. Make a board and add it, and there will be."
                ));
                self.show_editor(Some((document, stamp)))
            }
        })
    }

    /// Does what a handler has asked for.
    fn apply(&mut self, handled: Handled) {
        match handled {
            Ok(Transition::Stay | Transition::Ignored) => {}
            Ok(Transition::Push(page)) => self.pages.push(page, None),
            Ok(Transition::Pop) => self.pages.pop(),
            Ok(Transition::Replace(page)) => {
                self.pages.pop();
                self.pages.push(page, None);
            }
            Ok(Transition::ShowBoard) => {
                self.pages.clear();
                self.screen_scroll.line = 0;
            }
            Err(error) => self.context.error(error),
        }
    }

    /// Plays the level with this index if there is one, and else shows the list.
    fn show_pack(&mut self, pack: Pack, level: Option<usize>) -> Transition {
        let level = level.map(|index| pack.deal(index));
        self.context.note_recent(&pack.file);
        self.context.pack = Some(pack);
        if let Some(level) = level {
            return self.context.begin(level);
        }
        let page = LevelsPage::new(&mut self.context);
        self.pages.push(Box::new(page), Some(Command::Menu));
        Transition::Stay
    }
}
