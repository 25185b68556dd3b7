//! Starting games: at launch, by key, from a pack or from a paste.

use super::App;
use crate::blur;
use crate::game::{
    AnyBoard, Deal, Kind, PackFile, Puzzle, Recipe, Session, Source, Table, Tally, Task,
};
use crate::rng::Rng;
use crate::slide::Solver;
use crate::store::{Pack, Save};
use crate::text::counted;
use crate::tui::clerk::{Chore, Reply};
use crate::tui::keys::Command;
use crate::tui::pages::{self, Page};
use crate::tui::screens::{BlurScreen, SlideScreen};

/// What the command line asks the game to open on.
pub(crate) enum Opening {
    Resume,
    Screen(Kind),
    Deal(Deal),
    Pack(Pack),
}

impl Opening {
    /// Whether what has been played before decides how it opens.
    pub(in crate::tui) fn needs_records(&self) -> bool {
        match self {
            Self::Deal(deal) => matches!(deal.origin.source, Source::Daily { .. }),
            other => matches!(other, Self::Pack(_)),
        }
    }
}

/// The saved games of one puzzle, or a new player's first.
pub(super) fn resumed<P: Puzzle>(save: &Save, rng: &mut Rng, solver: &Solver) -> Table<P> {
    Table::load(&save.games).unwrap_or_else(|| {
        let deal = Recipe::first(P::KIND).deal(Source::random(rng.next_u64()), solver);
        let game = deal.ok().and_then(|deal| Session::new(new_id(rng), deal));
        Table::new(game.expect("the first recipe can always be dealt"))
    })
}

/// Small enough for any program to read from JSON exactly.
fn new_id(rng: &mut Rng) -> u64 {
    rng.next_u64() >> 11
}

impl App {
    /// `early` is what was read before the first frame.
    pub fn open(&mut self, opening: Opening, early: Vec<Reply>) {
        early.into_iter().for_each(|reply| self.stored(reply));
        match opening {
            Opening::Resume => {}
            Opening::Screen(kind) => self.screen = kind,
            Opening::Deal(deal) => self.begin(deal),
            Opening::Pack(pack) => {
                let level = pack.unfinished(0, &self.records);
                self.begin(pack.deal(level.unwrap_or(0)));
                self.pack = Some(pack);
                self.page = level.is_none().then_some(Page::Levels(0));
            }
        }
        self.read_records();
        self.settle();
    }

    pub fn new_id(&mut self) -> u64 {
        new_id(&mut self.rng)
    }

    /// Deals from a seed, which is a random one unless `source` has its own.
    pub fn deal(&mut self, recipe: Recipe, source: Option<Source>) {
        let source = source.unwrap_or_else(|| Source::random(self.rng.next_u64()));
        self.dealing = None;
        if !recipe.is_instant() {
            self.dealing = Some(self.out.start(Task::Deal(recipe, source)));
            return;
        }
        match recipe.deal(source, &self.solver) {
            Ok(deal) => self.begin(deal),
            Err(reason) => self.out.refuse(reason),
        }
    }

    /// Puts a board on show. A daily puzzle or a level that is under way just goes on.
    pub fn begin(&mut self, mut deal: Deal) {
        (self.screen, self.page, self.dealing, self.scroll) = (deal.board.kind(), None, None, 0);
        let is_daily = matches!(deal.origin.source, Source::Daily { .. });
        let comes_again = is_daily || matches!(deal.origin.source, Source::Pack { .. });
        let is_same = |tally: &Tally| {
            (&tally.board, &tally.origin.source) == (&deal.board, &deal.origin.source)
        };
        if comes_again && on_table!(self, self.screen, |table| table.resume(is_same)) {
            return;
        }
        deal.origin.retry |= is_daily && self.records.stars(deal.board.fingerprint()).is_some();
        let id = self.new_id();
        let shelved = on_table!(self, self.screen, |table| Session::new(id, deal)
            .is_some_and(|game| table.replace(game)));
        self.started(shelved);
    }

    pub(super) fn restart(&mut self) {
        if self.tally().begun {
            let id = self.new_id();
            let shelved = on_table!(self, self.screen, |table| table.replace(table.game.again(id)));
            self.started(shelved);
        } else {
            on_table!(self, self.screen, |table| table.game.playback = None);
        }
    }

    /// Goes on with a game that was looked back on, from after `played` of its moves.
    pub fn take_over<P: Puzzle>(
        &mut self,
        game: Session<P>,
        played: usize,
        table: fn(&mut Self) -> &mut Table<P>,
    ) {
        let id = self.new_id();
        self.screen = P::KIND;
        let table = table(self);
        if table.game.tally.id == game.tally.id && !table.game.tally.finished {
            table.game.playback = None;
            let back = table.game.line().len().saturating_sub(played);
            (0..back).for_each(|_| _ = table.game.undo());
            if back > 0 {
                self.out.say(format!(
                    "Went back {}; {} redoes each.",
                    counted(back, "move"),
                    self.keymap.label(Command::Redo)
                ));
            }
        } else if played > 0 && played == game.line().len() && game.position().is_solved() {
            self.out.say("Nothing is left to play from there.");
        } else {
            let shelved = table.replace(game.branch(id, played));
            self.started(shelved);
        }
    }

    fn started(&mut self, shelved: bool) {
        self.awaits_key = false;
        if shelved {
            self.out.say(format!(
                "Until you move, {} brings back the game that was in progress.",
                self.keymap.label(Command::Undo)
            ));
        }
    }

    /// Another of the same kind: the next level, the next lesson, or a random board like this one.
    pub(super) fn deal_next(&mut self) {
        let origin = self.tally().origin.clone();
        match origin.source {
            Source::Pack { file, level, .. } => self.open_pack(file, Some(level)),
            Source::Lesson { .. } => self.deal_lesson(),
            _ => self.deal(origin.recipe, None),
        }
    }

    /// The lesson after this one, or else the first not yet finished. After the last, the game that
    /// was in progress, or an easy board.
    pub fn deal_lesson(&mut self) {
        let boards: Vec<AnyBoard> =
            blur::lessons().into_iter().map(|lesson| AnyBoard::Blur(lesson.board)).collect();
        let is_new = |board: &AnyBoard| self.records.stars(board.fingerprint()).unwrap_or(0) == 0;
        let next = match self.blur.table.game.tally.origin.source {
            Source::Lesson { number } => number,
            _ => boards.iter().position(is_new).unwrap_or(0),
        };
        match boards.into_iter().nth(next) {
            Some(board) => self.begin(Deal::given(board, Source::Lesson { number: next + 1 })),
            None => {
                let is_real = |tally: &Tally| {
                    tally.is_in_progress() && !matches!(tally.origin.source, Source::Lesson { .. })
                };
                if !self.blur.table.resume(is_real) {
                    self.deal(Recipe::first(Kind::Blur), None);
                }
                self.page = None;
                self.out.say("That was the last lesson.");
            }
        }
    }

    /// Goes on after this many levels of a pack, or with none shows its list.
    pub fn open_pack(&mut self, file: PackFile, after: Option<usize>) {
        match self.pack.take_if(|pack| pack.file == file && after.is_some()) {
            Some(pack) => self.take_pack(pack, after),
            None => self.out.chore(Chore::ReadPack(file, after)),
        }
    }

    pub(super) fn take_pack(&mut self, pack: Pack, after: Option<usize>) {
        match after.filter(|&next| next < pack.levels.len()) {
            Some(next) => self.begin(pack.deal(next)),
            None => self.page = Some(Page::Levels(pack.unfinished(0, &self.records).unwrap_or(0))),
        }
        self.pack = Some(pack);
    }

    /// Opens a pasted board of either puzzle. If it is neither, the screen's own puzzle says why.
    pub(super) fn paste(&mut self, text: &str) {
        if pages::take_text(self, text) {
            return;
        }
        let read = |kind| AnyBoard::read(kind, text).map_err(|error| error.to_string());
        let board =
            read(self.screen).or_else(|reason| read(self.screen.other()).map_err(|_| reason));
        match board.and_then(|board| board.check_playable().map(|()| board)) {
            Ok(board) => self.begin(Deal::given(board, Source::Supplied)),
            Err(reason) => self.out.refuse(format!("The paste cannot be opened: {reason}")),
        }
    }
}
