//! The one place that puts another game on screen, and that knows what is loading.

use super::App;
use crate::game::{
    Change, ClockStart, Course, Exercise, Leaving, NewPuzzle, PackFile, PuzzleKind, Recipe,
    SavedGame, Source, Started,
};
use crate::jobs::{
    Deal, DealPractice, Job, Loaded, OpenPack, OpenTyped, Progress, Race, ReadLink, ReadText,
};
use crate::store::{Pack, StoreRequest};
use crate::text::{counted, printable};
use crate::tui::keys::Command;
use crate::tui::pages::{LevelsPage, RulesPage};
use crate::tui::state::Start;
use crate::tui::style::Picture;

/// A puzzle that is being made, or a file that is being read. Whatever page is open stays so until
/// the result is there, so that a mistake can be put right.
pub(in crate::tui) struct Loading {
    pub job: Job<Loaded>,
    /// What becomes of the game on screen, if the result is another.
    leaving: Leaving,
}

impl Default for Loading {
    fn default() -> Self {
        Self { job: Job::NotAsked, leaving: Leaving::SetAside }
    }
}

impl App {
    pub(in crate::tui) fn start(&mut self, start: Start) {
        let (games, kind, now) =
            (&self.state.games, self.state.games.shown(), self.state.clock.wall);
        // A board that was asked for with `n` is still on its way.
        if matches!(start, Start::Next) && self.loading.job.is_running() {
            return;
        }
        let is_given_up = matches!(start, Start::Next);
        self.loading.leaving = if is_given_up { Leaving::GiveUp } else { Leaving::SetAside };
        match start {
            Start::Puzzle(puzzle) => self.begin(puzzle),
            Start::Deal { recipe, source } => self.deal(recipe, source),
            Start::Daily(date) => self.deal(Recipe::daily(kind, date), Some(Source::daily(date))),
            Start::Practice(lesson) => self.deal_practice(lesson),
            Start::Next => self.start_next(),
            Start::Restart => {
                if games.playback().is_some() {
                    match kind {
                        PuzzleKind::Slide => self.change_slide(Change::StopPlayback),
                        PuzzleKind::Blur => self.change_blur(Change::StopPlayback),
                    }
                }
                let started = self.state.games.restart();
                self.announce(started);
            }
            Start::Previous => {
                self.state.games.go_back();
                self.state.messages.info("Your previous game is back.");
            }
            Start::Resume(id) => {
                let started = self.state.games.resume(id);
                self.announce(started);
            }
            Start::TakeOver { game, played } => self.take_over(&game, played),
            Start::Race(game) => {
                let caveats = game
                    .replay()
                    .map(|summary| self.state.records.caveats(&summary.info))
                    .unwrap_or_default();
                self.loading.job = self.jobs.start_quick(Race { game, caveats, now });
            }
            Start::Try(board) => {
                self.begin(NewPuzzle::given(board, Source::Supplied));
                self.state
                    .messages
                    .info(format!("{} returns to the editor.", self.key(Command::Edit)));
            }
            Start::Pack(file) => self.open_pack(file, false),
            Start::Pasted(text) => {
                self.loading.job = self.jobs.start_quick(ReadText { text, likeliest: kind, now })
            }
            Start::Link(text) => {
                self.loading.job =
                    self.jobs.start_quick(ReadLink(ReadText { text, likeliest: kind, now }))
            }
            Start::Typed(text) => {
                self.loading.job =
                    self.jobs.start(OpenTyped(ReadText { text, likeliest: kind, now }))
            }
        }
    }

    pub(super) fn receive_loaded(&mut self, loaded: Progress<Loaded>) -> anyhow::Result<()> {
        match self.loading.job.finish(loaded)? {
            Loaded::Puzzle(puzzle) => self.begin(puzzle),
            Loaded::Picture(image) => {
                self.saved_picture.cancel();
                self.state.appearance.show_picture(Picture::new(image));
                self.start_picture_puzzle();
            }
            Loaded::Review(games) => self.review_imported(&games),
            Loaded::Pack { pack, plays_next } => self.show_pack(pack, plays_next),
            Loaded::History(history) => self.import_history(history),
            Loaded::NewPack(pack) => {
                let name = printable(pack.document.path());
                self.state.messages.info(format!(
                    "There is no {name} yet. Make a board and add it, and there will be."
                ));
                self.show_editor(Some(pack));
            }
        }
        Ok(())
    }

    /// Seeing another player's moves is help with that board, which may be today's daily.
    pub(super) fn review_imported(&mut self, games: &[SavedGame]) {
        for game in games.iter().filter_map(SavedGame::replay) {
            self.note_seen(game.info.id, game.info.board.fingerprint(), true);
        }
        if let Err(error) = self.review(games, true) {
            self.state.messages.error(error);
        }
    }

    fn begin(&mut self, puzzle: NewPuzzle) {
        let started = self.state.games.begin(puzzle, self.loading.leaving, &self.state.records);
        self.announce(started);
        self.show_rules_to_newcomer();
    }

    /// Whoever comes by a daily or a challenge may never have seen the game. Where the clock would
    /// start at once, the rules come first. Elsewhere they stand beside the board.
    fn show_rules_to_newcomer(&mut self) {
        let (games, game) = (&self.state.games, self.state.games.info());
        let is_invited =
            game.origin.source.is_daily() || matches!(game.origin.source, Source::Challenge { .. });
        let has_played = !self.state.records.is_new_to(games.shown())
            || games.in_progress().any(|other| other.begun && other.board.kind() == games.shown());
        if is_invited && game.is_timed() && game.clock.is_zero() && !has_played {
            self.push_page(Box::new(RulesPage), None);
        }
    }

    /// Shows the board, and tells the player what became of the game before.
    fn announce(&mut self, started: Started) {
        self.show_board();
        let game = self.state.games.info();
        match started {
            Started::New { left } => {
                self.state.presence.awaits_key =
                    game.origin.recipe.clock_start() == ClockStart::Uncovering && !game.begun;
                let notice = left.map(|leaving| match leaving {
                    Leaving::GiveUp => format!(
                        "Until you move, {} brings back the game that was in progress.",
                        self.key(Command::Undo)
                    ),
                    Leaving::SetAside => {
                        "Your other game is set aside. The menu leads back to it.".into()
                    }
                });
                if let Some(notice) = notice {
                    self.state.messages.info(notice);
                }
            }
            Started::Resumed => {}
            Started::Adopted => self.store(StoreRequest::Adopt(game.id)),
            Started::NothingToPlay => {
                self.state.messages.info("Nothing is left to play from there.")
            }
        }
    }

    fn show_board(&mut self) {
        self.loading.job.cancel();
        self.pages.clear();
        self.screen_scroll.line = 0;
    }

    fn deal(&mut self, recipe: Recipe, source: Option<Source>) {
        let source = source.unwrap_or_else(|| self.state.games.random_source());
        self.loading.job = self.jobs.start_as(recipe.is_quick(), Deal { recipe, source });
    }

    fn deal_practice(&mut self, lesson: usize) {
        let games = &mut self.state.games;
        let seed = games.random_source().seed().unwrap_or_default();
        self.loading.job = self.jobs.start(DealPractice { kind: games.shown(), lesson, seed });
    }

    fn start_next(&mut self) {
        let game = self.state.games.info();
        match (Course::of(game.board.kind()).exercise_of(game), &game.origin.source) {
            (Some(exercise), _) => self.start_exercise_after(exercise),
            (_, Source::Pack { file, .. }) => {
                match self.state.packs.of_game(game).and_then(|pack| pack.deal_after(game)) {
                    Some(level) => self.begin(level),
                    None => self.open_pack(file.clone(), true),
                }
            }
            (_, Source::Practice { number }) => self.deal_practice(number.saturating_sub(1)),
            _ => self.deal(game.origin.recipe.again(), None),
        }
    }

    /// A test that was finished with help comes again. After the last lesson comes the journey's
    /// list, over the game that the lessons interrupted.
    fn start_exercise_after(&mut self, exercise: Exercise) {
        let (games, kind) = (&self.state.games, self.state.games.shown());
        let course = Course::of(kind);
        let is_failed = games.info().finished && !course.is_passed(exercise, &self.state.records);
        if let Some(next) = if is_failed { Some(exercise) } else { course.after(exercise) } {
            return self.begin(course.deal(next));
        }
        let interrupted = games
            .set_aside()
            .find(|game| game.board.kind() == kind && !game.origin.source.is_lesson());
        if let Some(id) = interrupted.map(|game| game.id) {
            self.start(Start::Resume(id));
        }
        self.state.messages.info("That was the last lesson. The journey comes next.");
        self.open_pack(PackFile::Journey(kind), false);
    }

    /// If the reviewed game is the one in play, it goes back. Any other is copied up to that move.
    fn take_over(&mut self, game: &SavedGame, played: usize) {
        let (games, kind) = (&mut self.state.games, game.origin.recipe.kind());
        let is_in_play = games.info_of(kind).id == game.id && !games.info_of(kind).finished;
        let moves_back = match kind {
            PuzzleKind::Slide => games.slide.moves_back_to(played),
            PuzzleKind::Blur => games.blur.moves_back_to(played),
        };
        let Some(moves) = moves_back.filter(|_| is_in_play) else {
            let started = games.take_over(game, played);
            if started != Started::NothingToPlay && !game.origin.source.is_lesson() {
                let game = games.info();
                let (id, fingerprint) = (game.id, game.board.fingerprint());
                self.note_seen(id, fingerprint, true);
            }
            return self.announce(started);
        };
        games.show(kind);
        match kind {
            PuzzleKind::Slide => self.change_slide(Change::RewindTo(played)),
            PuzzleKind::Blur => self.change_blur(Change::RewindTo(played)),
        }
        self.show_board();
        if moves > 0 {
            let key = self.key(Command::Redo);
            self.state
                .messages
                .info(format!("Went back {}; {key} redoes each.", counted(moves, "move")));
        }
    }

    fn open_pack(&mut self, file: PackFile, plays_next: bool) {
        match file {
            PackFile::Journey(kind) => self.show_pack(Pack::journey(kind).clone(), plays_next),
            PackFile::Path(path) => {
                self.loading.job = self.jobs.start(OpenPack { path, plays_next })
            }
        }
    }

    /// With `plays_next`, plays the level after the one on screen if there is one. Otherwise it shows
    /// the list.
    pub(super) fn show_pack(&mut self, pack: Pack, plays_next: bool) {
        let level = pack.deal_after(self.state.games.info()).filter(|_| plays_next);
        self.state.packs.set_open(pack);
        if let Some(level) = level {
            return self.begin(level);
        }
        let page = LevelsPage::new(&self.state.page_view(), &mut self.jobs);
        self.push_page(Box::new(page), Some(Command::Menu));
    }

    /// A picture that has just been chosen gets a board on which no move has been made.
    pub(super) fn start_picture_puzzle(&mut self) {
        self.state.games.show(PuzzleKind::Slide);
        let game = self.state.games.info();
        if game.begun || game.finished {
            self.deal(Recipe::plain(PuzzleKind::Slide, Some(game.board.size())), None);
        } else {
            self.show_board();
        }
    }

    pub(super) fn key(&self, command: Command) -> String {
        self.state.appearance.key(command)
    }
}
