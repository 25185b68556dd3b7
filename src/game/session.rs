//! One game: its moves, undo history, clock and log.

use std::fmt::Write as _;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AnyBoard, Deal, Kind, Origin, Playback, Puzzle, Source};

/// The shortest solution known from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Par {
    pub length: u32,
    pub proven: bool,
}

/// The ways to be helped. Each marks the game as assisted for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Help {
    Hint,
    Solve,
    Lesson,
    Distance,
    Review,
}

/// What can be said of a game without knowing its puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub id: u64,
    pub board: AnyBoard,
    pub origin: Origin,
    pub clock: Duration,
    pub par: Option<Par>,
    pub moves: u32,
    /// Drops taken off again, by lifting or by undo.
    pub lifts: u32,
    pub hints: u32,
    pub assisted: bool,
    /// The player has made a move, even if it was undone.
    pub begun: bool,
    /// The goal has been reached, even if that was undone.
    pub finished: bool,
}

impl Tally {
    /// A daily puzzle comes round again, so a look at it or help with it must not be forgotten.
    pub fn is_in_progress(&self) -> bool {
        let is_daily = matches!(self.origin.source, Source::Daily { .. });
        let was_studied = self.assisted || !self.clock.is_zero();
        !self.finished && (self.begun || (is_daily && was_studied))
    }

    /// Keeps whichever par is shorter, or else proven.
    pub fn offer_par(&mut self, par: Par) {
        self.par = self.par.into_iter().chain([par]).min_by_key(|par| (par.length, !par.proven));
    }

    /// Slide's clock starts with the first move. In Blur, looking is already solving.
    pub fn is_timed(&self) -> bool {
        !self.finished && (self.begun || self.board.kind() == Kind::Blur)
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64, usize, u64, Option<Par>);

#[derive(Clone, Debug)]
pub(crate) struct Session<P: Puzzle> {
    pub tally: Tally,
    pub playback: Option<Playback<P::Move>>,
    position: P,
    /// The moves that lead to the position, and the clock at each.
    line: Vec<(P::Move, Duration)>,
    undone: Vec<P::Move>,
    log: String,
    logged_ms: u64,
    changes: Vec<P::Move>,
    has_just_finished: bool,
}

impl<P: Puzzle> Session<P> {
    /// A new game, if the board is of this puzzle.
    pub fn new(id: u64, Deal { board, origin }: Deal) -> Option<Self> {
        Some(Self {
            position: P::set_up(&board)?,
            tally: Tally {
                id,
                board,
                origin,
                clock: Duration::ZERO,
                par: None,
                moves: 0,
                lifts: 0,
                hints: 0,
                assisted: false,
                begun: false,
                finished: false,
            },
            playback: None,
            line: Vec::new(),
            undone: Vec::new(),
            log: String::new(),
            logged_ms: 0,
            changes: Vec::new(),
            has_just_finished: false,
        })
    }

    /// The same board from the start, as a retry.
    pub fn again(&self, id: u64) -> Self {
        let Tally { board, origin, par, .. } = self.tally.clone();
        let deal = Deal { board, origin: Origin { retry: true, ..origin } };
        let mut session = Self::new(id, deal).expect("this board was set up before");
        session.tally.par = par;
        session
    }

    /// A retry that starts with the first `played` moves of this game, at their times.
    pub fn branch(&self, id: u64, played: usize) -> Self {
        let mut session = self.again(id);
        session.help(Help::Review);
        for &(chosen, time) in self.line.iter().take(played) {
            session.tally.clock = time;
            session.play(chosen);
        }
        session
    }

    pub fn position(&self) -> &P {
        &self.position
    }

    pub fn line(&self) -> &[(P::Move, Duration)] {
        &self.line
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

    /// Differs whenever [`Self::save`] would, but for parts of a second.
    pub fn revision(&self) -> Revision {
        Revision(self.tally.id, self.log.len(), self.tally.clock.as_secs(), self.tally.par)
    }

    /// Plays a move if it is legal and the puzzle is not solved.
    pub fn play(&mut self, chosen: P::Move) -> bool {
        let played = !self.position.is_solved() && self.advance(chosen);
        if played {
            self.undone.clear();
            self.write_log(&P::write_move(chosen));
        }
        played
    }

    pub fn undo(&mut self) -> bool {
        let Some((last, _)) = self.line.pop() else { return false };
        let back = P::reverse(last);
        self.position.play(back);
        self.changes.push(back);
        self.undone.push(last);
        self.tally.moves -= P::score(last).0;
        self.tally.lifts += P::score(back).1;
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

    /// Notes help. At the goal it changes nothing.
    pub fn help(&mut self, help: Help) {
        if !self.position.is_solved() && (help == Help::Hint || !self.tally.assisted) {
            self.tally.assisted = true;
            self.tally.hints += u32::from(help == Help::Hint);
            self.write_log(&help.to_string());
        }
    }

    fn advance(&mut self, chosen: P::Move) -> bool {
        if !self.position.play(chosen) {
            return false;
        }
        let (moves, lifts) = P::score(chosen);
        self.line.push((chosen, self.tally.clock));
        self.changes.push(chosen);
        self.tally.moves += moves;
        self.tally.lifts += lifts;
        self.tally.begun = true;
        if !self.tally.finished && self.position.is_solved() {
            (self.tally.finished, self.has_just_finished) = (true, true);
        }
        true
    }

    fn write_log(&mut self, event: &str) {
        let since = milliseconds(self.tally.clock).saturating_sub(self.logged_ms);
        self.logged_ms += since;
        let space = if self.log.is_empty() { "" } else { " " };
        write!(self.log, "{space}{since}:{event}").expect("a string takes any text");
    }

    pub fn save(&self) -> SavedGame {
        let Tally { id, board, origin, clock, par, .. } = &self.tally;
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
        P::KIND.check_playable(board.size()).ok()?;
        let mut session = Self::new(saved.id, Deal { board, origin: saved.origin.clone() })?;
        let is_whole =
            saved.log.split_whitespace().all(|entry| session.replay(entry) == Some(true));
        session.tally.clock = session.tally.clock.max(Duration::from_millis(saved.ms));
        session.tally.par = saved.par;
        session.take_changes();
        session.take_finish();
        Some((session, is_whole))
    }

    fn replay(&mut self, entry: &str) -> Option<bool> {
        let (since, event) = entry.split_once(':')?;
        self.tally.clock += Duration::from_millis(since.parse::<u32>().ok()?.into());
        Some(match (event, event.parse()) {
            ("undo", _) => self.undo(),
            ("redo", _) => self.redo(),
            (_, Ok(help)) => {
                self.help(help);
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
    use crate::slide::{Board, Move};

    fn session() -> Session<Board> {
        let board = AnyBoard::read(Kind::Slide, "1 2 3/4 0 6/7 5 8").unwrap();
        Session::new(7, Deal::given(board, Source::Supplied)).unwrap()
    }

    #[test]
    fn undo_clears_neither_help_nor_the_finish() {
        let mut game = session();
        game.help(Help::Hint);
        assert!(game.play(Move::Up) && game.play(Move::Left));
        assert!(!game.play(Move::Right), "a solved board takes no more moves");
        assert!(game.undo() && game.undo() && !game.undo());
        assert!(game.tally.assisted && game.tally.finished && !game.tally.is_timed());
        assert_eq!(game.tally.moves, 0);
    }

    #[test]
    fn a_damaged_log_stops_at_its_first_illegal_move() {
        let saved = SavedGame { log: "5:D 10:D 5:L".into(), ..session().save() };
        let (game, is_whole) = Session::<Board>::load(&saved).unwrap();
        assert_eq!((game.position().to_string(), is_whole), ("1 0 3/4 2 6/7 5 8".into(), false));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_saved_game_loads_as_it_was(events in prop::collection::vec((0..7usize, 0..900u64), 0..80)) {
            let mut game = session();
            for (event, wait) in events {
                game.tally.clock += Duration::from_millis(wait);
                match event {
                    4 => _ = game.undo(),
                    5 => _ = game.redo(),
                    6 => game.help(Help::Hint),
                    _ => _ = game.play(Move::ALL[event]),
                }
            }
            game.take_changes();
            game.take_finish();
            let (loaded, is_whole) = Session::<Board>::load(&game.save()).unwrap();
            prop_assert!(is_whole);
            prop_assert_eq!(format!("{loaded:?}"), format!("{game:?}"));
        }
    }
}
