//! How the game starts: from the save, and then from what the command line asks.

use jiff::tz::TimeZone;

use super::App;
use crate::game::{Games, NewPuzzle, PuzzleKind, Solvers};
use crate::store::{FileStamp, Pack, PackDocument, StoreResponse, Stored};
use crate::tui::context::{
    Appearance, Context, Editing, Handled, PuzzleUi, Transition, read_picture,
};
use crate::tui::keys::Command;
use crate::tui::pages::PackPage;
use crate::tui::style::{Picture, TerminalCaps};
use crate::tui::{blur, slide};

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
    pub fn needs_records(&self) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.origin.source.is_daily(),
            Self::Pack(_) => true,
            Self::Resume | Self::Screen(_) | Self::Editor(_) => false,
        }
    }
}

pub(in crate::tui) struct Setup<'a> {
    pub stored: Stored,
    pub terminal: TerminalCaps,
    pub picture: Option<Picture>,
    /// They deal a new player's first boards.
    pub solvers: &'a Solvers,
    pub zone: TimeZone,
    pub seed: u64,
}

fn ui_of(kind: PuzzleKind) -> &'static dyn PuzzleUi {
    match kind {
        PuzzleKind::Slide => &slide::SlideUi,
        PuzzleKind::Blur => &blur::BlurUi,
    }
}

impl App {
    pub fn new(Setup { stored, terminal, picture, solvers, zone, seed }: Setup) -> Self {
        let Stored { save, settings, warnings, waiting_saves } = stored;
        let (appearance, mistakes) = Appearance::new(settings, terminal, picture);
        let games = Games::load(&save.games, save.screen, seed, solvers);
        let editing = Editing::new(save.drafts, save.edited_pack);
        let mut context = Context::new(games, editing, appearance, zone, ui_of);
        context.recent_packs = save.recent_packs;
        context.presence.awaits_key = !save.games.is_empty();
        context.messages.warnings = [warnings, mistakes].concat();
        if !waiting_saves.is_empty() {
            let numbers: Vec<String> = waiting_saves.iter().map(u32::to_string).collect();
            context.info(format!(
                "A game from another window is unfinished. To go on with it: slideblur --save {}",
                numbers.join(" or ")
            ));
        }
        let mut app = Self::with(context);
        if let (Some(path), None) = (save.picture, &app.context.appearance.picture_path) {
            app.context.appearance.picture_path = Some(path.clone());
            app.saved_picture = app.context.jobs.start(move |_| read_picture(&path));
        }
        app
    }

    /// `records` is the history, if [`Opening::needs_records`].
    pub fn open(&mut self, opening: Opening, records: Option<StoreResponse>) {
        if let Some(response) = records {
            self.handle_stored(response);
        }
        let handled = self.start_on(opening);
        self.apply(handled);
        // The game that the command line replaced was never on screen.
        self.context.games.current_mut().forget_unplayed();
        self.context.read_records();
        self.follow_game();
    }

    fn start_on(&mut self, opening: Opening) -> Handled {
        let context = &mut self.context;
        let has_given_picture =
            context.appearance.picture_path.is_some() && !self.saved_picture.is_asked();
        // The save's picture belongs to the save's game.
        if matches!(opening, Opening::Puzzle(_) | Opening::Pack(_)) && !has_given_picture {
            self.saved_picture.cancel();
            context.appearance.picture_path = None;
        }
        Ok(match opening {
            Opening::Resume => Transition::Stay,
            Opening::Screen(kind) => {
                context.games.shown = kind;
                if has_given_picture { context.start_picture_puzzle() } else { Transition::Stay }
            }
            Opening::Puzzle(puzzle) => context.begin(puzzle),
            Opening::Pack(pack) => {
                let level = pack.level_to_play(&context.games, &context.records);
                let _ = context.begin(pack.deal(level.unwrap_or(0)));
                self.show_pack(pack, level)
            }
            Opening::Editor(pack) => self.show_editor(pack),
        })
    }

    /// A pack that has levels opens on their list.
    pub(super) fn show_editor(&mut self, pack: Option<(PackDocument, FileStamp)>) -> Transition {
        let has_levels = pack.as_ref().is_some_and(|(document, _)| document.len() > 0);
        if let Some((document, stamp)) = pack {
            self.context.set_edited_pack(document, stamp);
        }
        self.pages.clear();
        self.open_page(Command::Edit);
        if has_levels { Transition::push(PackPage::default()) } else { Transition::Stay }
    }
}
