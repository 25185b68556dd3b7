//! The ways to start a game, and what the player is told of each.

use super::Context;
use crate::game::{
    AnyBoard, NewPuzzle, PackFile, PuzzleKind, Recipe, SavedGame, Source, Started, Task, blur,
    slide,
};
use crate::store::{Pack, expand_home};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::style::Picture;

#[derive(Debug)]
pub(crate) enum Loaded {
    Puzzle(NewPuzzle),
    Picture(Picture),
    /// A game that was played elsewhere.
    Review(SavedGame),
    /// A pack, and the index of the level to play. With none, its list is wanted.
    Pack(Pack, Option<usize>),
}

impl Context {
    pub fn begin(&mut self, puzzle: NewPuzzle) {
        let started = self.games.begin(puzzle, &self.records);
        self.announce(started);
    }

    /// What the pack says of the level on screen, until the player has started on it.
    pub fn level_advice(&self) -> Option<String> {
        let game = self.games.info();
        let pack = match &game.origin.source {
            _ if game.begun || game.assisted => return None,
            Source::Pack { file: PackFile::Journey(kind), .. } => Pack::journey(*kind),
            Source::Pack { file, .. } => self.pack.as_ref().filter(|pack| pack.file == *file)?,
            _ => return None,
        };
        pack.advice(game.board.fingerprint())
    }

    pub fn restart(&mut self) {
        let started = self.games.restart();
        self.announce(started);
    }

    /// Goes on with a reviewed game, from after `played` of its moves.
    pub fn take_over(&mut self, game: &SavedGame, played: usize) {
        let started = self.games.take_over(game, played);
        self.announce(started);
    }

    fn announce(&mut self, started: Started) {
        self.must_close_pages = true;
        self.loading = None;
        let keymap = &self.appearance.keymap;
        match started {
            Started::New { replaced_unfinished } => {
                self.presence.awaits_key = false;
                if replaced_unfinished {
                    let key = keymap.label(Command::Undo);
                    self.info(format!(
                        "Until you move, {key} brings back the game that was in progress."
                    ));
                }
            }
            Started::Resumed | Started::Rewound(0) => {}
            Started::Rewound(moves) => {
                let key = keymap.label(Command::Redo);
                self.info(format!("Went back {}; {key} redoes each.", counted(moves, "move")));
            }
            Started::NothingToPlay => self.info("Nothing is left to play from there."),
        }
    }

    fn load(
        &mut self,
        is_quick: bool,
        work: impl FnOnce(&Task<Loaded>) -> Result<Loaded, String> + Send + 'static,
    ) {
        self.loading =
            Some(if is_quick { self.jobs.start_quick(work) } else { self.jobs.start(work) });
    }

    /// Deals from a seed, which is a random one unless `source` has its own.
    pub fn deal(&mut self, recipe: Recipe, source: Option<Source>) {
        let source = source.unwrap_or_else(|| self.games.random_source());
        self.load(recipe.is_quick(), move |task| {
            NewPuzzle::deal(recipe, source, task.solver).map(Loaded::Puzzle)
        });
    }

    /// Another of the same kind: the next level, the next lesson, or a random board like this one.
    pub fn deal_next(&mut self) {
        let origin = self.games.info().origin.clone();
        match origin.source {
            Source::Pack { file, level, .. } => self.deal_level_after(file, level),
            Source::Lesson { number } if self.games.shown == PuzzleKind::Slide => {
                self.deal_slide_lesson(number)
            }
            Source::Lesson { .. } => self.deal_blur_lesson(),
            Source::Practice { number } => self.deal_blur_practice(number.saturating_sub(1)),
            _ => self.deal(origin.recipe, None),
        }
    }

    /// Starts the Slide lesson with this index, or after the last a random board.
    pub fn deal_slide_lesson(&mut self, index: usize) {
        match slide::lesson(index) {
            Some(lesson) => self.begin(lesson),
            None => {
                self.games.slide.coach.set_teaching(false, &mut self.games.slide.stack.current);
                self.deal(Recipe::first(PuzzleKind::Slide), None);
                let key = self.appearance.keymap.label(Command::Lesson);
                self.info(format!("That was the last lesson. Here is a board of your own; {key} brings the lesson back."));
            }
        }
    }

    /// Deals a position that needs the technique of the Blur lesson with this index.
    pub fn deal_blur_practice(&mut self, index: usize) {
        let seed = self.games.random_source().seed().unwrap_or_default();
        self.load(false, move |_| blur::lessons::deal_practice(index, seed).map(Loaded::Puzzle));
    }

    pub fn deal_blur_lesson(&mut self) {
        if let Some(lesson) = self.games.blur.next_lesson(&self.records) {
            return self.begin(lesson);
        }
        self.announce(Started::Resumed);
        if !self.games.blur.leave_lessons() {
            self.deal(Recipe::first(PuzzleKind::Blur), None);
        }
        self.info("That was the last lesson.");
    }

    /// Plays the level with this index, or with none shows the pack's list.
    pub fn open_pack(&mut self, file: PackFile, level: Option<usize>) {
        self.load_pack(file, move |_| level);
    }

    /// Plays the level after the one on screen, which has this number, or at the end shows the list.
    fn deal_level_after(&mut self, file: PackFile, number: usize) {
        let fingerprint = self.games.info().board.fingerprint();
        let next = move |pack: &Pack| {
            Some(pack.index_after(number, fingerprint)).filter(|&index| index < pack.levels.len())
        };
        let open = self.pack.as_ref().filter(|pack| pack.file == file);
        match open.and_then(|pack| next(pack).map(|index| pack.deal(index))) {
            Some(level) => self.begin(level),
            None => self.load_pack(file, next),
        }
    }

    fn load_pack(
        &mut self,
        file: PackFile,
        choose_level: impl FnOnce(&Pack) -> Option<usize> + Send + 'static,
    ) {
        self.load(matches!(file, PackFile::Journey(_)), move |_| {
            let pack = Pack::load(&file).map_err(|error| error.to_string())?;
            let level = choose_level(&pack);
            Ok(Loaded::Pack(pack, level))
        });
    }

    /// Puts a picture on the tiles. An empty path is the built-in one.
    pub fn open_picture(&mut self, path: String) {
        self.load(path.is_empty(), move |_| {
            let picture = if path.is_empty() {
                Ok(Picture::built_in())
            } else {
                Picture::open(&expand_home(&path))
            };
            picture.map(Loaded::Picture).map_err(|error| error.to_string())
        });
    }

    /// A picture that has just been chosen gets a board on which no move has been made.
    pub fn start_picture_puzzle(&mut self) {
        self.must_close_pages = true;
        let game = self.games.info();
        if game.begun || game.finished {
            self.deal(Recipe::plain(PuzzleKind::Slide, Some(game.board.size())), None);
        }
    }

    /// Opens a pasted board of either puzzle, or the review of a Slide board with its moves.
    pub fn open_pasted(&mut self, text: String) {
        let shown = self.games.shown;
        self.load(true, move |_| {
            let opened = match slide::read_game(&text) {
                Some(game) => game.map(Loaded::Review),
                None => AnyBoard::read_either(shown, &text)
                    .map(|board| Loaded::Puzzle(NewPuzzle::given(board, Source::Supplied))),
            };
            opened.map_err(|reason| format!("The paste cannot be opened: {reason}"))
        });
    }
}
