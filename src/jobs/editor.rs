//! The searches that the editor asks for.

use std::time::Duration;

use anyhow::Context as _;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::job::Task;
use crate::game::{AnyBoard, Draft, Verdict};

/// A key waits this long for a draft's verdict, or for the solution that a draft is made from.
const QUICK_SEARCH: Duration = Duration::from_secs(1);
/// How long the solvers may work on a draft. Any change to it starts them again.
const VERDICT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct JudgeDraft(pub Draft);

impl JudgeDraft {
    pub(super) fn run(self, task: &Task<Verdict>) -> anyhow::Result<Verdict> {
        Ok(self.0.judge(task.solvers, &task.budget(VERDICT_TIME), &|so_far| task.report(so_far)))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MakeDraft(pub AnyBoard);

impl MakeDraft {
    pub(super) fn run(self, task: &Task<Draft>) -> anyhow::Result<Draft> {
        Ok(Draft::from_board(self.0, &task.budget(QUICK_SEARCH))?)
    }
}

/// Makes a draft into a level of a pack.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MakeLevel {
    pub draft: Draft,
    /// With none, the draft is judged first.
    pub verdict: Option<Verdict>,
}

impl MakeLevel {
    pub(super) fn run(self, task: &Task<Box<RawValue>>) -> anyhow::Result<Box<RawValue>> {
        let Self { draft, verdict } = self;
        draft.playable_board()?;
        let judge = || draft.judge(task.solvers, &task.budget(QUICK_SEARCH), &|_| {});
        draft.to_level(&verdict.unwrap_or_else(judge)).context("this board has not been solved")
    }
}
