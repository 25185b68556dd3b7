//! One puzzle's current game, and the earlier ones that undo can bring back.

use std::any::Any;
use std::fmt::Debug;

use super::{
    Assist, Game, GameInfo, Job, JobQueue, Marks, Milestone, NewPuzzle, Par, Position, Puzzle,
    Replay, Revision, SavedGame, Source,
};
use crate::Budget;

/// Beyond this many earlier games, those that are not in progress are forgotten.
const MAX_EARLIER: usize = 10;
/// A game that is won before its par is known must be a short one, so this is enough to find it.
const FINAL_NODES: u64 = 200_000;

#[derive(Debug)]
pub(crate) struct GameStack<P: Puzzle> {
    pub current: Game<P>,
    /// Oldest first. They stay until the first move of the current game.
    earlier: Vec<Game<P>>,
    /// The length of the current game's log when it became current.
    log_length_at_start: usize,
    /// The current game came with moves already played, as one taken over from a review does.
    is_taken_over: bool,
}

/// A game that was won or given up.
#[derive(Debug)]
pub(crate) struct EndedGame {
    pub info: GameInfo,
    pub saved: SavedGame,
}

/// What became of a request to start a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Started {
    New {
        replaced_unfinished: bool,
    },
    /// The game was under way already, and goes on.
    Resumed,
    /// The current game went back this many moves.
    Rewound(usize),
    /// The position asked for is the goal.
    NothingToPlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undone {
    Move,
    /// The start of a game, so that the one before is back.
    Game,
    Nothing,
}

impl<P: Puzzle> GameStack<P> {
    pub fn new(current: Game<P>) -> Self {
        Self {
            log_length_at_start: current.log_length(),
            is_taken_over: false,
            current,
            earlier: Vec::new(),
        }
    }

    /// This puzzle's games among `saved`, if there are any.
    pub fn load(saved: &[SavedGame]) -> Option<Self> {
        let games = saved.iter().filter_map(Game::load);
        let mut earlier: Vec<_> = games.map(|(game, _)| game).collect();
        let stack = Self::new(earlier.pop()?);
        Some(Self { earlier, ..stack })
    }

    fn push(&mut self, game: Game<P>) -> Started {
        let mut old = std::mem::replace(&mut self.current, game);
        self.log_length_at_start = self.current.log_length();
        self.is_taken_over = self.current.info.begun;
        old.stop_playback();
        let replaced_unfinished = old.info.is_in_progress();
        if self.earlier.len() >= MAX_EARLIER
            && let Some(idle) = self.earlier.iter().position(|game| !game.info.is_in_progress())
        {
            self.earlier.remove(idle);
        }
        self.earlier.push(old);
        Started::New { replaced_unfinished }
    }

    /// Goes on with the latest unfinished game that is wanted, and says whether there is one.
    fn resume(&mut self, is_wanted: impl Fn(&GameInfo) -> bool) -> bool {
        let is_open = |game: &Game<P>| !game.info.finished && is_wanted(&game.info);
        if !is_open(&self.current) {
            let Some(index) = self.earlier.iter().rposition(is_open) else { return false };
            let game = self.earlier.remove(index);
            self.push(game);
        }
        true
    }

    fn is_untouched(&self) -> bool {
        self.current.log_length() == self.log_length_at_start
    }

    /// Leaves a game in which the player has not moved for the one before it.
    fn pop(&mut self) -> bool {
        let may_leave = !self.current.info.begun || (self.is_taken_over && self.is_untouched());
        let Some(previous) = self.earlier.pop_if(|_| may_leave) else { return false };
        let left = std::mem::replace(&mut self.current, previous);
        self.log_length_at_start = self.current.log_length();
        self.is_taken_over = false;
        // The retry showed the same board, so its time was spent on this game.
        if left.info.origin.retry
            && left.info.board == self.current.info.board
            && !left.info.begun
            && self.current.info.is_timed()
        {
            self.current.info.clock += left.info.clock;
        }
        if left.info.is_in_progress() {
            self.earlier.insert(0, left);
        }
        true
    }

    /// A move in the current game gives up the unfinished ones before it, unless it is a lesson.
    fn take_abandoned(&mut self) -> Vec<Game<P>> {
        let info = &self.current.info;
        if !info.begun || self.is_untouched() || info.origin.source.is_lesson() {
            return Vec::new();
        }
        self.earlier.drain(..).filter(|game| game.info.is_in_progress()).collect()
    }
}

/// What can be done with a [`GameStack`] without knowing its puzzle.
pub(crate) trait AnyStack: Any + Debug {
    fn info(&self) -> &GameInfo;
    fn info_mut(&mut self) -> &mut GameInfo;
    fn in_progress(&self) -> Vec<&GameInfo>;
    fn is_solved(&self) -> bool;
    fn board_index(&self) -> usize;
    fn milestones(&self) -> Vec<Milestone>;

    fn assist(&mut self, assist: Assist);
    fn undo(&mut self) -> Undone;
    fn redo(&mut self) -> bool;

    fn playback(&self) -> Option<&Replay>;
    fn control_playback(&mut self, control: &mut dyn FnMut(&mut Replay));
    fn stop_playback(&mut self);

    /// Makes a puzzle current. A daily puzzle or a pack's level that is under way just goes on.
    fn begin(&mut self, id: u64, puzzle: NewPuzzle) -> Started;
    /// Goes back to the game that lessons interrupted, and says whether there is one.
    fn leave_lessons(&mut self) -> bool;
    /// Forgets the earlier games that are not in progress, so that undo cannot bring them back.
    fn forget_unplayed(&mut self);
    fn restart(&mut self, id: u64) -> Started;
    /// Goes on with a reviewed game, from after `played` of its moves.
    fn take_over(&mut self, id: u64, game: &SavedGame, played: usize) -> Started;

    /// The games given up since the last call, then the current one if it has just ended. A win
    /// comes with the search for its last marks.
    fn take_ended(&mut self, jobs: &mut JobQueue) -> Vec<(EndedGame, Job<Marks>)>;
    /// See [`Game::take_sighting`].
    fn take_sighting(&mut self) -> Option<bool>;
    /// Oldest first, so the current game is last.
    fn save(&self) -> Vec<SavedGame>;
    /// The current game.
    fn saved(&self) -> SavedGame;
    fn revision(&self) -> Revision;
}

impl<P: Puzzle> AnyStack for GameStack<P> {
    fn info(&self) -> &GameInfo {
        &self.current.info
    }

    fn info_mut(&mut self) -> &mut GameInfo {
        &mut self.current.info
    }

    fn in_progress(&self) -> Vec<&GameInfo> {
        let games = self.earlier.iter().chain([&self.current]).map(|game| &game.info);
        games.filter(|game| game.is_in_progress()).collect()
    }

    fn is_solved(&self) -> bool {
        self.current.position().is_solved()
    }

    fn board_index(&self) -> usize {
        self.current.position().board_index()
    }

    fn milestones(&self) -> Vec<Milestone> {
        self.current.milestones()
    }

    fn assist(&mut self, assist: Assist) {
        self.current.assist(assist);
    }

    fn undo(&mut self) -> Undone {
        if self.pop() {
            Undone::Game
        } else if self.current.step(Game::undo) {
            Undone::Move
        } else {
            Undone::Nothing
        }
    }

    fn redo(&mut self) -> bool {
        self.current.step(Game::redo)
    }

    fn playback(&self) -> Option<&Replay> {
        self.current.playback()
    }

    fn control_playback(&mut self, control: &mut dyn FnMut(&mut Replay)) {
        self.current.control_playback(control);
    }

    fn stop_playback(&mut self) {
        self.current.stop_playback();
    }

    fn begin(&mut self, id: u64, puzzle: NewPuzzle) -> Started {
        let source = &puzzle.origin.source;
        let is_same_place = |other: &Source| match (source, other) {
            // The pack may have been renamed, moved or put in a new order since.
            (Source::Pack { .. }, Source::Pack { .. }) => true,
            (Source::Daily { date, .. }, Source::Daily { date: other, .. }) => date == other,
            _ => false,
        };
        if self.resume(|info| info.board == puzzle.board && is_same_place(&info.origin.source)) {
            if matches!(source, Source::Pack { .. }) {
                self.current.info.origin.source = puzzle.origin.source;
            }
            let rival = &mut self.current.info.origin.rival;
            *rival = puzzle.origin.rival.or(rival.take());
            return Started::Resumed;
        }
        Game::new(id, puzzle).map_or(Started::NothingToPlay, |game| self.push(game))
    }

    fn leave_lessons(&mut self) -> bool {
        self.resume(|game| game.is_in_progress() && !game.origin.source.is_lesson())
    }

    fn forget_unplayed(&mut self) {
        self.earlier.retain(|game| game.info.is_in_progress());
    }

    fn restart(&mut self, id: u64) -> Started {
        if self.current.info.begun {
            return self.push(self.current.retry(id));
        }
        self.current.stop_playback();
        Started::Resumed
    }

    fn take_over(&mut self, id: u64, game: &SavedGame, played: usize) -> Started {
        if self.current.info.id == game.id
            && !self.current.info.finished
            && self.current.can_rewind_to(played)
        {
            return Started::Rewound(self.current.rewind_to(played));
        }
        let Some((game, _)) = Game::<P>::load(game) else { return Started::NothingToPlay };
        if played == game.moves().len() && game.position().is_solved() {
            return Started::NothingToPlay;
        }
        self.push(game.branch(id, played))
    }

    fn take_ended(&mut self, jobs: &mut JobQueue) -> Vec<(EndedGame, Job<Marks>)> {
        let abandoned = self.take_abandoned();
        let finished = self.current.take_finish().then_some(&self.current);
        let end = |game: &Game<P>| {
            let (position, info) = (game.position().clone(), game.info.clone());
            // A win is itself a solution.
            let own = P::HAS_PAR.then_some(Par { length: info.moves, proven: false });
            let (marks, is_level) = (info.marks.with_par(own), info.origin.source.is_level());
            let search = info.is_won().then(|| {
                jobs.start_as(true, move |task| {
                    let budget = Budget::nodes(FINAL_NODES);
                    Ok(P::find_marks(&position, marks, is_level, task.solvers, &budget))
                })
            });
            (EndedGame { info, saved: game.save() }, search.unwrap_or_default())
        };
        abandoned.iter().chain(finished).map(end).collect()
    }

    fn take_sighting(&mut self) -> Option<bool> {
        self.current.take_sighting()
    }

    fn save(&self) -> Vec<SavedGame> {
        let kept = self.earlier.iter().filter(|game| game.info.is_in_progress());
        kept.chain([&self.current]).map(Game::save).collect()
    }

    fn saved(&self) -> SavedGame {
        self.current.save()
    }

    fn revision(&self) -> Revision {
        self.current.revision()
    }
}
