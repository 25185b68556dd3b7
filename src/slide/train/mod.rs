//! Training the large-board solver's models on its own solutions. No part of the stable API.
//!
//! A beam solves random boards. In hindsight, one position of each layer led to the solution, and
//! the model learns to score that one below others drawn from the same layer.

mod collect;
mod learner;
mod sample;

use std::collections::VecDeque;

use collect::SampleCollector;
use learner::Learner;

use super::solve::anytime::heuristic::Heuristic;
use super::solve::anytime::model::ScoreModel;
use crate::Size;
use crate::rng::Rng;
use crate::slide::{Board, BoardError, Metric, Move, scramble};

/// The samples behind each step of the learner.
const BATCH: usize = 256;

/// Batches are drawn from this many recent samples, since those of one board are much alike.
const POOL: usize = 20_000;

/// The samples over which the learning rate rises to its full value.
const WARM_UP: usize = 10_000;

/// One board in this many is a random walk from the goal, as boards in play often are.
const WALKS: usize = 8;

/// The number of progress reports in a stage.
const REPORTS: usize = 8;

/// Learning starts when there are this many samples to draw from.
const MIN_POOL: usize = POOL / 10;

/// With a smaller board or a narrower beam, too few layers have enough positions for a sample.
const MIN_CELLS: usize = 16;
const MIN_STAGE_WIDTH: usize = 24;

/// The settings of one run of training. The same stage, from the same model, gives the same model.
#[derive(Clone, Debug)]
pub struct TrainingRun {
    /// The sizes to draw boards from.
    pub sizes: Vec<Size>,
    /// How moves are counted.
    pub metric: Metric,
    /// The width of the beam.
    pub width: usize,
    /// One layer in this many gives a sample.
    pub spacing: usize,
    /// The samples to learn from.
    pub samples: usize,
    /// The learning rate at the start. It falls linearly to zero.
    pub rate: f32,
    /// Fixes the boards and all other draws.
    pub seed: u64,
}

/// How the last part of a stage went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// The samples learned from since the stage began.
    pub samples: usize,
    /// The mean length over the mean Manhattan distance, on uniformly random boards.
    pub ratio: f64,
    /// The mean loss.
    pub loss: f32,
}

/// Why a stage cannot run.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// The model to start from is damaged, or has another layout.
    #[error("the file to start from is not a model of this layout")]
    Model,
    /// The stage could give no samples.
    #[error(
        "a stage needs sizes of at least {MIN_CELLS} cells, a width of at least {MIN_STAGE_WIDTH} and a spacing of at least 1"
    )]
    TrainingRun,
    /// A size is past the limits.
    #[error(transparent)]
    Size(#[from] BoardError),
}

/// Trains the model in the file `start`, or a new one, and returns the file of the result.
pub fn train(
    start: Option<&[u8]>,
    stage: &TrainingRun,
    mut on_report: impl FnMut(Report),
) -> Result<Vec<u8>, TrainError> {
    let fewest_cells = stage.sizes.iter().map(|size| size.cells()).min();
    if fewest_cells < Some(MIN_CELLS) || stage.width < MIN_STAGE_WIDTH || stage.spacing == 0 {
        return Err(TrainError::TrainingRun);
    }
    let mut rng = Rng::new(stage.seed);
    let model = match start {
        Some(bytes) => ScoreModel::from_bytes(bytes).ok_or(TrainError::Model)?,
        None => learner::untrained(&mut rng),
    };
    let steering = Heuristic::for_board(stage.sizes[0], stage.metric).steering;
    let mut heuristic = Heuristic { model, steering };
    let mut learner = Learner::new();
    let mut pool = VecDeque::new();
    let (mut made, mut used) = (0, 0);
    for part in 1..=REPORTS {
        let (mut length, mut manhattan, mut loss, mut steps) = (0.0, 0.0, 0.0, 0.0);
        while used < stage.samples * part / REPORTS {
            if used + BATCH > made || made < MIN_POOL {
                let size = stage.sizes[rng.below(stage.sizes.len())];
                let is_walk = rng.below(WALKS) == 0;
                let board =
                    if is_walk { walk(size, &mut rng) } else { scramble(size, rng.next_u64()) }?;
                let (moves, samples) =
                    SampleCollector::collect(&board, &heuristic, stage, &mut rng);
                if !is_walk {
                    length += f64::from(moves);
                    manhattan += f64::from(board.manhattan());
                }
                made += samples.len();
                pool.extend(samples);
                pool.drain(..pool.len().saturating_sub(POOL));
            } else {
                let batch: Vec<_> = (0..BATCH).map(|_| &pool[rng.below(pool.len())]).collect();
                let share =
                    (1.0 - used as f32 / stage.samples as f32).min(used as f32 / WARM_UP as f32);
                loss += learner.learn(&mut heuristic.model, &batch, stage.rate * share);
                steps += 1.0;
                used += BATCH;
            }
        }
        on_report(Report { samples: used, ratio: length / manhattan, loss: loss / steps });
    }
    Ok(learner::to_bytes(&heuristic.model))
}

/// A board after 4 to 63 random moves for each cell, so that the distances vary.
fn walk(size: Size, rng: &mut Rng) -> Result<Board, BoardError> {
    let mut board = Board::goal(size)?;
    for _ in 0..size.cells() * (4 + rng.below(60)) {
        board.slide(Move::ALL[rng.below(4)]);
    }
    Ok(board)
}
