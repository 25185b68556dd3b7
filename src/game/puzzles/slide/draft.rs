//! A Slide board in the editor. It may be one that cannot be solved.

use serde::{Deserialize, Serialize};

use crate::game::Solvers;
use crate::slide::{Board, Solution, SolveOptions};
use crate::{Budget, Size};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SlideDraft(pub Board);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SlideVerdict {
    Goal,
    /// Exchanging these two tiles makes it solvable.
    Unsolvable {
        swap: (u16, u16),
    },
    /// The shortest solution found.
    Solvable(Solution),
}

impl SlideDraft {
    /// The board with the contents of two cells exchanged. Either may be the gap.
    pub fn swapped(&self, a: usize, b: usize) -> Self {
        let mut tiles = self.0.tiles().to_vec();
        tiles.swap(a, b);
        Self(Board::from_permutation(self.0.size(), tiles))
    }

    pub fn blank(size: Size) -> Self {
        Self(Board::goal(size).expect("a size that the game plays is a board's"))
    }

    /// At another size the tiles start again from the goal.
    pub fn resized(&self, size: Size) -> Self {
        if size == self.0.size() { self.clone() } else { Self::blank(size) }
    }

    pub fn judge(
        &self,
        solvers: &Solvers,
        budget: &Budget,
        report: &dyn Fn(SlideVerdict),
    ) -> SlideVerdict {
        if self.0.is_solved() {
            return SlideVerdict::Goal;
        }
        let mut report = |better: &Solution| report(SlideVerdict::Solvable(better.clone()));
        match solvers.slide.solve_reporting(&self.0, &SolveOptions::default(), budget, &mut report)
        {
            Ok(solution) => SlideVerdict::Solvable(solution),
            Err(_) => SlideVerdict::Unsolvable {
                swap: self.0.check_solvable().expect_err("the solver takes any other board").swap,
            },
        }
    }
}
