//! The lengths that a Slide game is measured against.

use serde::{Deserialize, Serialize};

use crate::slide::{Solution, StagePar};

/// The shortest solution known from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Par {
    pub length: u32,
    pub proven: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Marks {
    pub par: Option<Par>,
    /// The moves that the lessons' method takes.
    pub method_moves: Option<u32>,
}

impl Marks {
    /// Keeps whichever par is shorter, or else proven.
    pub fn with_par(self, other: Option<Par>) -> Self {
        let par = self.par.into_iter().chain(other).min_by_key(|par| (par.length, !par.proven));
        Self { par, ..self }
    }

    pub fn has_proven_par(self) -> bool {
        self.par.is_some_and(|par| par.proven)
    }
}

impl From<&Solution> for Par {
    fn from(solution: &Solution) -> Self {
        Self { length: solution.length(), proven: solution.is_optimal() }
    }
}

impl From<&StagePar> for Par {
    fn from(par: &StagePar) -> Self {
        Self { length: par.best.len() as u32, proven: par.proven }
    }
}
