//! What can be done to a game, and what comes of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Assist, Marks, Replay};

/// `M` is the puzzle's move.
#[derive(Clone, Debug)]
pub(crate) enum Change<M> {
    /// Plays these moves, as far as they are legal.
    Play(Vec<M>),
    Undo,
    Redo,
    /// Undoes moves until this many are left.
    RewindTo(usize),
    Assist(Assist),
    /// Starts to play a solution on the board.
    PlaySolution(Vec<M>),
    /// Takes the solution that is playing to this place, by making or undoing its moves.
    SetPlayback(Replay),
    StopPlayback,
    SetMarks(Marks),
    /// Adds to the clock.
    Wait(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event<M> {
    /// A move was made on the board. Undo makes the reverse of the move that it takes back.
    Moved(M),
    /// The game is now in progress, so leaving it would lose something.
    Begun,
    /// It has had its first help.
    Helped,
    /// It has come to its end for the first time.
    Finished,
}

impl<M: Copy> Event<M> {
    pub fn played(&self) -> Option<M> {
        if let Self::Moved(played) = self { Some(*played) } else { None }
    }
}

/// A move that was made on the board at some time, by playing, undoing or redoing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PastMove<M> {
    pub played: M,
    pub time: Duration,
    /// How many moves led to the position that it was made in.
    pub moves_before: usize,
    pub is_undo: bool,
    /// The last help that was asked for since the move before.
    pub help: Option<Assist>,
}
