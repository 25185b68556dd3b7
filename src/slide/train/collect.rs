//! Solving boards to collect samples.

use std::array::from_fn;

use super::TrainingRun;
use super::sample::{POSITIONS, Sample};
use crate::rng::Rng;
use crate::slide::solve::anytime::beam::{Beam, BeamLimits};
use crate::slide::solve::anytime::grid::{self, PaddedGrid};
use crate::slide::solve::anytime::heuristic::Heuristic;
use crate::slide::solve::anytime::run::{WidthPolicy, run_to_goal};
use crate::slide::{Board, Metric};
use crate::{Budget, Size};

/// The last moves before a stall are bad examples, so this many give no samples.
const STALLED_MOVES: usize = 20;

/// The memory of a beam, which is far more than a training width needs.
const BEAM_BYTES: usize = 256 << 20;

/// Solves boards with a beam of fixed width, and takes samples from its layers.
pub(super) struct SampleCollector<'a> {
    heuristic: &'a Heuristic,
    stage: &'a TrainingRun,
    rng: &'a mut Rng,
    samples: Vec<Sample>,
    /// Positions drawn from the running beam, by depth.
    others: Vec<(usize, [PaddedGrid; POSITIONS - 1])>,
}

impl<'a> SampleCollector<'a> {
    /// The length of the solution found, and the samples that it gave.
    pub fn collect(
        board: &Board,
        heuristic: &'a Heuristic,
        stage: &'a TrainingRun,
        rng: &'a mut Rng,
    ) -> (u32, Vec<Sample>) {
        let mut collector = Self { heuristic, stage, rng, samples: Vec::new(), others: Vec::new() };
        let limits = BeamLimits { threads: 1, memory: BEAM_BYTES };
        let moves = run_to_goal(
            board,
            stage.metric,
            usize::MAX,
            &mut collector,
            limits,
            &Budget::unlimited().start(),
        );
        (stage.metric.length(&moves.expect("there is no limit")), collector.samples)
    }
}

impl WidthPolicy for SampleCollector<'_> {
    fn heuristic(&self, _: Size) -> &Heuristic {
        self.heuristic
    }

    fn width(&mut self, _: usize, _: u32) -> usize {
        self.stage.width
    }

    fn on_layer(&mut self, beam: &mut Beam) {
        if beam.width() >= POSITIONS && self.rng.below(self.stage.spacing) == 0 {
            let mut leaves: [usize; POSITIONS - 1] = from_fn(|_| self.rng.below(beam.width()));
            leaves.sort_unstable();
            self.others.push((beam.depth(), leaves.map(|leaf| beam.position(leaf).clone())));
        }
    }

    fn on_beam_end(&mut self, board: &Board, beam: &Beam) {
        let mut moves = beam.best_moves();
        if beam.best_manhattan() > 0 {
            moves.truncate(moves.len().saturating_sub(STALLED_MOVES));
        }
        let mut on_path = PaddedGrid::new(board);
        let mut others = self.others.drain(..).peekable();
        let is_multi = self.stage.metric == Metric::Multi;
        for (depth, run) in (1..).zip(moves.chunk_by(|a, b| is_multi && a == b)) {
            for &direction in run {
                on_path.slide(grid::gap_step(direction));
            }
            if let Some((_, others)) = others.next_if(|&(at, _)| at == depth) {
                let grids = from_fn(|n| if n == 0 { &on_path } else { &others[n - 1] });
                self.samples.push(Sample::new(board.size(), grids));
            }
        }
    }
}
