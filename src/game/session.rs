//! One game: its moves, undo history, clock and log.

use std::fmt::Write as _;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AnyBoard, Assist, GameInfo, NewPuzzle, Origin, Par, Puzzle, Replay};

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
pub(crate) struct Session<P: Puzzle> {
    pub info: GameInfo,
    playback: Option<Playback<P::Move>>,
    position: P,
    /// The moves that lead to the position, and the clock at each.
    moves: Vec<(P::Move, Duration)>,
    undone: Vec<P::Move>,
    log: String,
    logged_ms: u64,
    changes: Vec<P::Move>,
    has_just_finished: bool,
}

impl<P: Puzzle> Session<P> {
    /// A new game, if the board is of this puzzle.
    pub fn new(id: u64, NewPuzzle { board, origin }: NewPuzzle) -> Option<Self> {
        Some(Self {
            position: P::set_up(&board, &origin)?,
            info: GameInfo {
                id,
                board,
                origin,
                clock: Duration::ZERO,
                par: None,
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
                method_moves: None,
            },
            playback: None,
            moves: Vec::new(),
            undone: Vec::new(),
            log: String::new(),
            logged_ms: 0,
            changes: Vec::new(),
            has_just_finished: false,
        })
    }

    /// The same board from the start, as a retry.
    pub fn retry(&self, id: u64) -> Self {
        let GameInfo { board, origin, par, .. } = self.info.clone();
        let puzzle = NewPuzzle { board, origin: Origin { retry: true, ..origin } };
        let mut session = Self::new(id, puzzle).expect("this board was set up before");
        session.info.par = par;
        session
    }

    /// A retry that starts with the first `played` moves of this game, at their times.
    pub fn branch(&self, id: u64, played: usize) -> Self {
        let mut session = self.retry(id);
        session.assist(Assist::Review);
        for &(chosen, time) in self.moves.iter().take(played) {
            session.info.clock = time;
            session.play(chosen);
        }
        session
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn moves(&self) -> &[(P::Move, Duration)] {
        &self.moves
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

    /// Grows with everything that the player does.
    pub(super) fn log_length(&self) -> usize {
        self.log.len()
    }

    pub fn revision(&self) -> Revision {
        let GameInfo { id, par, .. } = self.info;
        Revision { id, log_length: self.log.len(), par }
    }

    /// Plays a move if it is legal and the puzzle is not solved.
    pub fn play(&mut self, chosen: P::Move) -> bool {
        let played = !self.position.is_over() && self.advance(chosen);
        if played {
            self.undone.clear();
            self.write_log(&P::write_move(chosen));
        }
        played
    }

    pub fn undo(&mut self) -> bool {
        let Some((last, _)) = self.moves.pop_if(|&mut (last, _)| self.position.take_back(last))
        else {
            return false;
        };
        let back = P::reverse(last);
        self.changes.push(back);
        self.undone.push(last);
        self.info.moves -= P::score(last).moves;
        self.info.undone += P::score(last).moves;
        self.info.lifts += P::score(back).lifts;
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

    pub fn can_rewind_to(&self, played: usize) -> bool {
        let mut position = self.position.clone();
        self.moves.iter().skip(played).rev().all(|&(made, _)| position.take_back(made))
    }

    /// Undoes moves until `played` are left, and returns how many that took.
    pub fn rewind_to(&mut self, played: usize) -> usize {
        self.stop_playback();
        let before = self.moves.len();
        while self.moves.len() > played && self.undo() {}
        before - self.moves.len()
    }

    pub fn start_playback(&mut self, moves: Vec<P::Move>) {
        let mut replay = Replay::steady(moves.len(), P::PLAYBACK_SPEED);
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
        let score = P::score(chosen);
        self.moves.push((chosen, self.info.clock));
        self.changes.push(chosen);
        self.info.moves += score.moves;
        self.info.lifts += score.lifts;
        self.info.begun = true;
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
        let GameInfo { id, board, origin, clock, par, .. } = &self.info;
        SavedGame {
            id: *id,
            origin: origin.clone(),
            board: board.write(),
            ms: milliseconds(*clock),
            par: *par,
            log: self.log.clone(),
        }
    }

    /// The game as far as its log obeys the rules, and whether that is all of it.
    pub fn load(saved: &SavedGame) -> Option<(Self, bool)> {
        let board = AnyBoard::read(saved.origin.recipe.puzzle, &saved.board).ok()?;
        if P::KIND.check_playable(board.size()).is_err() || !saved.origin.recipe.is_playable() {
            return None;
        }
        let mut session = Self::new(saved.id, NewPuzzle { board, origin: saved.origin.clone() })?;
        let is_whole =
            saved.log.split_whitespace().all(|entry| session.apply_log_entry(entry) == Some(true));
        session.info.clock = session.info.clock.max(Duration::from_millis(saved.ms));
        session.info.par = saved.par;
        session.take_changes();
        session.take_finish();
        Some((session, is_whole))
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
            _ => self.play(P::read_move(event)?),
        })
    }
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::slide::Run;
    use crate::game::{PuzzleKind, Source};
    use crate::slide::Move;

    fn session() -> Session<Run> {
        let board = AnyBoard::read(PuzzleKind::Slide, "1 2 3/4 0 6/7 5 8").unwrap();
        Session::new(7, NewPuzzle::given(board, Source::Supplied)).unwrap()
    }

    #[test]
    fn undo_clears_neither_help_nor_the_finish() {
        let mut game = session();
        game.assist(Assist::Hint);
        assert!(game.play(Move::Up) && game.play(Move::Left));
        assert!(!game.play(Move::Right), "a solved board takes no more moves");
        assert!(game.undo() && game.undo() && !game.undo());
        assert!(game.info.assisted && game.info.finished && !game.info.is_timed());
        assert_eq!(game.info.moves, 0);
    }

    #[test]
    fn a_damaged_log_stops_at_its_first_illegal_move() {
        let saved = SavedGame { log: "5:D 10:D 5:L".into(), ..session().save() };
        let (game, is_whole) = Session::<Run>::load(&saved).unwrap();
        assert_eq!(
            (game.position().board().to_string(), is_whole),
            ("1 0 3/4 2 6/7 5 8".into(), false)
        );
    }

    #[test]
    fn a_save_whose_recipe_has_no_playable_size_is_refused() {
        for side in [0, 1, 21] {
            let mut saved = session().save();
            saved.origin.recipe.width = side;
            assert!(Session::<Run>::load(&saved).is_none());
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_saved_game_loads_as_it_was(events in prop::collection::vec((0..7usize, 0..900u64), 0..80)) {
            let mut game = session();
            for (event, wait) in events {
                game.info.clock += Duration::from_millis(wait);
                match event {
                    4 => _ = game.undo(),
                    5 => _ = game.redo(),
                    6 => game.assist(Assist::Hint),
                    _ => _ = game.play(Move::ALL[event]),
                }
            }
            game.take_changes();
            game.take_finish();
            let (loaded, is_whole) = Session::<Run>::load(&game.save()).unwrap();
            prop_assert!(is_whole);
            prop_assert_eq!(format!("{loaded:?}"), format!("{game:?}"));
        }
    }
}
