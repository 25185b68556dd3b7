//! What the editor's pages share. It outlasts them, and goes into the save.

use std::time::Duration;

use anyhow::{Context as _, bail};
use serde_json::value::RawValue;

use super::{Context, Transition};
use crate::game::editor::{Editor, LevelRef, OpenDraft, SavedDraft, UndoStack};
use crate::game::{
    AnyBoard, Draft, Job, JobNews, NewPuzzle, PackFile, PuzzleKind, Source, Task, Verdict,
};
use crate::store::{FileStamp, PackDocument, SaveError, browse};
use crate::tui::keys::Command;

/// A key waits this long for a draft's verdict, or for the solution that a draft is made from.
const QUICK_SEARCH: Duration = Duration::from_secs(1);
/// How long the solvers may work on a draft. Any change to it starts them again.
const VERDICT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(crate) struct Editing {
    pub editor: Editor,
    /// The open pack. One that the save names is read when the editor first opens.
    file: Option<PackFile>,
    pack: Option<OpenPack>,
    /// The chosen row of the pack's list.
    pub selected: usize,
    /// On the draft of the puzzle on screen.
    verdict: Job<Verdict>,
}

/// Every change is saved at once, so the current state is what the file holds.
#[derive(Debug)]
struct OpenPack {
    states: UndoStack<PackDocument>,
    stamp: FileStamp,
}

/// The result of one of the editor's jobs, for [`Context::finish_edit`]. Input waits for each.
#[derive(Debug)]
pub(crate) enum Edit {
    Drafted(Draft, Option<LevelRef>),
    Opened(PackDocument, FileStamp),
    Saved(PackStep, FileStamp, String),
    /// Another program had changed the file, so it was read again and not written.
    Reread(PackDocument, FileStamp),
}

#[derive(Debug)]
pub(crate) enum PackStep {
    /// The pack after a change, and the row to choose.
    Change(PackDocument, usize),
    /// As `Change`, where the level in that row is now this puzzle's draft.
    StoreDraft(PackDocument, usize, PuzzleKind),
    Undo,
    Redo,
}

impl Editing {
    pub fn new(drafts: Vec<SavedDraft>, file: Option<PackFile>) -> Self {
        Self { editor: Editor::load(drafts), file, pack: None, selected: 0, verdict: Job::NotAsked }
    }

    pub fn file(&self) -> Option<&PackFile> {
        self.file.as_ref()
    }

    pub fn pack(&self) -> Option<&PackDocument> {
        Some(self.pack.as_ref()?.states.current())
    }

    /// What is known so far of the draft.
    pub fn verdict(&self) -> &Job<Verdict> {
        &self.verdict
    }

    pub fn receive(&mut self, news: &mut JobNews) -> anyhow::Result<()> {
        self.verdict.receive(news).map(drop)
    }

    /// The search would only slow a game down.
    pub fn stop_judging(&mut self) {
        self.verdict.cancel();
    }
}

impl Context {
    /// The draft of the puzzle on screen.
    pub fn open_draft(&self) -> &OpenDraft {
        self.editing.editor.current(self.games.shown)
    }

    pub fn draft(&self) -> &Draft {
        self.open_draft().draft()
    }

    /// Does something to the drafts, and has the one on screen judged if it is then another.
    pub fn edit_drafts<T>(&mut self, edit: impl FnOnce(&mut Editor) -> T) -> T {
        let before = self.draft().clone();
        let result = edit(&mut self.editing.editor);
        if before != *self.draft() {
            self.judge_draft();
        }
        result
    }

    pub fn judge_draft(&mut self) {
        let draft = self.draft().clone();
        // A draft that cannot be played needs no search, so its verdict comes with the same frame.
        self.editing.verdict = self.jobs.start_as(draft.playable_board().is_err(), move |task| {
            Ok(draft.judge(task.solvers, &task.budget(VERDICT_TIME), &|so_far| task.report(so_far)))
        });
    }

    /// Goes on with the draft that has this index in the editor.
    pub fn resume_draft(&mut self, index: usize) {
        self.games.shown = self.editing.editor.resume(index);
        self.judge_draft();
    }

    /// The index of the pack's level that the draft was opened from.
    pub fn edited_level(&self) -> Option<usize> {
        let open = self.open_draft();
        self.editing.pack()?.find(open.level.as_ref().filter(|_| !open.was_added)?)
    }

    /// Starts a game on a board that is being made.
    pub fn try_board(&mut self, board: AnyBoard) -> Transition {
        let transition = self.begin(NewPuzzle::given(board, Source::Supplied));
        self.info(format!("{} returns to the editor.", self.key(Command::Edit)));
        transition
    }

    /// Puts a board in the editor.
    pub fn edit_board(&mut self, board: AnyBoard, level: Option<LevelRef>) -> Job<Edit> {
        self.jobs.start_as(true, move |task| {
            Ok(Edit::Drafted(Draft::from_board(board, &task.budget(QUICK_SEARCH))?, level))
        })
    }

    pub fn set_edited_pack(&mut self, document: PackDocument, stamp: FileStamp) {
        self.note_recent(&document.file());
        self.editing.selected = 0;
        self.editing.file = Some(document.file());
        self.editing.pack = Some(OpenPack { states: UndoStack::new(document), stamp });
    }

    pub fn edit_pack(&mut self, path: String) -> Job<Edit> {
        self.jobs.start_as(true, move |_| {
            let (document, stamp) = PackDocument::open(&browse::file_or_pack(&path))?;
            Ok(Edit::Opened(document, stamp))
        })
    }

    /// Reads the pack that the save names, if that is still to do.
    pub fn resume_pack(&mut self) -> Job<Edit> {
        match self.editing.file.take_if(|_| self.editing.pack.is_none()) {
            Some(PackFile::Path(path)) => self.edit_pack(path),
            Some(PackFile::Journey(_)) | None => Job::NotAsked,
        }
    }

    /// Changes the pack and saves it. `change` returns the row to choose, and `message` is shown
    /// once the file is written.
    pub fn change_pack(
        &mut self,
        message: String,
        change: impl FnOnce(&mut PackDocument) -> anyhow::Result<usize> + Send + 'static,
    ) -> Job<Edit> {
        self.save_pack(message, |mut document, _| {
            let selected = change(&mut document)?;
            Ok(PackStep::Change(document, selected))
        })
    }

    /// As [`Self::change_pack`], for a change that stores the draft, given as a level.
    pub fn store_draft(
        &mut self,
        message: String,
        change: impl FnOnce(&mut PackDocument, &RawValue) -> anyhow::Result<usize> + Send + 'static,
    ) -> Job<Edit> {
        let (draft, verdict) = (self.draft().clone(), self.editing.verdict.result().cloned());
        self.save_pack(message, move |mut document, task| {
            draft.playable_board()?;
            let judge = || draft.judge(task.solvers, &task.budget(QUICK_SEARCH), &|_| {});
            let level =
                verdict.unwrap_or_else(judge).level.context("this board has not been solved")?;
            let index = change(&mut document, &level)?;
            Ok(PackStep::StoreDraft(document, index, draft.kind()))
        })
    }

    /// `step` is [`PackStep::Undo`] or [`PackStep::Redo`].
    pub fn step_pack(&mut self, step: PackStep) -> Job<Edit> {
        let is_undo = matches!(step, PackStep::Undo);
        let states = self.editing.pack.as_ref().map(|pack| &pack.states);
        if states
            .and_then(|states| if is_undo { states.previous() } else { states.next() })
            .is_none()
        {
            self.info(format!("There is nothing to {}.", if is_undo { "undo" } else { "redo" }));
            return Job::NotAsked;
        }
        self.save_pack("Saved.".into(), |_, _| Ok(step))
    }

    /// `step` gets the pack as it stands.
    fn save_pack(
        &mut self,
        message: String,
        step: impl FnOnce(PackDocument, &Task<Edit>) -> anyhow::Result<PackStep> + Send + 'static,
    ) -> Job<Edit> {
        let Some(OpenPack { states, stamp }) = &self.editing.pack else { return Job::NotAsked };
        let (current, stamp) = (states.current().clone(), *stamp);
        let (previous, next) = (states.previous().cloned(), states.next().cloned());
        self.jobs.start_as(true, move |task| {
            let step = step(current, task)?;
            let document = match &step {
                PackStep::Change(document, _) | PackStep::StoreDraft(document, ..) => {
                    Some(document)
                }
                PackStep::Undo => previous.as_ref(),
                PackStep::Redo => next.as_ref(),
            };
            let document = document.context("there is no such step")?;
            match document.save(stamp) {
                Ok(stamp) => Ok(Edit::Saved(step, stamp, message)),
                Err(SaveError::Changed) => {
                    let (document, stamp) =
                        PackDocument::open(document.path()).context("not saved")?;
                    Ok(Edit::Reread(document, stamp))
                }
                Err(SaveError::Failed(error)) => Err(error).context("not saved"),
            }
        })
    }

    /// Takes the result of a job from above, and says whether this news was that.
    pub fn finish_edit(&mut self, job: &mut Job<Edit>, news: &mut JobNews) -> anyhow::Result<bool> {
        match job.take(news)? {
            None => return Ok(false),
            Some(Edit::Drafted(draft, level)) => {
                self.games.shown = draft.kind();
                self.open_in_editor(draft, level);
            }
            Some(Edit::Opened(document, stamp)) => self.set_edited_pack(document, stamp),
            Some(Edit::Reread(document, stamp)) => {
                self.set_edited_pack(document, stamp);
                bail!(
                    "another program changed the pack, so it was read again and not saved; try once more"
                );
            }
            Some(Edit::Saved(step, stamp, message)) => {
                self.note_saved(step, stamp);
                self.info(message);
            }
        }
        Ok(true)
    }

    /// Starts on another board of the puzzle on screen.
    pub fn open_in_editor(&mut self, draft: Draft, level: Option<LevelRef>) {
        if self.open_draft().is_unsaved() {
            self.info("Your last board is set aside, in the list of levels.");
        }
        self.editing.editor.open(draft, level);
        self.judge_draft();
    }

    fn note_saved(&mut self, step: PackStep, stamp: FileStamp) {
        let Editing { editor, pack: Some(pack), selected, .. } = &mut self.editing else { return };
        pack.stamp = stamp;
        if let PackStep::StoreDraft(document, index, kind) = &step {
            let was_added = document.len() > pack.states.current().len();
            editor.set_level(*kind, document.level_ref(*index), was_added);
        }
        match step {
            PackStep::Change(document, row) | PackStep::StoreDraft(document, row, _) => {
                pack.states.push(document);
                *selected = row;
            }
            PackStep::Undo => drop(pack.states.undo()),
            PackStep::Redo => drop(pack.states.redo()),
        }
        let document = pack.states.current();
        *selected = document.len().saturating_sub(1).min(*selected);
        // The game reads the pack again when it next needs it.
        self.pack.take_if(|played| played.file == document.file());
    }
}
