//! The searches that a Blur game asks for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::job::Task;
use crate::blur::{self, Board, Correction, Explanation, Hint, InkDrop, Level, Step};
use crate::game::analysis::{Judgement, judge_moves};
use crate::game::{BlurMove, PastMove};

const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindHint {
    pub board: Board,
    pub placed: Vec<InkDrop>,
    pub crossed: Vec<InkDrop>,
}

impl FindHint {
    pub(super) fn run(self, task: &Task<Option<Hint>>) -> anyhow::Result<Option<Hint>> {
        Ok(blur::hint(&self.board, &self.placed, &self.crossed, &task.budget(TIME_LIMIT))?)
    }
}

/// Finds the hints that finish the board.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SolveCloth {
    pub board: Board,
    pub placed: Vec<InkDrop>,
}

impl SolveCloth {
    pub(super) fn run(self, task: &Task<Vec<Hint>>) -> anyhow::Result<Vec<Hint>> {
        Ok(blur::complete(&self.board, &self.placed, &task.budget(TIME_LIMIT))?)
    }
}

/// Finds the answer that is nearest to the drops placed.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CheckDrops {
    pub board: Board,
    pub placed: Vec<InkDrop>,
}

impl CheckDrops {
    pub(super) fn run(self, task: &Task<Vec<InkDrop>>) -> anyhow::Result<Vec<InkDrop>> {
        let budget = task.budget(TIME_LIMIT);
        let Correction { lift, place, .. } =
            Correction::new(&self.board, &self.placed, &budget.start())?;
        Ok([blur::difference(&self.placed, &lift), place].concat())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ExplainCloth(pub Board);

/// The reasoning that solves a whole board.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub steps: Vec<Step>,
    pub level: Option<Level>,
}

impl ExplainCloth {
    pub(super) fn run(self, task: &Task<Walk>) -> anyhow::Result<Walk> {
        let Explanation { steps, level, .. } = blur::explain(&self.0, &task.budget(TIME_LIMIT));
        Ok(Walk { steps, level })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct JudgeMoves {
    pub board: Board,
    pub timeline: Vec<PastMove<BlurMove>>,
}

impl JudgeMoves {
    pub(super) fn run(self, task: &Task<Vec<Judgement>>) -> anyhow::Result<Vec<Judgement>> {
        Ok(judge_moves(&self.board, &self.timeline, &task.budget(TIME_LIMIT)))
    }
}
