//! How the game starts: from the save, and then from what the host was asked to open.

use jiff::tz::TimeZone;

use super::{App, Autosave, Loading, PageStack, State};
use crate::game::{Games, NewPuzzle, PuzzleKind, Records, SavedGame, Solvers};
use crate::jobs::{EditedPack, Job, Jobs, OpenPicture};
use crate::store::{Pack, StoreResponse, Stored};
use crate::tui::blur::BlurScreen;
use crate::tui::host::Host;
use crate::tui::slide::SlideScreen;
use crate::tui::state::{
    Appearance, Clock, Editing, Messages, Packs, Presence, RecordsCache, Start,
};
use crate::tui::style::{Picture, TerminalCaps};
use crate::tui::widgets::{HitMap, Scroll};

/// What the command line asks the game to open on.
pub(crate) enum Opening {
    Resume,
    Screen(PuzzleKind),
    /// A board for the picture that was given.
    Picture,
    Puzzle(NewPuzzle),
    /// Games that were played elsewhere.
    Review(Vec<SavedGame>),
    Pack(Pack),
    Editor(Option<EditedPack>),
}

impl Opening {
    /// The save's picture belongs to the save's game, so it is left out if another opens.
    pub fn keeps_saved_picture(&self) -> bool {
        !matches!(self, Self::Puzzle(_) | Self::Pack(_))
    }

    /// Whether what has been played before decides how it opens.
    pub fn needs_records(&self) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.may_be_known(),
            Self::Pack(_) => true,
            Self::Resume | Self::Screen(_) | Self::Picture | Self::Review(_) | Self::Editor(_) => {
                false
            }
        }
    }
}

pub(crate) struct Setup<'a> {
    pub host: Host,
    pub stored: Stored,
    pub terminal: TerminalCaps,
    pub picture: Option<Picture>,
    /// They deal a new player's first boards.
    pub solvers: &'a Solvers,
    pub zone: TimeZone,
    pub seed: u64,
}

impl App {
    pub fn new(Setup { host, stored, terminal, picture, solvers, zone, seed }: Setup) -> Self {
        let Stored { save, settings, warnings, left_games, saves_with_drafts } = stored;
        let (mut appearance, mistakes) = Appearance::new(settings, terminal, picture);
        let mut games = Games::load(&save.games, &save.replaced, save.screen, seed, solvers);
        let mut messages =
            Messages { warnings: [warnings, mistakes].concat(), ..Messages::default() };
        if let Some(number) = saves_with_drafts.first() {
            messages.info(format!("Another window left a board in its editor. To go on with it: slideblur --save {number}"));
        } else if !left_games.is_empty() {
            messages.info("A game from another window is unfinished. The menu leads back to it.");
        }
        games.set_left_elsewhere(left_games, &Records::default());

        let (mut jobs, mut saved_picture) = (Jobs::default(), Job::NotAsked);
        match save.picture.filter(|_| appearance.picture_path.is_none()) {
            Some(path) if path.is_empty() => appearance.show_picture(Picture::built_in()),
            Some(path) => {
                appearance.picture_path = Some(path.clone());
                saved_picture = jobs.start(OpenPicture(path));
            }
            None => {}
        }
        let mut presence = Presence::default();
        presence.awaits_key = !save.games.is_empty();
        let state = State {
            games,
            ghost: None,
            records: RecordsCache::default(),
            packs: Packs { open: None, recent: save.recent_packs },
            editing: Editing::new(save.drafts, save.edited_pack),
            appearance,
            messages,
            presence,
            clock: Clock::new(zone),
            host,
        };
        Self {
            state,
            slide_screen: SlideScreen::default(),
            blur_screen: BlurScreen::default(),
            screen_scroll: Scroll::default(),
            pages: PageStack::default(),
            autosave: Autosave::default(),
            loading: Loading::default(),
            finishing: None,
            editor_job: None,
            saved_picture,
            unconfirmed_assist: None,
            hits: HitMap::default(),
            buttons: Vec::new(),
            drawn_board: (0, 0),
            hovered: None,
            jobs,
            effects: Vec::new(),
        }
    }

    /// `records` is the history, if [`Opening::needs_records`].
    pub fn open(&mut self, opening: Opening, records: Option<StoreResponse>) {
        if let Some(response) = records {
            self.handle_stored(response);
        }
        self.start_on(opening);
        // The game that the command line replaced was never on screen.
        self.state.games.keep_only_in_progress();
        self.read_records();
        self.refresh();
    }

    fn start_on(&mut self, opening: Opening) {
        let state = &mut self.state;
        match opening {
            Opening::Resume => {}
            Opening::Screen(kind) => state.games.show(kind),
            Opening::Picture => self.start_picture_puzzle(),
            Opening::Puzzle(puzzle) => self.start(Start::Puzzle(puzzle)),
            Opening::Review(games) => self.review_imported(&games),
            Opening::Pack(pack) => {
                let level = pack.level_to_play(&state.games, &state.records);
                self.start(Start::Puzzle(pack.deal(level.unwrap_or(0))));
                if level.is_some() {
                    self.state.packs.set_open(pack);
                } else {
                    self.show_pack(pack, false);
                }
            }
            Opening::Editor(pack) => self.show_editor(pack),
        }
    }
}
