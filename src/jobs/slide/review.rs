//! The searches that judge games which have been played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::plan::{LARGE_SOLVE, STAGE};
use crate::game::analysis::{StageSample, Timeline};
use crate::game::{Game, Par, SavedGame};
use crate::jobs::job::Task;
use crate::slide::{Board, Move, Review, Stage, StageSolver};

/// Enough to beat nearly any game that a person plays.
const BRIEF_SOLVE: Duration = Duration::from_millis(50);
/// Each report copies the review, so a long game reports no more often than this.
const MAX_REVIEW_REPORTS: usize = 64;

/// Judges each move against a shortest solution.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReviewMoves(pub Review);

impl ReviewMoves {
    pub(in crate::jobs) fn run(self, task: &Task<Review>) -> anyhow::Result<Review> {
        let Self(mut review) = self;
        let interval = review.moves.len() / MAX_REVIEW_REPORTS + 1;
        let mut facts = 0;
        review.analyse(&task.solvers.slide, &|time| task.budget(time), &mut |so_far| {
            if facts % interval == 0 {
                task.report(so_far.clone());
            }
            facts += 1;
        });
        Ok(review)
    }
}

/// Judges each stage in turn. A solution that cannot be beaten has wasted nothing, even where a
/// stage took more than its par.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReviewStages {
    pub start: Board,
    pub moves: Vec<Move>,
    pub stages: Vec<Stage>,
    /// The board's, if one is known.
    pub par: Option<Par>,
}

/// A game's stages, as far as they are judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StageReview {
    pub stages: Vec<Stage>,
    /// The game's own length, if no shorter solution of the whole board was found.
    pub unbeaten: Option<Par>,
    /// The shortest solution known, if the game is one.
    pub par: Option<Par>,
}

impl ReviewStages {
    pub(in crate::jobs) fn run(self, task: &Task<StageReview>) -> anyhow::Result<StageReview> {
        let Self { start, moves, stages, par } = self;
        let length = moves.len() as u32;
        let mut best = None;
        if start.is_solved_by(&moves) {
            best = par;
            for time in [BRIEF_SOLVE, LARGE_SOLVE] {
                // A small board's par can be proven, and the headline must not give another figure.
                let is_enough =
                    |best: Par| best.proven || (best.length < length && !start.is_small());
                if !best.is_some_and(is_enough) {
                    best = Some((&task.solvers.slide.solve(&start, &task.budget(time))?).into());
                }
            }
        }
        let unbeaten = best.filter(|best| best.length >= length);
        let unbeaten = unbeaten.map(|best| Par { length, ..best });
        let mut review = StageReview { stages, unbeaten, par: best };
        let mut solver = StageSolver::default();
        for index in 0..review.stages.len() {
            let judge = if unbeaten.is_some() { StageSolver::find_par } else { StageSolver::judge };
            judge(&mut solver, &mut review.stages[index], &moves, &task.budget(STAGE));
            task.report(review.clone());
        }
        Ok(review)
    }
}

/// Measures the stages of each solve in turn.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SampleStages(pub Vec<SavedGame>);

impl SampleStages {
    pub(in crate::jobs) fn run(
        self,
        task: &Task<Vec<Vec<StageSample>>>,
    ) -> anyhow::Result<Vec<Vec<StageSample>>> {
        let mut solver = StageSolver::default();
        let mut samples = Vec::new();
        for (game, _) in self.0.iter().take_while(|_| !task.is_cancelled()).filter_map(Game::load) {
            let boards = Timeline::all(&game);
            let sample = |board| StageSample::all(board, &mut solver, &task.budget(STAGE));
            samples.push(boards.iter().flat_map(sample).collect());
            task.report(samples.clone());
        }
        Ok(samples)
    }
}
