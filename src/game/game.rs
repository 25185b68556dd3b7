//! One game: its moves, undo history, clock and log.

use std::fmt::Write as _;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    AnyBoard, Assist, BlurPosition, Change, Event, GameInfo, Milestone, NewPuzzle, Origin, Par,
    PastMove, Position, Replay, SlidePosition,
};

pub(crate) type SlideGame = Game<SlidePosition>;
pub(crate) type BlurGame = Game<BlurPosition>;

/// A game as it is stored: the start and a timed log, which loading plays through the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub id: u64,
    pub origin: Origin,
    pub board: String,
    pub ms: u64,
    pub par: Option<Par>,
    /// Events split by spaces, each `milliseconds since the one before:what`.
    pub log: String,
}

/// Differs whenever a game's save would, but for its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    id: u64,
    log_length: usize,
    par: Option<Par>,
}

/// A solution that is being played on the board.
#[derive(Clone, Debug)]
struct Playback<M> {
    moves: Vec<M>,
    replay: Replay,
}

#[derive(Clone, Debug)]
pub(crate) struct Game<P: Position> {
    pub info: GameInfo,
    playback: Option<Playback<P::Move>>,
    position: P,
    /// The moves that lead to the position, and the clock at each.
    moves: Vec<(P::Move, Duration)>,
    undone: Vec<P::Move>,
    log: String,
    logged_ms: u64,
}

impl<P: Position> Game<P> {
    /// A new game, if the board is of this puzzle.
    pub fn new(id: u64, puzzle: NewPuzzle) -> Option<Self> {
        if puzzle.board.kind() != puzzle.origin.recipe.kind() {
            return None;
        }
        Some(Self {
            position: P::start(&puzzle)?,
            info: GameInfo::new(id, puzzle),
            playback: None,
            moves: Vec::new(),
            undone: Vec::new(),
            log: String::new(),
            logged_ms: 0,
        })
    }

    /// Changes the game, and returns what happened.
    #[must_use]
    pub fn apply(&mut self, change: Change<P::Move>) -> Vec<Event<P::Move>> {
        let was_in_progress = self.info.is_in_progress();
        let GameInfo { assisted: was_assisted, finished: was_finished, .. } = self.info;
        let mut events: Vec<_> = self.make(change).into_iter().map(Event::Moved).collect();
        events.extend((!was_in_progress && self.info.is_in_progress()).then_some(Event::Begun));
        events.extend((!was_assisted && self.info.assisted).then_some(Event::Helped));
        events.extend((!was_finished && self.info.finished).then_some(Event::Finished));
        events
    }

    /// Returns the moves that the change made on the board.
    fn make(&mut self, change: Change<P::Move>) -> Vec<P::Move> {
        match change {
            Change::Play(moves) => {
                return moves.into_iter().take_while(|&chosen| self.play(chosen)).collect();
            }
            Change::Undo => return self.repeat_past_lead_ins(Self::undo),
            Change::Redo => return self.repeat_past_lead_ins(Self::redo),
            Change::RewindTo(played) => {
                self.playback = None;
                return (played..self.moves.len()).map_while(|_| self.undo()).collect();
            }
            Change::SetPlayback(replay) => return self.set_playback(replay),
            Change::PlaySolution(moves) => {
                self.assist(Assist::Solve);
                let mut replay = Replay::steady(moves.len(), P::PLAYBACK_SPEED);
                replay.play();
                self.playback = (!moves.is_empty()).then_some(Playback { moves, replay });
            }
            Change::StopPlayback => self.playback = None,
            Change::Assist(assist) => self.assist(assist),
            Change::SetMarks(marks) => self.info.marks = marks,
            Change::Wait(time) => self.info.clock += time,
        }
        Vec::new()
    }

    /// The same board from the start, as a retry.
    pub fn retry(&self, id: u64) -> Self {
        let GameInfo { board, origin, marks, .. } = self.info.clone();
        let puzzle = NewPuzzle { board, origin: Origin { retry: true, ..origin } };
        let mut game = Self::new(id, puzzle).expect("this board was set up before");
        game.info.marks = marks;
        game
    }

    /// A retry that starts with the first `played` moves of this game, at their times.
    pub fn branch(&self, id: u64, played: usize) -> Self {
        let mut game = self.retry(id);
        game.assist(Assist::Review);
        for &(chosen, time) in self.moves.iter().take(played) {
            game.play_at(chosen, time);
        }
        game
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn moves(&self) -> &[(P::Move, Duration)] {
        &self.moves
    }

    pub fn milestones(&self) -> Vec<Milestone> {
        self.position.milestones(&self.moves)
    }

    /// The clock and the position's nearness to the goal, at the start and after each move.
    pub fn nearness_by_time(&self) -> Vec<(Duration, f32)> {
        let mut position = self.retry(self.info.id).position;
        let start = (Duration::ZERO, position.nearness());
        let later = self.moves.iter().map(|&(played, time)| {
            position.play(played);
            (time, position.nearness())
        });
        std::iter::once(start).chain(later).collect()
    }

    /// Every move that was ever made on the board, even if it was undone later.
    pub fn timeline(&self) -> Vec<PastMove<P::Move>> {
        let mut game = self.retry(self.info.id);
        let mut timeline = Vec::new();
        let mut help = None;
        for entry in self.log.split_whitespace() {
            let moves_before = game.moves.len();
            match game.apply_log_entry(entry) {
                Some(Logged::Help(assist)) => help = Some(assist),
                Some(Logged::Move(played)) => {
                    let (time, is_undo) = (game.info.clock, game.moves.len() < moves_before);
                    timeline.push(PastMove {
                        played,
                        time,
                        moves_before,
                        is_undo,
                        help: help.take(),
                    });
                }
                None => {}
            }
        }
        timeline
    }

    pub fn revision(&self) -> Revision {
        Revision { id: self.info.id, log_length: self.log.len(), par: self.info.marks.par }
    }

    /// Plays a move if it is legal and the puzzle is not solved.
    pub fn play(&mut self, chosen: impl Into<P::Move>) -> bool {
        let chosen = chosen.into();
        let played = !self.position.is_over() && self.advance(chosen);
        if played {
            self.undone.clear();
            self.write_log(&P::write_move(chosen));
        }
        played
    }

    /// Plays a move that was made at this time on the clock.
    pub fn play_at(&mut self, chosen: impl Into<P::Move>, time: Duration) -> bool {
        self.info.clock = time;
        self.play(chosen)
    }

    /// Returns the move that took the last one back.
    fn undo(&mut self) -> Option<P::Move> {
        let &(last, _) = self.moves.last()?;
        let back = self.position.take_back(last)?;
        self.moves.pop();
        self.undone.push(last);
        self.info.moves -= u32::from(P::is_counted(last));
        self.info.undone += u32::from(P::is_counted(last));
        self.write_log("undo");
        Some(back)
    }

    fn redo(&mut self) -> Option<P::Move> {
        let next = self.undone.pop().filter(|&next| self.advance(next))?;
        self.write_log("redo");
        Some(next)
    }

    /// Repeats an undo or a redo, so that it does not stop half-way through one of the player's moves.
    fn repeat_past_lead_ins(&mut self, step: fn(&mut Self) -> Option<P::Move>) -> Vec<P::Move> {
        let mut made = Vec::new();
        while let Some(played) = step(self) {
            made.push(played);
            if !self.moves.last().is_some_and(|&(last, _)| P::is_lead_in(last)) {
                break;
            }
        }
        made
    }

    pub fn can_undo(&self) -> bool {
        self.moves.len().checked_sub(1).is_some_and(|played| self.moves_back_to(played).is_some())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// How many times the player would undo to leave `played` moves, if the rules allow it.
    pub fn moves_back_to(&self, played: usize) -> Option<usize> {
        let mut position = self.position.clone();
        self.moves.iter().skip(played).rev().try_fold(0, |count, &(made, _)| {
            position.take_back(made).map(|_| count + usize::from(!P::is_lead_in(made)))
        })
    }

    pub fn playback(&self) -> Option<&Replay> {
        self.playback.as_ref().map(|playback| &playback.replay)
    }

    /// The last move ends the playback.
    fn set_playback(&mut self, replay: Replay) -> Vec<P::Move> {
        let Some(Playback { moves, replay: old }) = self.playback.take() else { return Vec::new() };
        let (before, after, was_finished) = (old.played(), replay.played(), self.info.finished);
        let made = match moves.get(before..after) {
            Some(onward) => onward.iter().copied().filter(|&chosen| self.play(chosen)).collect(),
            None => (after..before).map_while(|_| self.undo()).collect(),
        };
        self.info.by_solver |= self.info.finished && !was_finished;
        self.playback = (!replay.is_at_end()).then_some(Playback { moves, replay });
        made
    }

    /// Notes help. At the goal it changes nothing.
    pub fn assist(&mut self, assist: Assist) {
        // Help that makes moves is logged each time, so that a review can tell whose they are.
        let makes_moves = matches!(assist, Assist::Hint | Assist::Solve);
        if !self.position.is_over() && (makes_moves || !self.info.assisted) {
            self.info.late_help |= !self.info.assisted && self.info.is_timed();
            self.info.assisted = true;
            self.info.hints += u32::from(assist == Assist::Hint);
            self.write_log(&assist.to_string());
        }
    }

    fn advance(&mut self, chosen: P::Move) -> bool {
        if !self.position.play(chosen) {
            return false;
        }
        self.moves.push((chosen, self.info.clock));
        self.info.moves += u32::from(P::is_counted(chosen));
        if !std::mem::replace(&mut self.info.begun, true) {
            self.info.study_time = self.info.clock;
        }
        if !self.info.finished && self.position.is_over() {
            self.info.finished = true;
            self.info.failed = !self.position.is_solved();
        }
        true
    }

    fn write_log(&mut self, event: &str) {
        let since = milliseconds(self.info.clock).saturating_sub(self.logged_ms);
        self.logged_ms += since;
        let space = if self.log.is_empty() { "" } else { " " };
        write!(self.log, "{space}{since}:{event}").expect("a string takes any text");
    }

    pub fn save(&self) -> SavedGame {
        let GameInfo { id, board, origin, clock, marks, .. } = &self.info;
        SavedGame {
            id: *id,
            origin: origin.clone(),
            board: board.write(),
            ms: milliseconds(*clock),
            par: marks.par,
            log: self.log.clone(),
        }
    }

    /// The game as far as its log obeys the rules, and whether that is all of it.
    pub fn load(saved: &SavedGame) -> Option<(Self, bool)> {
        let mut game = Self::at_start_of(saved)?;
        let is_whole =
            saved.log.split_whitespace().all(|entry| game.apply_log_entry(entry).is_some());
        game.info.clock = game.info.clock.max(Duration::from_millis(saved.ms));
        Some((game, is_whole))
    }

    /// The game as it stood when it ended, whatever was undone afterwards.
    pub(super) fn load_until_end(saved: &SavedGame) -> Option<Self> {
        let mut game = Self::at_start_of(saved)?;
        for entry in saved.log.split_whitespace() {
            if game.info.finished || game.apply_log_entry(entry).is_none() {
                break;
            }
        }
        game.info.clock = Duration::from_millis(saved.ms);
        Some(game)
    }

    fn at_start_of(saved: &SavedGame) -> Option<Self> {
        let recipe = Some(saved.origin.recipe).filter(|recipe| recipe.is_playable())?;
        let board = AnyBoard::read_stored(recipe.kind(), &saved.board)?;
        recipe.kind().check_playable(board.size()).ok()?;
        let mut game = Self::new(saved.id, NewPuzzle { board, origin: saved.origin.clone() })?;
        game.info.marks.par = saved.par;
        Some(game)
    }

    /// `None` if the entry is damaged or breaks the rules.
    fn apply_log_entry(&mut self, entry: &str) -> Option<Logged<P::Move>> {
        let (since, event) = entry.split_once(':')?;
        self.info.clock += Duration::from_millis(since.parse::<u32>().ok()?.into());
        if let Ok(assist) = event.parse() {
            self.assist(assist);
            return Some(Logged::Help(assist));
        }
        let played = match event {
            "undo" => self.undo(),
            "redo" => self.redo(),
            _ => P::read_move(event).filter(|&chosen| self.play(chosen)),
        };
        played.map(Logged::Move)
    }
}

/// What one entry of the log did.
enum Logged<M> {
    Move(M),
    Help(Assist),
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
