//! The games of every puzzle: starting them, and seeing that they have ended.

use std::any::Any;

use jiff::Timestamp;
use jiff::civil::Date;

use super::stack::{AnyStack, EndedGame};
use super::{
    Game, GameInfo, GameStack, Job, JobNews, JobQueue, Marks, NewPuzzle, Puzzle, PuzzleKind,
    Recipe, Records, SavedGame, Solvers, Source, Started, with_puzzle,
};
use crate::rng::Rng;

#[derive(Debug)]
pub(crate) struct Games {
    /// The puzzle on screen.
    pub shown: PuzzleKind,
    /// In the order of [`PuzzleKind::ALL`].
    stacks: Vec<Box<dyn AnyStack>>,
    /// Stars and records go by par, so a won game waits here for a last search.
    ended: Vec<(EndedGame, Job<Marks>)>,
    rng: Rng,
}

impl Games {
    /// The saved games, or a new player's first ones.
    pub fn load(saved: &[SavedGame], shown: PuzzleKind, seed: u64, solvers: &Solvers) -> Self {
        let mut rng = Rng::new(seed);
        let stacks = PuzzleKind::ALL
            .iter()
            .map(|&kind| with_puzzle!(kind, P => load_or_deal::<P>(kind, saved, &mut rng, solvers)))
            .collect();
        Self { shown, stacks, ended: Vec::new(), rng }
    }

    /// The current game of a puzzle.
    pub fn of<P: Puzzle>(&self) -> &Game<P> {
        let mut stacks = self.stacks.iter().map(|stack| &**stack as &dyn Any);
        let stack = stacks.find_map(<dyn Any>::downcast_ref::<GameStack<P>>);
        &stack.expect("every puzzle has a game").current
    }

    pub fn of_mut<P: Puzzle>(&mut self) -> &mut Game<P> {
        let mut stacks = self.stacks.iter_mut().map(|stack| &mut **stack as &mut dyn Any);
        let stack = stacks.find_map(<dyn Any>::downcast_mut::<GameStack<P>>);
        &mut stack.expect("every puzzle has a game").current
    }

    pub fn stacks(&self) -> impl Iterator<Item = &dyn AnyStack> {
        self.stacks.iter().map(|stack| &**stack)
    }

    /// The games of the puzzle on screen.
    pub fn current(&self) -> &dyn AnyStack {
        &*self.stacks[self.shown as usize]
    }

    pub fn current_mut(&mut self) -> &mut dyn AnyStack {
        &mut *self.stacks[self.shown as usize]
    }

    /// The game on screen.
    pub fn info(&self) -> &GameInfo {
        self.current().info()
    }

    /// Differs for each board that comes on screen, even within a run.
    pub fn board_id(&self) -> (u64, usize) {
        (self.info().id, self.current().board_index())
    }

    pub fn random_source(&mut self) -> Source {
        Source::random(self.rng.next_u64())
    }

    /// Puts a puzzle on screen. A daily puzzle that another game has had is a retry.
    pub fn begin(&mut self, mut puzzle: NewPuzzle, records: &Records) -> Started {
        puzzle.origin.retry |=
            puzzle.origin.source.is_daily() && records.knows(puzzle.board.fingerprint());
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
        self.shown = game.origin.recipe.kind();
        let id = new_id(&mut self.rng);
        self.current_mut().take_over(id, game, played)
    }

    /// Notes when the game on screen was dealt, and on which day its first move will fall.
    pub fn note_date(&mut self, now: Timestamp, today: Date) {
        let game = self.current_mut().info_mut();
        game.origin.dealt.get_or_insert(now);
        if let (false, Source::Daily { date, late, .. }) = (game.begun, &mut game.origin.source) {
            *late = *date < today;
        }
    }

    /// The games that have ended and are ready for the records.
    pub fn take_ended(&mut self, jobs: &mut JobQueue) -> Vec<EndedGame> {
        for stack in &mut self.stacks {
            self.ended.extend(stack.take_ended(jobs));
        }
        let ready = self.ended.iter().take_while(|(_, search)| !search.is_running()).count();
        self.ended.drain(..ready).map(|(game, _)| game).collect()
    }

    /// Takes the result of a won game's last search. If that failed, the marks stay as they were.
    pub fn receive(&mut self, news: &mut JobNews) {
        for (EndedGame { info, .. }, search) in &mut self.ended {
            let Ok(Some(marks)) = search.take(news) else { continue };
            info.marks = marks;
            let current = self.stacks[info.board.kind() as usize].info_mut();
            if current.id == info.id {
                current.marks = marks;
            }
        }
    }

    /// Whether a game has ended that [`Self::take_ended`] has yet to give.
    pub fn is_ending_a_game(&self) -> bool {
        !self.ended.is_empty()
    }

    /// The fingerprints of the levels, from any pack, that have been begun and not finished.
    pub fn levels_in_progress(&self) -> Vec<u64> {
        let games = self.stacks().flat_map(AnyStack::in_progress);
        let levels = games.filter(|game| game.origin.source.is_level());
        levels.map(|game| game.board.fingerprint()).collect()
    }

    pub fn save(&self) -> Vec<SavedGame> {
        self.stacks().flat_map(AnyStack::save).collect()
    }
}

fn load_or_deal<P: Puzzle>(
    kind: PuzzleKind,
    saved: &[SavedGame],
    rng: &mut Rng,
    solvers: &Solvers,
) -> Box<dyn AnyStack> {
    Box::new(GameStack::<P>::load(saved).unwrap_or_else(|| {
        let source = Source::random(rng.next_u64());
        let puzzle = NewPuzzle::deal(Recipe::first(kind), source, solvers);
        let game = puzzle.ok().and_then(|puzzle| Game::new(new_id(rng), puzzle));
        GameStack::new(game.expect("the first recipe can always be dealt"))
    }))
}

/// An id of 53 bits, which any program can read from JSON exactly.
fn new_id(rng: &mut Rng) -> u64 {
    rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS)
}
