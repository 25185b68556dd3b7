//! The way to the goal that Slide's hints follow.

use crate::slide::{Metric, Move, Solution};

/// It always leads from the current position, and only a shorter one replaces it. So following
/// hints never lengthens it, and cannot cycle.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub moves: Vec<Move>,
    metric: Metric,
    pub lower_bound: u32,
    /// The player moved off this plan, or its search was cut short. Unless it is proven, it is hidden
    /// until the next search.
    pub is_stale: bool,
}

impl Plan {
    pub fn new(solution: &Solution) -> Self {
        let &Solution { metric, lower_bound, .. } = solution;
        Self { moves: solution.moves.to_vec(), metric, lower_bound, is_stale: false }
    }

    pub fn length(&self) -> u32 {
        self.metric.length(&self.moves)
    }

    pub fn is_proven(&self) -> bool {
        self.length() == self.lower_bound
    }

    /// Takes what is better in another solution from the same position.
    pub fn offer(&mut self, solution: &Solution) {
        if solution.length() < self.length() {
            self.moves = solution.moves.to_vec();
        }
        self.lower_bound = self.lower_bound.max(solution.lower_bound);
        self.is_stale = false;
    }

    pub fn follow(&mut self, played: &[Move]) {
        let shared = self.moves.iter().zip(played).take_while(|(a, b)| a == b).count();
        self.moves.drain(..shared);
        for direction in &played[shared..] {
            if self.moves.first() == Some(direction) {
                self.moves.remove(0);
            } else {
                self.moves.insert(0, direction.opposite());
                self.is_stale = true;
            }
        }
        self.lower_bound = self.lower_bound.saturating_sub(self.metric.length(played));
    }
}
