//! The whole state, and how an action changes it. Nothing here starts a thread, reads a clock or
//! touches a file: it returns effects.

/// Evaluates `$body` with the table of one puzzle or the other, which differ in type.
macro_rules! on_table {
    ($app:ident, $kind:expr, |$table:pat_param| $body:expr) => {
        match $kind {
            Kind::Slide => {
                let SlideScreen { table: $table, .. } = &mut $app.slide;
                $body
            }
            Kind::Blur => {
                let BlurScreen { table: $table, .. } = &mut $app.blur;
                $body
            }
        }
    };
}

mod action;
mod dealing;
mod endings;
mod pointer;
mod time;

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyEvent;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::layout::Rect;

pub(super) use action::{Action, Effect, Gesture, Now, Outbox};
pub(crate) use dealing::Opening;
pub(super) use endings::Win;

use super::Picture;
use super::clerk::{Chore, Reply, Stored};
use super::keys::{Command, Key, Keymap};
use super::pages::{self, Page};
use super::screens::{self, BlurScreen, SlideScreen};
use super::theme::{Abilities, Theme};
use super::view::Drawn;
use crate::game::{Job, Kind, Records, Report, Revision, Summary, Tally};
use crate::rng::Rng;
use crate::slide::Solver;
use crate::store::{Pack, Settings, Trouble};

pub(super) struct Setup {
    pub stored: Stored,
    pub abilities: Abilities,
    pub picture: Option<Picture>,
    pub solver: Arc<Solver>,
    pub zone: TimeZone,
    pub seed: u64,
}

pub(super) struct App {
    pub screen: Kind,
    pub slide: SlideScreen,
    pub blur: BlurScreen,
    /// What is open over the board.
    pub page: Option<Page>,
    /// How far the text on show is scrolled.
    pub scroll: usize,
    /// The last frame's layout, which the mouse is tested against.
    pub drawn: Drawn,
    /// The thing that the pointer was last over.
    pointed: Option<Rect>,
    pub out: Outbox,

    pub settings: Settings,
    pub keymap: Keymap,
    pub abilities: Abilities,
    pub theme: Theme,
    /// The one from the command line, or else the built-in one once it is wanted.
    picture: Option<Picture>,

    pub records: Records,
    pub has_records: bool,
    /// While the records are being read: the games that have ended since.
    unread: Option<Vec<Summary>>,
    pub pack: Option<Pack>,
    pub dealing: Option<Job>,
    pub wins: [Option<Win>; 2],
    /// They stay until Esc.
    pub warnings: Vec<Trouble>,
    /// Why the last save failed. It stays until one succeeds.
    pub unsaved: Option<Trouble>,
    /// What to leave on the terminal after quitting.
    pub parting: Vec<String>,

    /// A resumed game's clock waits for the first key.
    awaits_key: bool,
    has_focus: bool,
    last_input: Duration,
    saved: Option<(Kind, [Revision; 2])>,
    saved_at: Duration,
    wall: Timestamp,
    pub zone: TimeZone,
    solver: Arc<Solver>,
    rng: Rng,
}

impl App {
    pub fn new(Setup { stored, abilities, picture, solver, zone, seed }: Setup) -> Self {
        let Stored { save, mut settings, troubles, has_other_save } = stored;
        settings.picture |= picture.is_some();
        let mut rng = Rng::new(seed);
        let (keymap, mistakes) = Keymap::new(&settings);
        let mut app = Self {
            screen: save.screen,
            slide: SlideScreen::new(dealing::resumed(&save, &mut rng, &solver)),
            blur: BlurScreen::new(dealing::resumed(&save, &mut rng, &solver)),
            page: None,
            scroll: 0,
            drawn: Drawn::default(),
            pointed: None,
            out: Outbox::default(),
            theme: Theme::new(&settings, abilities),
            settings,
            keymap,
            abilities,
            picture,
            records: Records::default(),
            has_records: false,
            unread: None,
            pack: None,
            dealing: None,
            wins: [None, None],
            warnings: troubles.into_iter().chain(mistakes).collect(),
            unsaved: None,
            parting: Vec::new(),
            awaits_key: !save.games.is_empty(),
            has_focus: true,
            last_input: Duration::ZERO,
            saved: None,
            saved_at: Duration::ZERO,
            wall: Timestamp::UNIX_EPOCH,
            zone,
            solver,
            rng,
        };
        app.apply_settings();
        if has_other_save {
            app.out.say("A game from a second window is unfinished. Start slideblur beside this one to go on with it.");
        }
        app
    }

    pub fn update(&mut self, action: Action, now: Now) -> Vec<Effect> {
        self.wall = now.wall;
        self.pass_time(now.time);
        self.settle();
        if action.is_deliberate() {
            self.notice_player();
            self.out.notice = None;
        }
        match action {
            Action::Key(key) => self.key(key),
            Action::Pointer(gesture, position) => self.point(gesture, position),
            Action::Paste(text) => self.paste(&text),
            Action::Focus(has_focus) => self.has_focus = has_focus,
            Action::Suspend => self.awaits_key = true,
            Action::Background(color) => {
                (self.abilities.is_light, self.abilities.knows_background) =
                    (color.luminance() > 0.3, true);
                self.apply_settings();
            }
            Action::Job(id, report) => self.report(id, report),
            Action::Stored(reply) => self.stored(reply),
            Action::Tick => {}
        }
        self.settle();
        self.save_if_due();
        std::mem::take(&mut self.out.effects)
    }

    fn settle(&mut self) {
        self.slide.settle(&mut self.out);
        self.blur.settle(&mut self.out);
        Kind::ALL.into_iter().for_each(|kind| self.record_endings(kind));
    }

    fn key(&mut self, event: KeyEvent) {
        match Key::from(event) {
            Key::QUIT => self.out.effects.push(Effect::Quit),
            Key::SUSPEND => self.out.effects.push(Effect::Suspend),
            Key::REDRAW => self.out.effects.push(Effect::Redraw),
            _ if pages::take_key(self, event) => {}
            key => {
                // However the keys are bound, a page can be moved through and closed.
                let fixed = key.in_pages().filter(|_| self.page.is_some());
                if let Some(command) = fixed.or(self.keymap.command(key)) {
                    self.command(command);
                }
            }
        }
    }

    pub fn command(&mut self, command: Command) {
        match command {
            Command::Quit => return self.out.effects.push(Effect::Quit),
            Command::PageUp | Command::PageDown if self.drawn.overflow > 0 => {
                return self.scroll_by(if command == Command::PageUp { -6 } else { 6 });
            }
            _ if self.page.is_some() => return pages::command(self, command),
            _ if command.arrow().is_none() => self.scroll = 0,
            _ => {}
        }
        if command == Command::Back {
            self.warnings.clear();
        }
        // Whoever plays on no longer wants the board that is being made.
        if command != Command::New && (self.screen == Kind::Slide || command.arrow().is_none()) {
            self.dealing = None;
        }
        match command {
            Command::Switch => self.screen = self.screen.other(),
            Command::New if self.dealing.is_some() => {}
            Command::New => self.deal_next(),
            Command::Restart => self.restart(),
            Command::Lesson if self.screen == Kind::Blur => self.deal_lesson(),
            _ if pages::open(self, command) => {}
            _ if on_table!(self, self.screen, |table| screens::shared_command(
                table,
                command,
                &mut self.out
            )) => {}
            _ if self.screen == Kind::Slide => self.slide.command(command, self.settings.arrows),
            _ => self.blur.command(command, &mut self.out),
        }
    }

    pub fn scroll_by(&mut self, lines: isize) {
        self.scroll = self
            .scroll
            .min(self.drawn.overflow)
            .saturating_add_signed(lines)
            .min(self.drawn.overflow);
    }

    /// A report from a job that has been dropped finds no taker.
    fn report(&mut self, id: u64, report: Report) {
        let report = self.slide.report(id, report, &mut self.out);
        let Some(report) = report.and_then(|report| self.blur.report(id, report, &mut self.out))
        else {
            return;
        };
        match (self.dealing.take_if(|job| job.id == id), report) {
            (Some(_), Report::Dealt(deal)) => self.begin(deal),
            (Some(_), Report::Failed(reason)) => self.out.refuse(reason),
            (_, report) => pages::report(self, id, report),
        }
    }

    fn stored(&mut self, reply: Reply) {
        match reply {
            Reply::Saved(outcome) => self.unsaved = outcome.err(),
            Reply::Records(records) => {
                let unread = self.unread.take().unwrap_or_default();
                if let Some(records) = records {
                    self.records = records;
                    unread.into_iter().for_each(|game| drop(self.records.add(game)));
                }
                self.has_records = true;
            }
            Reply::Game(game) => pages::replay(self, &game),
            Reply::Pack(pack, after) => self.take_pack(pack, after),
            Reply::Warning(trouble) if self.warnings.contains(&trouble) => {}
            Reply::Warning(trouble) => self.warnings.push(trouble),
            Reply::Refusal(trouble) => self.out.refuse(trouble.0),
        }
    }

    /// Reads the history again, in case another game has added to it.
    pub fn read_records(&mut self) {
        if self.unread.is_none() {
            self.unread = Some(Vec::new());
            self.out.chore(Chore::ReadRecords);
        }
    }

    pub fn apply_settings(&mut self) {
        self.theme = Theme::new(&self.settings, self.abilities);
        self.keymap = Keymap::new(&self.settings).0;
        if self.settings.picture {
            self.picture.get_or_insert_with(Picture::built_in);
        }
    }

    /// The picture on the tiles, if there is one and it can be shown.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|_| self.settings.picture && self.theme.has_pictures())
    }

    /// The game on show.
    pub fn tally(&self) -> &Tally {
        match self.screen {
            Kind::Slide => &self.slide.table.game.tally,
            Kind::Blur => &self.blur.table.game.tally,
        }
    }

    /// Text can be selected only while the terminal has the mouse.
    pub fn wants_mouse(&self) -> bool {
        self.settings.mouse && !matches!(self.page, Some(Page::Share(_)))
    }
}
