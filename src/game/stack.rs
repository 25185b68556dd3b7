//! One puzzle's current game, and the earlier ones that undo can bring back.

use std::time::Duration;

use super::{Assist, GameInfo, NewPuzzle, Puzzle, Replay, Revision, SavedGame, Session, Source};

/// Beyond this many earlier games, those that are not in progress are forgotten.
const MAX_EARLIER: usize = 10;

#[derive(Debug)]
pub(crate) struct SessionStack<P: Puzzle> {
    pub current: Session<P>,
    /// Oldest first. They stay until the first move of the current game.
    earlier: Vec<Session<P>>,
    /// The length of the current game's log when it became current.
    log_length_at_start: usize,
    /// The current game came with moves already played, as one taken over from a review does.
    is_taken_over: bool,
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

impl<P: Puzzle> SessionStack<P> {
    pub fn new(current: Session<P>) -> Self {
        Self {
            log_length_at_start: current.log_length(),
            is_taken_over: false,
            current,
            earlier: Vec::new(),
        }
    }

    /// This puzzle's games among `saved`, if there are any.
    pub fn load(saved: &[SavedGame]) -> Option<Self> {
        let games = saved.iter().filter_map(Session::load);
        let mut earlier: Vec<_> = games.map(|(game, _)| game).collect();
        let stack = Self::new(earlier.pop()?);
        Some(Self { earlier, ..stack })
    }

    fn push(&mut self, game: Session<P>) -> Started {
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
    pub fn resume(&mut self, is_wanted: impl Fn(&GameInfo) -> bool) -> bool {
        let is_open = |game: &Session<P>| !game.info.finished && is_wanted(&game.info);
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
        if left.info.is_in_progress() {
            self.earlier.insert(0, left);
        }
        true
    }

    /// A move in the current game gives up the unfinished ones before it, unless it is a lesson.
    fn take_abandoned(&mut self) -> Vec<Session<P>> {
        let info = &self.current.info;
        if !info.begun || self.is_untouched() || info.origin.source.is_lesson() {
            return Vec::new();
        }
        self.earlier.drain(..).filter(|game| game.info.is_in_progress()).collect()
    }
}

/// What can be done with a [`SessionStack`] without knowing its puzzle.
pub(crate) trait AnyStack {
    fn info(&self) -> &GameInfo;
    fn info_mut(&mut self) -> &mut GameInfo;
    fn in_progress(&self) -> Vec<&GameInfo>;
    fn is_solved(&self) -> bool;
    fn assist(&mut self, assist: Assist);
    fn undo(&mut self) -> Undone;
    fn redo(&mut self) -> bool;

    fn playback(&self) -> Option<&Replay>;
    fn control_playback(&mut self, control: &mut dyn FnMut(&mut Replay));
    fn stop_playback(&mut self);

    /// Makes a puzzle current. A daily puzzle or a pack's level that is under way just goes on.
    fn begin(&mut self, id: u64, puzzle: NewPuzzle) -> Started;
    /// Forgets the earlier games that are not in progress, so that undo cannot bring them back.
    fn forget_unplayed(&mut self);
    fn restart(&mut self, id: u64) -> Started;
    /// Goes on with a reviewed game, from after `played` of its moves.
    fn take_over(&mut self, id: u64, game: &SavedGame, played: usize) -> Started;

    /// The games given up since the last call, then the current one if it has just been won.
    fn take_ended(&mut self) -> Vec<(GameInfo, SavedGame)>;
    /// Oldest first, so the current game is last.
    fn save(&self) -> Vec<SavedGame>;
    fn revision(&self) -> Revision;

    fn run_playback(&mut self, elapsed: Duration) {
        self.control_playback(&mut |replay| replay.pass_time(elapsed));
    }
}

impl<P: Puzzle> AnyStack for SessionStack<P> {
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

    fn assist(&mut self, assist: Assist) {
        self.current.assist(assist);
    }

    fn undo(&mut self) -> Undone {
        if self.pop() {
            Undone::Game
        } else if self.current.undo() {
            Undone::Move
        } else {
            Undone::Nothing
        }
    }

    fn redo(&mut self) -> bool {
        self.current.redo()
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
            return Started::Resumed;
        }
        Session::new(id, puzzle).map_or(Started::NothingToPlay, |game| self.push(game))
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
        let Some((game, _)) = Session::<P>::load(game) else { return Started::NothingToPlay };
        if played == game.moves().len() && game.position().is_solved() {
            return Started::NothingToPlay;
        }
        self.push(game.branch(id, played))
    }

    fn take_ended(&mut self) -> Vec<(GameInfo, SavedGame)> {
        let stored = |game: &Session<P>| (game.info.clone(), game.save());
        let mut games: Vec<_> = self.take_abandoned().iter().map(stored).collect();
        if self.current.take_finish() {
            games.push(stored(&self.current));
        }
        games
    }

    fn save(&self) -> Vec<SavedGame> {
        let kept = self.earlier.iter().filter(|game| game.info.is_in_progress());
        kept.chain([&self.current]).map(Session::save).collect()
    }

    fn revision(&self) -> Revision {
        self.current.revision()
    }
}
