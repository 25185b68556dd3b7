//! What the editor's pages share. It outlasts them, and goes into the save.

use std::collections::VecDeque;

use crate::game::editor::{Editor, LevelRef, MAX_UNDO_STEPS, SavedDraft};
use crate::game::{AnyBoard, Draft, PackFile, PuzzleKind, Verdict};
use crate::jobs::{EditedPack, FileStamp, Job, Jobs, JudgeDraft};
use crate::store::{PackDocument, PackEdit};

/// What the editor's pages ask for. A draft is that of the puzzle on screen.
#[derive(Debug)]
pub(crate) enum EditorIntent {
    /// Changes the draft, as one step for undo.
    Change(Draft),
    Undo,
    Redo,
    /// Starts on another draft, and sets the last one aside.
    Open(Draft),
    /// The same from a board, which may be a level of the pack.
    OpenBoard(AnyBoard, Option<LevelRef>),
    /// Goes on with the draft that has this index among those set aside.
    Resume(usize),
    /// Lets go of such a draft, or with `false` takes that back.
    SetDiscarded(usize, bool),
    /// Chooses a row of the pack's list.
    Select(usize),
    /// With `adds_draft`, the player is then asked for the draft's name as a level.
    OpenPack {
        path: String,
        adds_draft: bool,
    },
    /// Changes the pack and saves it. The sentence is shown once the file is written.
    ChangePack(PackStep, String),
    AddDraft {
        name: String,
    },
    /// Stores the draft over the level with this index.
    SaveDraft(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum PackStep {
    Edit(PackEdit),
    Undo,
    Redo,
}

#[derive(Debug)]
pub(crate) struct Editing {
    pub editor: Editor,
    /// The open pack. One that the save names is read when the editor first opens.
    pub file: Option<PackFile>,
    /// Every change is saved at once, so this is what the file holds.
    pack: Option<EditedPack>,
    /// The edits that undo makes, and those that redo makes. The next is last.
    undo: VecDeque<PackEdit>,
    redo: Vec<PackEdit>,
    /// The chosen row of the pack's list.
    pub selected: usize,
    pub verdict: Job<Verdict>,
    /// The draft that `verdict` is on.
    judged: Option<Draft>,
}

impl Editing {
    pub fn new(drafts: Vec<SavedDraft>, file: Option<PackFile>) -> Self {
        Self {
            editor: Editor::load(drafts),
            file,
            pack: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
            selected: 0,
            verdict: Job::NotAsked,
            judged: None,
        }
    }

    pub fn pack(&self) -> Option<&PackDocument> {
        Some(&self.pack.as_ref()?.document)
    }

    pub fn set_pack(&mut self, pack: EditedPack) {
        self.file = Some(pack.document.file());
        self.pack = Some(pack);
        self.selected = 0;
        self.undo.clear();
        self.redo.clear();
    }

    /// Takes the open pack as another program has left it, with the same level chosen. Says whether
    /// that level is still there.
    pub fn set_changed_pack(&mut self, pack: EditedPack) -> bool {
        let old = self.pack().filter(|old| self.selected < old.len());
        let row = old.map_or(Some(0), |old| pack.document.find(&old.level_ref(self.selected)));
        self.set_pack(pack);
        self.selected = row.unwrap_or(0);
        row.is_some()
    }

    /// The index of the pack's level that a puzzle's draft was opened from.
    pub fn edited_level(&self, kind: PuzzleKind) -> Option<usize> {
        let open = self.editor.current(kind);
        self.pack()?.find(open.level.as_ref().filter(|_| !open.was_added)?)
    }

    /// The pack as a step would leave it. `None` if there is no such step to take.
    pub fn pack_after(&self, step: &PackStep) -> Option<EditedPack> {
        let mut pack = self.pack.clone()?;
        pack.document.apply(self.edit_of(step)?.clone());
        Some(pack)
    }

    fn edit_of<'a>(&'a self, step: &'a PackStep) -> Option<&'a PackEdit> {
        match step {
            PackStep::Edit(edit) => Some(edit),
            PackStep::Undo => self.undo.back(),
            PackStep::Redo => self.redo.last(),
        }
    }

    /// Takes a step that has been written to the file.
    pub fn take_step(&mut self, step: &PackStep, stamp: FileStamp) {
        let (Some(edit), Some(pack)) = (self.edit_of(step).cloned(), &mut self.pack) else {
            return;
        };
        pack.stamp = stamp;
        let inverse = pack.document.apply(edit);
        match step {
            PackStep::Edit(edit) => {
                self.selected = edit.level().unwrap_or(self.selected);
                self.redo.clear();
                if self.undo.len() == MAX_UNDO_STEPS {
                    self.undo.pop_front();
                }
                self.undo.push_back(inverse);
            }
            PackStep::Undo => {
                self.undo.pop_back();
                self.redo.push(inverse);
            }
            PackStep::Redo => {
                self.redo.pop();
                self.undo.push_back(inverse);
            }
        }
        self.selected = self.selected.min(pack.document.len().saturating_sub(1));
    }

    /// Has a puzzle's draft judged, unless that has been done.
    pub fn judge(&mut self, kind: PuzzleKind, jobs: &mut Jobs) {
        let draft = self.editor.current(kind).draft();
        if self.judged.as_ref() != Some(draft) {
            // A draft that cannot be played needs no search, so its verdict comes with the same frame.
            self.verdict =
                jobs.start_as(draft.playable_board().is_err(), JudgeDraft(draft.clone()));
            self.judged = Some(draft.clone());
        }
    }

    /// The search would only slow a game down.
    pub fn stop_judging(&mut self) {
        self.verdict.cancel();
        self.judged = None;
    }
}
