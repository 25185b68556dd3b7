//! The way to the goal that Slide's hints follow.

use std::collections::VecDeque;

use crate::slide::{Move, Solution};

/// It always leads from the current position, and only a shorter one replaces it. So following
/// hints never lengthens it, and cannot cycle.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub moves: VecDeque<Move>,
    pub lower_bound: u32,
    /// It is only a fallback until a search looks again, as after the player has left it.
    pub is_stale: bool,
}

impl Plan {
    pub fn new(solution: &Solution) -> Self {
        let moves = solution.moves.iter().copied().collect();
        Self { moves, lower_bound: solution.lower_bound, is_stale: false }
    }

    pub fn length(&self) -> u32 {
        self.moves.len() as u32
    }

    pub fn is_proven(&self) -> bool {
        self.length() == self.lower_bound
    }

    /// Takes what is better in another solution from the same position.
    pub fn offer(&mut self, solution: &Solution) {
        if solution.moves.len() < self.moves.len() {
            self.moves = solution.moves.iter().copied().collect();
        }
        self.lower_bound = self.lower_bound.max(solution.lower_bound);
        self.is_stale = false;
    }

    pub fn follow(&mut self, played: Move) {
        if self.moves.front() == Some(&played) {
            self.moves.pop_front();
        } else {
            self.moves.push_front(played.opposite());
            self.is_stale = true;
        }
        self.lower_bound = self.lower_bound.saturating_sub(1);
    }
}
