//! The ways to start a game, and what the player is told of each.

use anyhow::Context as _;

use super::{Context, Transition};
use crate::game::sharing::challenge;
use crate::game::{
    ClockStart, Course, Exercise, NewPuzzle, PackFile, PuzzleKind, Recipe, SavedGame, Source,
    Started, Task,
};
use crate::store::{FileStamp, Pack, PackDocument, PackLevel};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::style::Picture;

#[derive(Debug)]
pub(crate) enum Loaded {
    Puzzle(NewPuzzle),
    Picture(Picture),
    /// Games that were played elsewhere.
    Review(Vec<SavedGame>),
    /// A pack, and the index of the level to play. With none, its list is wanted.
    Pack(Pack, Option<usize>),
    /// A pack that has no file yet.
    NewPack(PackDocument, FileStamp),
}

impl Context {
    pub fn begin(&mut self, puzzle: NewPuzzle) -> Transition {
        let started = self.games.begin(puzzle, &self.records);
        self.announce(started)
    }

    /// The level on screen, if its pack is open.
    pub fn level(&self) -> Option<(&Pack, &PackLevel)> {
        let game = self.games.info();
        let pack = match &game.origin.source {
            Source::Pack { file: PackFile::Journey(kind), .. } => Pack::journey(*kind),
            Source::Pack { file, .. } => self.pack.as_ref().filter(|pack| pack.file == *file)?,
            _ => return None,
        };
        Some((pack, pack.level(game.board.fingerprint())?))
    }

    /// What the pack says of the level on screen, until the player has started on it.
    pub fn level_advice(&self) -> Option<String> {
        let game = self.games.info();
        let (pack, level) = self.level().filter(|_| !game.begun && !game.assisted)?;
        pack.advice(level)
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
    pub(super) fn load(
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

    /// Deals a past game's board again, with that game as the ghost.
    pub fn race(&mut self, game: SavedGame) -> Transition {
        let now = self.wall_clock();
        self.load(true, move |task| {
            let code = challenge::encode(&game).context("the moves of this game cannot be read")?;
            Ok(Loaded::Puzzle(challenge::accept(&code, now, task.solvers)?))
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

    /// A test that was finished with help comes again. After the last lesson comes the journey's
    /// list, over the game that the lessons interrupted.
    fn deal_exercise_after(&mut self, exercise: Exercise) -> Transition {
        let course = self.course();
        let is_failed = self.games.info().finished && !course.is_passed(exercise, &self.records);
        if let Some(next) = if is_failed { Some(exercise) } else { course.after(exercise) } {
            return self.begin(course.deal(next));
        }
        self.info("That was the last lesson. The journey comes next.");
        self.games.current_mut().leave_lessons();
        self.open_pack(PackFile::Journey(self.games.shown))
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

    /// A picture that has just been chosen gets a board on which no move has been made.
    pub fn start_picture_puzzle(&mut self) -> Transition {
        let kinds = PuzzleKind::ALL.iter().copied();
        let mut with_pictures = kinds.filter(|&kind| self.ui_of(kind).has_pictures());
        self.games.shown = with_pictures.next().unwrap_or(self.games.shown);
        let game = self.games.info();
        if game.begun || game.finished {
            return self.deal(Recipe::plain(self.games.shown, Some(game.board.size())), None);
        }
        Transition::ShowBoard
    }
}
