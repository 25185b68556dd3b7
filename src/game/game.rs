//! One game: its moves, undo history, clock and log.

use std::fmt::Write as _;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    AnyBoard, Assist, GameInfo, Marks, Milestone, NewPuzzle, Origin, Par, Position, Puzzle, Replay,
    with_puzzle,
};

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

impl SavedGame {
    /// The id of every game that was played elsewhere.
    pub const IMPORTED: u64 = 0;

    /// How the game stands, and whether all of its log obeys the rules.
    pub fn replay(&self) -> Option<(GameInfo, bool)> {
        with_puzzle!(self.origin.recipe.kind(), P => {
            Game::<P>::load(self).map(|(game, is_whole)| (game.info, is_whole))
        })
    }

    /// The game as it stood when it ended, whatever was undone afterwards.
    pub fn until_end(&self) -> Option<Self> {
        with_puzzle!(self.origin.recipe.kind(), P => {
            let (mut game, _) = Game::<P>::load(&Self { log: String::new(), ms: 0, ..self.clone() })?;
            for entry in self.log.split_whitespace() {
                if game.info.finished || game.apply_log_entry(entry) != Some(true) {
                    break;
                }
            }
            Some(Self { ms: self.ms, ..game.save() })
        })
    }

    /// The milliseconds from the first move to each move that counts.
    pub fn move_times(&self) -> Option<Vec<u64>> {
        with_puzzle!(self.origin.recipe.kind(), P => {
            let (game, _) = Game::<P>::load(self)?;
            let counted = game.moves.iter().filter(|&&(played, _)| <P as Puzzle>::Position::score(played).moves > 0);
            let times: Vec<u64> = counted.map(|&(_, time)| milliseconds(time)).collect();
            Some(times.iter().map(|time| time - times[0]).collect())
        })
    }
}

/// Differs whenever a game's save would, but for its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    id: u64,
    log_length: usize,
    par: Option<Par>,
}

/// A move that was made on the board, by playing, undoing or redoing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change<M> {
    pub played: M,
    pub time: Duration,
    /// How many moves led to the position that it was made in.
    pub moves_before: usize,
    pub is_undo: bool,
    /// The last help that was asked for since the change before.
    pub help: Option<Assist>,
}

/// A solution that is being played on the board.
#[derive(Clone, Debug)]
struct Playback<M> {
    moves: Vec<M>,
    replay: Replay,
}

#[derive(Clone, Debug)]
pub(crate) struct Game<P: Puzzle> {
    pub info: GameInfo,
    playback: Option<Playback<P::Move>>,
    position: P::Position,
    /// The moves that lead to the position, and the clock at each.
    moves: Vec<(P::Move, Duration)>,
    undone: Vec<P::Move>,
    log: String,
    logged_ms: u64,
    changes: Vec<P::Move>,
    has_just_finished: bool,
    /// What [`Self::take_sighting`] has said already.
    sighting: Option<bool>,
}

impl<P: Puzzle> Game<P> {
    /// A new game, if the board is of this puzzle.
    pub fn new(id: u64, NewPuzzle { board, origin }: NewPuzzle) -> Option<Self> {
        Some(Self {
            position: P::set_up(board.of::<P>()?, origin.recipe.of::<P>()?, origin.source.seed())?,
            info: GameInfo {
                id,
                board,
                origin,
                clock: Duration::ZERO,
                study_time: Duration::ZERO,
                marks: Marks::default(),
                moves: 0,
                undone: 0,
                lifts: 0,
                hints: 0,
                assisted: false,
                late_help: false,
                begun: false,
                finished: false,
                failed: false,
                by_solver: false,
            },
            playback: None,
            moves: Vec::new(),
            undone: Vec::new(),
            log: String::new(),
            logged_ms: 0,
            changes: Vec::new(),
            has_just_finished: false,
            sighting: None,
        })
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

    pub fn position(&self) -> &P::Position {
        &self.position
    }

    pub fn moves(&self) -> &[(P::Move, Duration)] {
        &self.moves
    }

    pub fn milestones(&self) -> Vec<Milestone> {
        self.position.milestones(&self.moves)
    }

    /// Every move that was ever made on the board, even if it was undone later.
    pub fn timeline(&self) -> Vec<Change<P::Move>> {
        let mut game = self.retry(self.info.id);
        let mut timeline = Vec::new();
        let mut help = None;
        for entry in self.log.split_whitespace() {
            let moves_before = game.moves.len();
            game.apply_log_entry(entry);
            help = entry.split_once(':').and_then(|(_, event)| event.parse().ok()).or(help);
            let (time, is_undo) = (game.info.clock, game.moves.len() < moves_before);
            for played in game.changes.drain(..) {
                timeline.push(Change { played, time, moves_before, is_undo, help: help.take() });
            }
        }
        timeline
    }

    /// The moves made on the board since the last call, undos among them.
    pub fn take_changes(&mut self) -> Vec<P::Move> {
        std::mem::take(&mut self.changes)
    }

    /// True once, after the goal is first reached.
    pub fn take_finish(&mut self) -> bool {
        std::mem::take(&mut self.has_just_finished)
    }

    /// Says once when other games on this board must know of this one: `true` if it has had help, and
    /// `false` if it is a daily puzzle that is being worked on.
    pub fn take_sighting(&mut self) -> Option<bool> {
        let GameInfo { origin, assisted, .. } = &self.info;
        let is_worked_on = origin.source.is_daily() && !origin.retry && self.info.is_in_progress();
        let is_news = !origin.source.is_lesson()
            && (*assisted || is_worked_on)
            && Some(*assisted) > self.sighting;
        is_news.then(|| *self.sighting.insert(*assisted))
    }

    /// Grows with everything that the player does.
    pub(super) fn log_length(&self) -> usize {
        self.log.len()
    }

    pub fn revision(&self) -> Revision {
        Revision { id: self.info.id, log_length: self.log.len(), par: self.info.marks.par }
    }

    /// Plays a move if it is legal and the puzzle is not solved.
    pub fn play(&mut self, chosen: P::Move) -> bool {
        let played = !self.position.is_over() && self.advance(chosen);
        if played {
            self.undone.clear();
            self.write_log(&P::Position::write_move(chosen));
        }
        played
    }

    /// Plays a move that was made at this time on the clock.
    pub fn play_at(&mut self, chosen: P::Move, time: Duration) -> bool {
        self.info.clock = time;
        self.play(chosen)
    }

    pub fn undo(&mut self) -> bool {
        let Some((last, _)) = self.moves.pop_if(|&mut (last, _)| self.position.take_back(last))
        else {
            return false;
        };
        let back = P::Position::reverse(last);
        self.changes.push(back);
        self.undone.push(last);
        self.info.moves -= P::Position::score(last).moves;
        self.info.undone += P::Position::score(last).moves;
        self.info.lifts += P::Position::score(back).lifts;
        self.write_log("undo");
        true
    }

    pub fn redo(&mut self) -> bool {
        let redone = self.undone.pop().is_some_and(|next| self.advance(next));
        if redone {
            self.write_log("redo");
        }
        redone
    }

    /// Repeats an undo or a redo until it does not stop half-way through one of the player's moves.
    pub(super) fn step(&mut self, step: fn(&mut Self) -> bool) -> bool {
        let has_stepped = step(self);
        while self.moves.last().is_some_and(|&(last, _)| P::Position::is_lead_in(last))
            && step(self)
        {}
        has_stepped
    }

    pub fn can_rewind_to(&self, played: usize) -> bool {
        let mut position = self.position.clone();
        self.moves.iter().skip(played).rev().all(|&(made, _)| position.take_back(made))
    }

    /// Undoes moves until `played` are left, and returns how many the player would count.
    pub fn rewind_to(&mut self, played: usize) -> usize {
        self.stop_playback();
        let mut undone = 0;
        while let Some(&(last, _)) = self.moves.last().filter(|_| self.moves.len() > played)
            && self.undo()
        {
            undone += usize::from(!P::Position::is_lead_in(last));
        }
        undone
    }

    pub fn start_playback(&mut self, moves: Vec<P::Move>) {
        let mut replay = Replay::steady(moves.len(), P::Position::PLAYBACK_SPEED);
        replay.play();
        self.playback = (!moves.is_empty()).then_some(Playback { moves, replay });
    }

    pub fn playback(&self) -> Option<&Replay> {
        self.playback.as_ref().map(|playback| &playback.replay)
    }

    /// Changes the playback, and makes or undoes moves to match. The last move ends it.
    pub fn control_playback(&mut self, control: impl FnOnce(&mut Replay)) {
        let Some(mut playback) = self.playback.take() else { return };
        let before = playback.replay.played();
        control(&mut playback.replay);
        let after = playback.replay.played();
        for index in before..after {
            self.play(playback.moves[index]);
            self.info.by_solver |= self.has_just_finished;
        }
        for _ in after..before {
            self.undo();
        }
        self.playback = (!playback.replay.is_at_end()).then_some(playback);
    }

    pub fn stop_playback(&mut self) {
        self.playback = None;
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
        let score = P::Position::score(chosen);
        self.moves.push((chosen, self.info.clock));
        self.changes.push(chosen);
        self.info.moves += score.moves;
        self.info.lifts += score.lifts;
        if !std::mem::replace(&mut self.info.begun, true) {
            self.info.study_time = self.info.clock;
        }
        self.note_finish();
        true
    }

    /// Ends a blindfold try that is under way, and says whether there was one.
    pub fn end_try(&mut self) -> bool {
        let has_ended = self.info.begun && self.position.end_try();
        if has_ended {
            self.stop_playback();
            self.undone.clear();
            self.note_finish();
            self.write_log("end");
        }
        has_ended
    }

    fn note_finish(&mut self) {
        if !self.info.finished && self.position.is_over() {
            self.info.finished = true;
            self.info.failed = !self.position.is_solved();
            self.has_just_finished = true;
        }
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
        let recipe = saved.origin.recipe;
        recipe.of::<P>().filter(|_| recipe.is_playable())?;
        let board = AnyBoard::read_stored(recipe.kind(), &saved.board)?;
        recipe.kind().check_playable(board.size()).ok()?;
        let mut game = Self::new(saved.id, NewPuzzle { board, origin: saved.origin.clone() })?;
        let is_whole =
            saved.log.split_whitespace().all(|entry| game.apply_log_entry(entry) == Some(true));
        game.info.clock = game.info.clock.max(Duration::from_millis(saved.ms));
        game.info.marks.par = saved.par;
        game.take_changes();
        game.take_finish();
        game.take_sighting();
        Some((game, is_whole))
    }

    fn apply_log_entry(&mut self, entry: &str) -> Option<bool> {
        let (since, event) = entry.split_once(':')?;
        self.info.clock += Duration::from_millis(since.parse::<u32>().ok()?.into());
        Some(match (event, event.parse()) {
            ("undo", _) => self.undo(),
            ("redo", _) => self.redo(),
            ("end", _) => self.end_try(),
            (_, Ok(assist)) => {
                self.assist(assist);
                true
            }
            _ => self.play(P::Position::read_move(event)?),
        })
    }
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
