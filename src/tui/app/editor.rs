//! Carrying out what the editor's pages ask for.

use anyhow::{Context as _, bail};
use serde_json::value::RawValue;

use super::App;
use crate::game::editor::LevelRef;
use crate::game::{Draft, PackFile, PuzzleKind};
use crate::jobs::{
    EditedPack, Job, MakeDraft, MakeLevel, OpenPackToEdit, PackWritten, Progress, WritePack,
};
use crate::store::PackEdit;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled};
use crate::tui::pages::{self, PackPage};
use crate::tui::state::{EditorIntent, PackStep};

/// What the editor is waiting for. Input waits too, so there is only one at a time.
pub(super) enum EditorJob {
    MakingDraft(Job<Draft>, Option<LevelRef>),
    MakingLevel(Job<Box<RawValue>>, LevelPlace),
    Opening { job: Job<EditedPack>, adds_draft: bool },
    Writing(Job<PackWritten>, Write),
}

pub(super) enum LevelPlace {
    /// At the end of the pack, with this name.
    New(String),
    /// Over the level with this index.
    Over(usize),
}

pub(super) struct Write {
    step: PackStep,
    /// It is shown once the file is written.
    message: String,
    /// The puzzle whose draft the step stores as a level, if it stores one.
    stored_draft: Option<PuzzleKind>,
}

impl App {
    pub(super) fn edit(&mut self, intent: EditorIntent) {
        let (editing, kind) = (&mut self.state.editing, self.state.games.shown());
        match intent {
            EditorIntent::Change(draft) => editing.editor.change(draft),
            EditorIntent::Undo if editing.editor.undo(kind) => {}
            EditorIntent::Undo => self.state.messages.info("There is nothing to undo."),
            EditorIntent::Redo if editing.editor.redo(kind) => {}
            EditorIntent::Redo => self.state.messages.info("There is nothing to redo."),
            EditorIntent::Open(draft) => self.open_draft(draft, None),
            EditorIntent::OpenBoard(board, level) => {
                self.editor_job =
                    Some(EditorJob::MakingDraft(self.jobs.start_quick(MakeDraft(board)), level));
            }
            EditorIntent::Resume(index) => self.state.games.show(editing.editor.resume(index)),
            EditorIntent::SetDiscarded(index, is_discarded) => {
                editing.editor.set_discarded(index, is_discarded)
            }
            EditorIntent::Select(row) => editing.selected = row,
            EditorIntent::OpenPack { path, adds_draft } => self.open_pack_to_edit(path, adds_draft),
            EditorIntent::ChangePack(step, message) => {
                self.write_pack(Write { step, message, stored_draft: None })
            }
            EditorIntent::AddDraft { name } => self.make_level(LevelPlace::New(name)),
            EditorIntent::SaveDraft(index) => self.make_level(LevelPlace::Over(index)),
        }
    }

    /// While the editor is open, its draft is judged and the pack that the save names is read.
    pub(super) fn refresh_editor(&mut self) {
        let editing = &mut self.state.editing;
        if !self.pages.contains(Scope::Editor) {
            return editing.stop_judging();
        }
        editing.judge(self.state.games.shown(), &mut self.jobs);
        if editing.pack().is_none()
            && let Some(PackFile::Path(path)) = editing.file.take()
        {
            self.open_pack_to_edit(path, false);
        }
    }

    /// A pack that has levels opens on their list.
    pub(super) fn show_editor(&mut self, pack: Option<EditedPack>) {
        let has_levels = pack.as_ref().is_some_and(|pack| pack.document.len() > 0);
        if let Some(pack) = pack {
            self.set_edited_pack(pack);
        }
        self.pages.clear();
        self.open_page(Command::Edit);
        if has_levels {
            self.push_page(Box::new(PackPage::default()), None);
        }
    }

    fn open_draft(&mut self, draft: Draft, level: Option<LevelRef>) {
        let state = &mut self.state;
        state.games.show(draft.kind());
        if state.editing.editor.current(draft.kind()).is_unsaved() {
            state.messages.info("Your last board is set aside, in the list of levels.");
        }
        state.editing.editor.open(draft, level);
    }

    pub(super) fn receive_draft(&mut self, draft: Progress<Draft>) -> anyhow::Result<()> {
        if let Some(EditorJob::MakingDraft(mut job, level)) = self.editor_job.take() {
            self.open_draft(job.finish(draft)?, level);
            self.pages.close(Scope::EditorPack);
        }
        Ok(())
    }

    fn open_pack_to_edit(&mut self, path: String, adds_draft: bool) {
        self.editor_job = Some(EditorJob::Opening {
            job: self.jobs.start_quick(OpenPackToEdit(path)),
            adds_draft,
        });
    }

    pub(super) fn receive_pack_to_edit(&mut self, pack: Progress<EditedPack>) -> Handled {
        let Some(EditorJob::Opening { mut job, adds_draft }) = self.editor_job.take() else {
            return Ok(Answer::USED);
        };
        self.set_edited_pack(job.finish(pack)?);
        self.pages.close(Scope::Open);
        if adds_draft {
            pages::ask_to_add(&self.state.page_view(), &mut self.jobs)
        } else {
            Ok(Answer::USED)
        }
    }

    fn set_edited_pack(&mut self, pack: EditedPack) {
        self.state.packs.note_recent(&pack.document.file());
        self.state.editing.set_pack(pack);
    }

    fn make_level(&mut self, place: LevelPlace) {
        let editing = &self.state.editing;
        let draft = editing.editor.current(self.state.games.shown()).draft().clone();
        let job =
            self.jobs.start_quick(MakeLevel { draft, verdict: editing.verdict.result().cloned() });
        self.editor_job = Some(EditorJob::MakingLevel(job, place));
    }

    pub(super) fn receive_level(&mut self, level: Progress<Box<RawValue>>) -> anyhow::Result<()> {
        let Some(EditorJob::MakingLevel(mut job, place)) = self.editor_job.take() else {
            return Ok(());
        };
        let (level, pack) =
            (job.finish(level)?, self.state.editing.pack().context("no pack is open")?);
        let (edit, message) = match place {
            LevelPlace::New(name) => {
                (pack.adding(&level, &name)?, format!("Added as level {}.", pack.len() + 1))
            }
            LevelPlace::Over(index) => {
                (pack.setting_board(index, &level)?, format!("Saved over level {}.", index + 1))
            }
        };
        self.write_pack(Write {
            step: PackStep::Edit(edit),
            message,
            stored_draft: Some(self.state.games.shown()),
        });
        Ok(())
    }

    fn write_pack(&mut self, write: Write) {
        match (self.state.editing.pack_after(&write.step), &write.step) {
            (Some(pack), _) => {
                self.editor_job =
                    Some(EditorJob::Writing(self.jobs.start_quick(WritePack(pack)), write))
            }
            (None, PackStep::Redo) => self.state.messages.info("There is nothing to redo."),
            (None, _) => self.state.messages.info("There is nothing to undo."),
        }
    }

    pub(super) fn receive_written(&mut self, written: Progress<PackWritten>) -> anyhow::Result<()> {
        let Some(EditorJob::Writing(mut job, write)) = self.editor_job.take() else {
            return Ok(());
        };
        let editing = &mut self.state.editing;
        match job.finish(written)? {
            PackWritten::Saved(stamp) => editing.take_step(&write.step, stamp),
            PackWritten::ChangedElsewhere(pack) => {
                let advice = if editing.set_changed_pack(pack) {
                    "try once more"
                } else {
                    "the level that was chosen has gone"
                };
                bail!(
                    "another program changed the pack, so it was read again and not saved; {advice}"
                );
            }
        }
        if let (Some(kind), Some(pack)) = (write.stored_draft, editing.pack()) {
            let was_added = matches!(write.step, PackStep::Edit(PackEdit::Insert(..)));
            let level = pack.level_ref(editing.selected);
            editing.editor.set_level(kind, level, was_added);
        }
        // The game reads the pack again when it next needs it.
        self.state.packs.open.take_if(|played| Some(&played.file) == editing.file.as_ref());
        self.state.messages.info(write.message);
        self.pages.close(Scope::EditorPrompt);
        Ok(())
    }
}
