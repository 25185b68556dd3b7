//! The boards that are being made. Opening another board sets the last one aside, so that no
//! change is lost before it is in a pack.

#[cfg(test)]
mod tests;
mod undo_stack;

use serde::{Deserialize, Serialize};

pub(crate) use undo_stack::MAX_UNDO_STEPS;
use undo_stack::UndoStack;

use super::fields::{is_default, read_fingerprint, write_fingerprint};
use super::{Draft, PackFile, PuzzleKind, Recipe};

/// Names a level by its board, which finds it again after the pack has been changed round it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LevelRef {
    pub file: PackFile,
    #[serde(serialize_with = "write_fingerprint", deserialize_with = "read_fingerprint")]
    pub fingerprint: u64,
    /// Where it was last seen. It tells apart levels that have the same board.
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedDraft {
    pub board: Draft,
    /// The level that it was opened from, or last saved as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<LevelRef>,
}

#[derive(Debug)]
pub(crate) struct OpenDraft {
    states: UndoStack<Draft>,
    pub level: Option<LevelRef>,
    /// It became that level by being added, so saving it again adds another.
    pub was_added: bool,
    /// Undo, once it has no more steps, brings back the draft that this one set aside.
    has_replaced_one: bool,
    is_discarded: bool,
}

#[derive(Debug)]
pub(crate) struct Editor {
    /// Of each puzzle's drafts, the last is the one that is being edited. Each puzzle has one.
    drafts: Vec<OpenDraft>,
    /// Grows with each change.
    revision: u64,
}

impl SavedDraft {
    /// Whether it holds work that no pack has.
    pub fn is_unsaved(&self) -> bool {
        OpenDraft::new(self.clone()).is_unsaved()
    }
}

impl OpenDraft {
    fn new(SavedDraft { board, level }: SavedDraft) -> Self {
        Self {
            states: UndoStack::new(board),
            level,
            was_added: false,
            has_replaced_one: false,
            is_discarded: false,
        }
    }

    pub fn draft(&self) -> &Draft {
        self.states.current()
    }

    /// Whether it holds work that no pack has.
    pub fn is_unsaved(&self) -> bool {
        match &self.level {
            _ if self.is_discarded => false,
            Some(level) => level.fingerprint != self.draft().board().fingerprint(),
            None => !self.draft().is_blank(),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.states.previous().is_some() || self.has_replaced_one
    }

    pub fn can_redo(&self) -> bool {
        self.states.next().is_some()
    }
}

impl Editor {
    pub fn load(saved: Vec<SavedDraft>) -> Self {
        let is_missing =
            |kind: &&PuzzleKind| saved.iter().all(|draft| draft.board.kind() != **kind);
        let blanks = PuzzleKind::ALL.iter().filter(is_missing).map(|&kind| SavedDraft {
            board: Draft::blank(kind, Recipe::first(kind).size()).expect("that size is playable"),
            level: None,
        });
        let blanks: Vec<SavedDraft> = blanks.collect();
        Self { drafts: blanks.into_iter().chain(saved).map(OpenDraft::new).collect(), revision: 0 }
    }

    pub fn save(&self) -> Vec<SavedDraft> {
        let is_untouched =
            self.revision == 0 && self.drafts.iter().all(|open| open.draft().is_blank());
        let kept = self.drafts.iter().enumerate();
        kept.filter(|&(index, open)| open.is_unsaved() || (self.is_current(index) && !is_untouched))
            .map(|(_, open)| SavedDraft { board: open.draft().clone(), level: open.level.clone() })
            .collect()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn index(&self, kind: PuzzleKind) -> usize {
        let index = self.drafts.iter().rposition(|open| open.draft().kind() == kind);
        index.expect("each puzzle has a draft")
    }

    fn is_current(&self, index: usize) -> bool {
        self.index(self.drafts[index].draft().kind()) == index
    }

    pub fn current(&self, kind: PuzzleKind) -> &OpenDraft {
        &self.drafts[self.index(kind)]
    }

    fn current_mut(&mut self, kind: PuzzleKind) -> &mut OpenDraft {
        self.revision += 1;
        let index = self.index(kind);
        &mut self.drafts[index]
    }

    /// The drafts that were set aside with unsaved work, each with the index that names it.
    pub fn set_aside(&self) -> impl Iterator<Item = (usize, &OpenDraft)> {
        let drafts = self.drafts.iter().enumerate();
        drafts.filter(|&(index, open)| !self.is_current(index) && open.is_unsaved())
    }

    /// The index of the draft with unsaved changes to this level, if there is one.
    pub fn changes_to(&self, level: &LevelRef) -> Option<usize> {
        let is_same =
            |other: &LevelRef| (&other.file, other.fingerprint) == (&level.file, level.fingerprint);
        self.drafts
            .iter()
            .rposition(|open| open.is_unsaved() && open.level.as_ref().is_some_and(is_same))
    }

    /// Changes a puzzle's draft, as one step for undo.
    pub fn change(&mut self, draft: Draft) {
        if draft != *self.current(draft.kind()).draft() {
            self.current_mut(draft.kind()).states.push(draft);
        }
    }

    /// Notes that a puzzle's draft is now this level.
    pub fn set_level(&mut self, kind: PuzzleKind, level: LevelRef, was_added: bool) {
        let open = self.current_mut(kind);
        (open.level, open.was_added) = (Some(level), was_added);
    }

    /// Starts on another board.
    pub fn open(&mut self, board: Draft, level: Option<LevelRef>) {
        let kind = board.kind();
        let previous = self.drafts.remove(self.index(kind));
        self.drafts.retain(|open| open.draft().kind() != kind || open.is_unsaved());
        let opened = OpenDraft::new(SavedDraft { board, level });
        self.drafts.extend([previous, OpenDraft { has_replaced_one: true, ..opened }]);
        self.revision += 1;
    }

    /// Goes on with a draft that was set aside, and names its puzzle.
    pub fn resume(&mut self, index: usize) -> PuzzleKind {
        let open = self.drafts.remove(index);
        let kind = open.draft().kind();
        self.drafts.push(OpenDraft { was_added: false, has_replaced_one: false, ..open });
        self.revision += 1;
        kind
    }

    /// Lets go of a draft that was set aside, or with `false` takes that back.
    pub fn set_discarded(&mut self, index: usize, is_discarded: bool) {
        self.drafts[index].is_discarded = is_discarded;
        self.revision += 1;
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self, kind: PuzzleKind) -> bool {
        let open = self.current_mut(kind);
        if open.states.undo() {
            return true;
        }
        let has_replaced_one = std::mem::take(&mut open.has_replaced_one);
        if has_replaced_one {
            let open = self.drafts.remove(self.index(kind));
            self.drafts.insert(0, open);
            self.current_mut(kind).is_discarded = false;
        }
        has_replaced_one
    }

    /// Says whether there was anything to redo.
    pub fn redo(&mut self, kind: PuzzleKind) -> bool {
        self.current_mut(kind).states.redo()
    }
}
