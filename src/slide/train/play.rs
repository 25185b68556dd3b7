//! Solving boards to collect samples.

use std::array::from_fn;

use super::Stage;
use super::sample::{POSITIONS, Sample};
use crate::rng::Rng;
use crate::slide::Board;
use crate::slide::solve::anytime::beam::{Beam, Means};
use crate::slide::solve::anytime::descent::{Pilot, descend};
use crate::slide::solve::anytime::grid::{self, Grid};
use crate::slide::solve::anytime::guide::Guide;
use crate::{Budget, Size};

/// Solves boards with a beam of one width, and notes what it could have known sooner.
pub(super) struct Player<'a> {
    guide: &'a Guide,
    stage: &'a Stage,
    rng: &'a mut Rng,
    samples: Vec<Sample>,
    /// Positions drawn from the running beam, by depth.
    rivals: Vec<(usize, [Grid; POSITIONS - 1])>,
}

impl<'a> Player<'a> {
    /// The length of the solution found, and the samples that it gave.
    pub fn play(
        board: &Board,
        guide: &'a Guide,
        stage: &'a Stage,
        rng: &'a mut Rng,
    ) -> (usize, Vec<Sample>) {
        let mut player = Self { guide, stage, rng, samples: Vec::new(), rivals: Vec::new() };
        let means = Means { threads: 1, memory: 1 << 28 };
        let moves = descend(board, usize::MAX, &mut player, means, &Budget::unlimited().start());
        (moves.expect("there is no limit").len(), player.samples)
    }
}

impl Pilot for Player<'_> {
    fn guide(&self, _: Size) -> &Guide {
        self.guide
    }

    fn width(&mut self, _: usize, _: u32) -> usize {
        self.stage.width
    }

    fn watch(&mut self, board: &Board, beam: &mut Beam, ended: bool) {
        if !ended {
            if beam.width() >= POSITIONS && self.rng.below(self.stage.spacing) == 0 {
                let mut leaves: [usize; POSITIONS - 1] = from_fn(|_| self.rng.below(beam.width()));
                leaves.sort_unstable();
                self.rivals.push((beam.depth(), leaves.map(|leaf| beam.position(leaf).clone())));
            }
            return;
        }
        let mut moves = beam.best_moves();
        if beam.best_manhattan() > 0 {
            // The last moves before a stall are no example to follow.
            moves.truncate(moves.len().saturating_sub(20));
        }
        let mut winner = Grid::new(board);
        let mut rivals = self.rivals.drain(..).peekable();
        for (depth, direction) in (1..).zip(moves) {
            winner.slide(grid::gap_step(direction));
            if let Some((_, rivals)) = rivals.next_if(|&(at, _)| at == depth) {
                let grids = from_fn(|n| n.checked_sub(1).map_or(&winner, |n| &rivals[n]));
                self.samples.push(Sample::new(board.size(), grids));
            }
        }
    }
}
