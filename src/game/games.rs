//! The games of both puzzles: starting them, and seeing that they have ended.

use super::blur::BlurGame;
use super::slide::{self, Pars, SlideGame};
use super::stack::AnyStack;
use super::{
    GameInfo, Job, JobQueue, NewPuzzle, Puzzle, PuzzleKind, Recipe, Records, SavedGame, Session,
    SessionStack, Source, Started,
};
use crate::rng::Rng;
use crate::slide::Solver;

/// A game that was won or given up.
#[derive(Debug)]
pub(crate) struct EndedGame {
    pub info: GameInfo,
    pub saved: SavedGame,
    /// The search for par, if the game was won before that was known.
    par_search: Option<Job<Pars>>,
}

#[derive(Debug)]
pub(crate) struct Games {
    /// The puzzle on screen.
    pub shown: PuzzleKind,
    pub slide: SlideGame,
    pub blur: BlurGame,
    ended: Vec<EndedGame>,
    rng: Rng,
}

impl Games {
    /// The saved games, or a new player's first ones.
    pub fn load(saved: &[SavedGame], shown: PuzzleKind, seed: u64, solver: &Solver) -> Self {
        let mut rng = Rng::new(seed);
        let slide = SlideGame::new(load_or_deal(saved, &mut rng, solver));
        let blur = BlurGame::new(load_or_deal(saved, &mut rng, solver));
        Self { shown, slide, blur, ended: Vec::new(), rng }
    }

    pub fn stack(&self, kind: PuzzleKind) -> &dyn AnyStack {
        match kind {
            PuzzleKind::Slide => &self.slide.stack,
            PuzzleKind::Blur => &self.blur.stack,
        }
    }

    fn stack_mut(&mut self, kind: PuzzleKind) -> &mut dyn AnyStack {
        match kind {
            PuzzleKind::Slide => &mut self.slide.stack,
            PuzzleKind::Blur => &mut self.blur.stack,
        }
    }

    /// The games of the puzzle on screen.
    pub fn current(&self) -> &dyn AnyStack {
        self.stack(self.shown)
    }

    pub fn current_mut(&mut self) -> &mut dyn AnyStack {
        self.stack_mut(self.shown)
    }

    /// The game on screen.
    pub fn info(&self) -> &GameInfo {
        self.current().info()
    }

    /// Differs for each board that comes on screen, even within a run.
    pub fn board_id(&self) -> (u64, usize) {
        (self.info().id, self.slide.session().position().index())
    }

    pub fn random_source(&mut self) -> Source {
        Source::random(self.rng.next_u64())
    }

    /// Puts a puzzle on screen. A daily puzzle that is in the records is a retry.
    pub fn begin(&mut self, mut puzzle: NewPuzzle, records: &Records) -> Started {
        let is_daily = matches!(puzzle.origin.source, Source::Daily { .. });
        puzzle.origin.retry |= is_daily && records.stars(puzzle.board.fingerprint()).is_some();
        self.shown = puzzle.board.kind();
        let id = new_id(&mut self.rng);
        self.current_mut().begin(id, puzzle)
    }

    pub fn restart(&mut self) -> Started {
        let id = new_id(&mut self.rng);
        self.current_mut().restart(id)
    }

    /// Goes on with a reviewed game, from after `played` of its moves.
    pub fn take_over(&mut self, game: &SavedGame, played: usize) -> Started {
        self.shown = game.origin.recipe.puzzle;
        let id = new_id(&mut self.rng);
        self.current_mut().take_over(id, game, played)
    }

    /// The games that have ended and are ready for the records. Stars and records go by par, so a
    /// won game waits for a last search.
    pub fn take_ended(&mut self, jobs: &mut JobQueue) -> Vec<EndedGame> {
        for kind in PuzzleKind::ALL {
            for (info, saved) in self.stack_mut(kind).take_ended() {
                let par_search = slide::start_final_search(&info, jobs);
                self.ended.push(EndedGame { info, saved, par_search });
            }
        }
        for game in &mut self.ended {
            if let Some(Ok(pars)) = Job::take_outcome(&mut game.par_search) {
                pars.apply_to(&mut game.info);
            }
        }
        let ready = self.ended.iter().take_while(|game| game.par_search.is_none()).count();
        let mut games: Vec<EndedGame> = self.ended.drain(..ready).collect();
        for game in &mut games {
            self.slide.finish_par(&mut game.info);
        }
        games
    }

    /// The fingerprints of the levels, from any pack, that have been begun and not finished.
    pub fn levels_in_progress(&self) -> Vec<u64> {
        let games = PuzzleKind::ALL.into_iter().flat_map(|kind| self.stack(kind).in_progress());
        let levels = games.filter(|game| matches!(game.origin.source, Source::Pack { .. }));
        levels.map(|game| game.board.fingerprint()).collect()
    }

    /// Whether a game has ended that [`Self::take_ended`] has yet to give.
    pub fn is_ending_a_game(&self) -> bool {
        !self.ended.is_empty()
    }

    pub fn save(&self) -> Vec<SavedGame> {
        PuzzleKind::ALL.into_iter().flat_map(|kind| self.stack(kind).save()).collect()
    }
}

fn load_or_deal<P: Puzzle>(saved: &[SavedGame], rng: &mut Rng, solver: &Solver) -> SessionStack<P> {
    SessionStack::load(saved).unwrap_or_else(|| {
        let source = Source::random(rng.next_u64());
        let puzzle = NewPuzzle::deal(Recipe::first(P::KIND), source, solver);
        let game = puzzle.ok().and_then(|puzzle| Session::new(new_id(rng), puzzle));
        SessionStack::new(game.expect("the first recipe can always be dealt"))
    })
}

/// An id of 53 bits, which any program can read from JSON exactly.
fn new_id(rng: &mut Rng) -> u64 {
    rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS)
}
