//! Making a level: the board that is being built, and what the solvers say of it.

mod blur_draft;
mod draft;
#[cfg(test)]
mod tests;
mod undo_stack;
mod verdict;

use std::time::Duration;

pub(crate) use blur_draft::BlurDraft;
pub(crate) use draft::{Draft, swap_cells};
pub(crate) use undo_stack::UndoStack;
pub(crate) use verdict::{SolvedBoard, Verdict};

use super::{Job, JobQueue, PuzzleKind, Recipe};

/// How long the solvers may work on a draft. Any change to it starts them again.
const VERDICT_TIME: Duration = Duration::from_secs(10);

/// Names a level of the pack being edited, wherever it is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LevelKey(pub u64);

/// What undo brings back.
#[derive(Clone, Debug, PartialEq)]
struct State {
    draft: Draft,
    /// The level that the draft was opened from.
    level: Option<LevelKey>,
}

/// One puzzle's draft, with its undo and its verdict.
#[derive(Debug)]
pub(crate) struct Editor {
    states: UndoStack<State>,
    /// The draft that `verdict` and `search` are about.
    judged: Option<Draft>,
    verdict: Option<Verdict>,
    search: Option<Job<Verdict>>,
}

impl Editor {
    pub fn new(kind: PuzzleKind) -> Self {
        let draft =
            Draft::blank(kind, Recipe::first(kind).size()).expect("the usual size is playable");
        let states = UndoStack::new(State { draft, level: None });
        Self { states, judged: None, verdict: None, search: None }
    }

    pub fn draft(&self) -> &Draft {
        &self.states.current().draft
    }

    pub fn level(&self) -> Option<LevelKey> {
        self.states.current().level
    }

    /// Changes the draft, as one step for undo.
    pub fn change(&mut self, draft: Draft) {
        self.open(draft, self.level());
    }

    /// Starts on another board, which may be a level of the pack.
    pub fn open(&mut self, draft: Draft, level: Option<LevelKey>) {
        let state = State { draft, level };
        if state != *self.states.current() {
            self.states.push(state);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.states.previous().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.states.next().is_some()
    }

    pub fn undo(&mut self) -> bool {
        self.states.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.states.redo()
    }

    /// What is known so far of the draft as it is now.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|_| self.judged.as_ref() == Some(self.draft()))
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Judges the draft if it has changed, and takes the results. The error is a search that failed.
    pub fn sync(&mut self, jobs: &mut JobQueue) -> Result<(), String> {
        if self.judged.as_ref() != Some(self.draft()) {
            let draft = self.draft().clone();
            self.judged = Some(draft.clone());
            self.verdict = Verdict::without_search(&draft);
            self.search = self.verdict.is_none().then(|| {
                jobs.start(move |task| {
                    let budget = task.budget(VERDICT_TIME);
                    Ok(Verdict::search(&draft, task.solver, &budget, &|so_far| task.report(so_far)))
                })
            });
        }
        if let Some(verdict) = Job::take_latest(&mut self.search) {
            self.verdict = Some(verdict?);
        }
        Ok(())
    }

    /// Stops the search, if there is one. The next `sync` starts it again.
    pub fn pause(&mut self) {
        if self.search.take().is_some() {
            self.judged = None;
        }
    }
}
