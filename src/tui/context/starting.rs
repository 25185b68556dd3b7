//! The ways to start a game, and what the player is told of each.

use anyhow::Context as _;

use super::{Context, Transition};
use crate::game::{
    AnyBoard, ClockStart, Course, Exercise, NewPuzzle, PackFile, PuzzleKind, Recipe, SavedGame,
    Source, Started, Task,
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
    pub fn begin(&mut self, puzzle: NewPuzzle) -> Transition {
        let started = self.games.begin(puzzle, &self.records);
        self.announce(started)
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

    pub fn restart(&mut self) -> Transition {
        let started = self.games.restart();
        self.announce(started)
    }

    /// Goes on with a reviewed game, from after `played` of its moves.
    pub fn take_over(&mut self, game: &SavedGame, played: usize) -> Transition {
        let started = self.games.take_over(game, played);
        self.announce(started)
    }

    fn announce(&mut self, started: Started) -> Transition {
        self.loading.cancel();
        self.editing.stop_judging();
        match started {
            Started::New { replaced_unfinished } => {
                let game = self.games.info();
                self.presence.awaits_key =
                    game.origin.recipe.clock_start() == ClockStart::Uncovering && !game.begun;
                if replaced_unfinished {
                    let key = self.key(Command::Undo);
                    self.info(format!(
                        "Until you move, {key} brings back the game that was in progress."
                    ));
                }
            }
            Started::Resumed | Started::Rewound(0) => {}
            Started::Rewound(moves) => {
                let key = self.key(Command::Redo);
                self.info(format!("Went back {}; {key} redoes each.", counted(moves, "move")));
            }
            Started::NothingToPlay => self.info("Nothing is left to play from there."),
        }
        Transition::ShowBoard
    }

    /// Whatever is open stays so until the result is there, so that a mistake can be put right.
    fn load(
        &mut self,
        is_quick: bool,
        work: impl FnOnce(&Task<Loaded>) -> anyhow::Result<Loaded> + Send + 'static,
    ) -> Transition {
        self.loading = self.jobs.start_as(is_quick, work);
        Transition::Stay
    }

    /// Deals from a seed, which is a random one unless `source` has its own.
    pub fn deal(&mut self, recipe: Recipe, source: Option<Source>) -> Transition {
        let source = source.unwrap_or_else(|| self.games.random_source());
        self.load(recipe.is_quick(), move |task| {
            let puzzle = NewPuzzle::deal(recipe, source, task.solvers);
            Ok(Loaded::Puzzle(puzzle.map_err(anyhow::Error::from_boxed)?))
        })
    }

    pub fn deal_daily(&mut self, date: jiff::civil::Date) -> Transition {
        self.deal(Recipe::daily(self.games.shown, date), Some(Source::daily(date)))
    }

    /// Another of the same kind: the next level, the next lesson, or a random board like this one.
    pub fn deal_next(&mut self) -> Transition {
        let game = self.games.info();
        match (self.course().exercise_of(game), game.origin.source.clone()) {
            (Some(exercise), _) => self.deal_exercise_after(exercise),
            (_, Source::Pack { file, level, .. }) => self.deal_level_after(file, level),
            (_, Source::Practice { number }) => self.deal_practice(number.saturating_sub(1)),
            _ => self.deal(game.origin.recipe.again(), None),
        }
    }

    /// The lessons of the puzzle on screen.
    pub fn course(&self) -> &'static Course {
        Course::of(self.games.shown)
    }

    /// After the last lesson comes the game that the lessons interrupted, or else a new one.
    fn deal_exercise_after(&mut self, exercise: Exercise) -> Transition {
        if let Some(next) = self.course().after(exercise) {
            return self.begin(self.course().deal(next));
        }
        self.info("That was the last lesson.");
        if self.games.current_mut().leave_lessons() {
            return self.announce(Started::Resumed);
        }
        self.deal(Recipe::first(self.games.shown), None)
    }

    /// Deals a new board for the idea of the lesson with this index.
    pub fn deal_practice(&mut self, lesson: usize) -> Transition {
        let (course, seed) = (self.course(), self.games.random_source().seed().unwrap_or_default());
        self.load(false, move |_| Ok(Loaded::Puzzle(course.deal_practice(lesson, seed)?)))
    }

    /// Shows a pack's list of levels.
    pub fn open_pack(&mut self, file: PackFile) -> Transition {
        self.load_pack(file, |_| None)
    }

    /// Plays the level after the one on screen, which has this number, or at the end shows the list.
    fn deal_level_after(&mut self, file: PackFile, number: usize) -> Transition {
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
    ) -> Transition {
        self.load(matches!(file, PackFile::Journey(_)), move |_| {
            let pack = Pack::load(&file)?;
            let level = choose_level(&pack);
            Ok(Loaded::Pack(pack, level))
        })
    }

    /// Puts a picture on the tiles. An empty path is the built-in one.
    pub fn open_picture(&mut self, path: String) -> Transition {
        self.load(path.is_empty(), move |_| Ok(Loaded::Picture(read_picture(&path)?)))
    }

    /// A picture that has just been chosen gets a board on which no move has been made.
    pub fn start_picture_puzzle(&mut self) -> Transition {
        let game = self.games.info();
        if game.begun || game.finished {
            return self.deal(Recipe::plain(self.games.shown, Some(game.board.size())), None);
        }
        Transition::ShowBoard
    }

    /// Opens a pasted board of any puzzle, or the review of a board with its moves.
    pub fn open_pasted(&mut self, text: String) -> Transition {
        let (shown, ui) = (self.games.shown, self.ui);
        self.load(true, move |_| {
            let open = || match PuzzleKind::ALL.iter().find_map(|&kind| ui(kind).read_game(&text)) {
                Some(game) => game.map(Loaded::Review),
                None => {
                    let board = AnyBoard::read_any(shown, &text)?;
                    board.check_playable()?;
                    Ok(Loaded::Puzzle(NewPuzzle::given(board, Source::Supplied)))
                }
            };
            open().context("the paste cannot be opened")
        })
    }
}

/// An empty path is the built-in picture.
pub(crate) fn read_picture(path: &str) -> anyhow::Result<Picture> {
    Ok(if path.is_empty() { Picture::built_in() } else { Picture::open(&expand_home(path))? })
}
