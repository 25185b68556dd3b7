//! A Blur board as its maker sees it: the drops, and the cells that the player will not read.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::BlurLevel;
use crate::blur::{self, Board, DropSize, InkDrop, Level, MAX_DROPS, NoAnswer, Outcome};
use crate::game::Unplayable;
use crate::{Budget, Size};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BlurDraft {
    size: Size,
    /// Oldest first.
    drops: Vec<InkDrop>,
    /// Columns and rows.
    faded: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BlurVerdict {
    NoDrops,
    /// There is no level if the named techniques do not finish the board.
    OneSolution(Option<Level>),
    /// Another solution has the drops `theirs` in place of `ours`.
    SeveralSolutions {
        ours: Vec<InkDrop>,
        theirs: Vec<InkDrop>,
    },
    /// The time ran out before a second solution was found or ruled out.
    Undecided,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DraftError {
    #[error("a {0} drop there would leave the cloth")]
    OffTheCloth(DropSize),
    #[error("a board has at most {MAX_DROPS} drops")]
    TooManyDrops,
    #[error("no drop covers this cell")]
    NoDropHere,
}

impl BlurDraft {
    pub fn drops(&self) -> &[InkDrop] {
        &self.drops
    }

    pub fn faded_count(&self) -> usize {
        self.faded.len()
    }

    pub fn add(&mut self, drop: InkDrop) -> Result<(), DraftError> {
        if !drop.lies_on(self.size) {
            return Err(DraftError::OffTheCloth(drop.size));
        }
        if self.drops.len() == MAX_DROPS as usize {
            return Err(DraftError::TooManyDrops);
        }
        self.drops.push(drop);
        Ok(())
    }

    /// Lifts the newest drop that is the same as `wanted`, or else has its centre, or else covers
    /// its centre.
    pub fn lift(&mut self, wanted: InkDrop) -> Result<(), DraftError> {
        let centre = self.size.cell(wanted.x, wanted.y);
        let drops = self.drops.iter().enumerate();
        let covering = drops.filter(|(_, drop)| drop.cells(self.size).any(|cell| cell == centre));
        let (index, _) = covering
            .max_by_key(|&(_, &drop)| (drop == wanted, (drop.x, drop.y) == (wanted.x, wanted.y)))
            .ok_or(DraftError::NoDropHere)?;
        self.drops.remove(index);
        Ok(())
    }

    pub fn toggle_fade(&mut self, place: (usize, usize)) {
        if !self.faded.remove(&place) {
            self.faded.insert(place);
        }
    }

    pub fn blank(size: Size) -> Self {
        Self { size, drops: Vec::new(), faded: BTreeSet::new() }
    }

    /// The board is solved, to get its drops.
    pub fn from_board(board: Board, budget: &Budget) -> Result<Self, Unplayable> {
        let drops = match blur::solve(&board, budget) {
            Outcome::Solved(drops) => Ok(drops),
            Outcome::Impossible(reason) => Err(NoAnswer::Impossible(reason)),
            Outcome::GaveUp => Err(NoAnswer::GaveUp),
        };
        let drops = drops.map_err(|reason| Unplayable::NoSolution(reason.into()))?;
        let size = board.size();
        let faded = (0..size.cells()).filter(|&cell| board.density(cell).is_none());
        Ok(Self { size, drops, faded: faded.map(|cell| size.xy(cell)).collect() })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn board(&self) -> Board {
        let cells = blur::paint(self.size, &self.drops).into_iter().enumerate();
        let cells =
            cells.map(|(cell, ink)| (!self.faded.contains(&self.size.xy(cell))).then_some(ink));
        Board::from_cells(self.size, self.drops.len() as u32, cells.collect())
            .expect("a draft keeps within a board's limits")
    }

    pub fn is_sound(&self) -> bool {
        self.drops.len() <= MAX_DROPS as usize && self.resized(self.size) == *self
    }

    /// The same top left corner on another cloth. What no longer lies on it is left out.
    pub fn resized(&self, size: Size) -> Self {
        let drops = self.drops.iter().copied().filter(|drop| drop.lies_on(size));
        let faded = self.faded.iter().copied().filter(|&(x, y)| x < size.width && y < size.height);
        Self { size, drops: drops.collect(), faded: faded.collect() }
    }

    pub fn judge(&self, budget: &Budget) -> BlurVerdict {
        if self.drops.is_empty() {
            return BlurVerdict::NoDrops;
        }
        let board = self.board();
        match blur::other_solution(&board, &self.drops, &[], &budget.start()) {
            Outcome::Solved(other) => BlurVerdict::SeveralSolutions {
                ours: blur::difference(&self.drops, &other),
                theirs: blur::difference(&other, &self.drops),
            },
            Outcome::Impossible(_) => BlurVerdict::OneSolution(blur::explain(&board, budget).level),
            Outcome::GaveUp => BlurVerdict::Undecided,
        }
    }

    pub fn level_fields(&self, verdict: &BlurVerdict) -> Option<BlurLevel> {
        let level = match verdict {
            BlurVerdict::NoDrops => return None,
            BlurVerdict::OneSolution(level) => *level,
            BlurVerdict::SeveralSolutions { .. } | BlurVerdict::Undecided => None,
        };
        Some(BlurLevel::new(&self.board(), self.drops.clone(), level))
    }
}
