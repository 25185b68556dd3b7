//! What is kept of one past game.

use std::hash::BuildHasher;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::fields::{is_default, read_fingerprint, write_fingerprint};
use super::game::milliseconds;
use super::puzzles::blur;
use super::puzzles::slide::StarLimits;
use super::{BlurGame, GameInfo, Origin, Par, PuzzleKind, SavedGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Ending {
    Solved,
    Abandoned,
}

/// A past game without its board and log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub id: u64,
    pub at: Timestamp,
    pub origin: Origin,
    #[serde(serialize_with = "write_fingerprint", deserialize_with = "read_fingerprint")]
    pub fingerprint: u64,
    pub ending: Ending,
    pub ms: u64,
    pub moves: u32,
    pub par: Option<Par>,
    pub hints: u32,
    pub lifts: u32,
    pub assisted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undone: u32,
    /// See [`GameInfo::late_help`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub late_help: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_solver: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub method_moves: Option<u32>,
}

/// The same for every ending of one game, and for no other game. It is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameKey(u64);

impl GameKey {
    /// A file that was edited by hand may repeat an id, so the board and the source count too.
    fn new(id: u64, fingerprint: u64, origin: &Origin) -> Self {
        let parts = (id, fingerprint, std::mem::discriminant(&origin.source));
        Self(foldhash::quality::FixedState::default().hash_one(parts))
    }

    pub(super) fn of(game: &GameInfo) -> Self {
        Self::new(game.id, game.board.fingerprint(), &game.origin)
    }
}

impl GameRecord {
    pub fn new(info: &GameInfo, saved: &SavedGame, at: Timestamp) -> Self {
        Self {
            id: info.id,
            at,
            origin: info.origin.clone(),
            fingerprint: info.board.fingerprint(),
            ending: if info.is_won() { Ending::Solved } else { Ending::Abandoned },
            ms: milliseconds(info.clock),
            moves: info.moves,
            par: info.marks.par,
            hints: info.hints,
            lifts: BlurGame::load(saved).map_or(0, |(game, _)| game.position().lifts()),
            assisted: info.assisted,
            undone: info.undone,
            late_help: info.late_help,
            by_solver: info.by_solver,
            method_moves: info.marks.method_moves,
        }
    }

    pub fn key(&self) -> GameKey {
        GameKey::new(self.id, self.fingerprint, &self.origin)
    }

    /// The moves that records and stars go by.
    pub fn moves_made(&self) -> u32 {
        self.moves.saturating_add(self.undone)
    }

    /// Why this game sets no record, if it sets none.
    pub fn unranked(&self) -> Option<&'static str> {
        if self.assisted { Some("assisted") } else { self.origin.unranked() }
    }

    /// Help cannot take a game that is going badly out of the averages: it then counts as the
    /// worst, as if it had been given up.
    pub fn is_in_averages(&self) -> bool {
        self.origin.unranked().is_none() && (!self.assisted || self.late_help)
    }

    /// The time of a solved game that can set a record.
    pub fn ranked_time(&self) -> Option<u64> {
        self.time().filter(|_| self.unranked().is_none())
    }

    /// The time of a solved game.
    pub fn time(&self) -> Option<u64> {
        (self.ending == Ending::Solved).then_some(self.ms)
    }

    /// Whether the player finished a board, with or without hints, that was not a lesson.
    pub fn is_own_solve(&self) -> bool {
        self.ending == Ending::Solved && !self.by_solver && !self.origin.source.is_lesson()
    }

    pub fn over_par(&self) -> Option<u32> {
        let par = self.par.filter(|par| par.proven && self.ending == Ending::Solved)?;
        self.moves_made().checked_sub(par.length)
    }

    /// One for finishing. With no help, the puzzle may give more.
    pub fn stars(&self) -> u8 {
        match (self.ending, self.origin.recipe.kind()) {
            (Ending::Abandoned, _) => 0,
            (Ending::Solved, _) if self.assisted => 1,
            (Ending::Solved, PuzzleKind::Slide) => {
                let par = self.par.map_or(0, |par| par.length);
                StarLimits::new(par, self.method_moves).stars(self.moves_made())
            }
            (Ending::Solved, PuzzleKind::Blur) => blur::stars(self.lifts),
        }
    }
}
