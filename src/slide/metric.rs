//! The two ways of counting moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Move;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move, so `R2DLU3` is 7.
    #[default]
    Single,
    /// A run of tiles slid one way is one move, so `R2DLU3` is 4.
    Multi,
}

impl Metric {
    /// The number of moves, counted this way.
    pub(crate) fn length(self, moves: &[Move]) -> u32 {
        match self {
            Self::Single => moves.len() as u32,
            Self::Multi => moves.chunk_by(|a, b| a == b).count() as u32,
        }
    }

    /// The least by which the lengths of two solutions of one board can differ. A single-tile move
    /// always changes the colour of the gap's cell on a chessboard, so those lengths share a parity.
    pub(super) fn length_step(self) -> u32 {
        match self {
            Self::Single => 2,
            Self::Multi => 1,
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Single => "single",
            Self::Multi => "multi",
        })
    }
}
