//! What the editor's pages share. It outlasts them, so a draft is still there after a test game.

use std::path::PathBuf;
use std::time::Duration;

use super::Context;
use crate::game::editor::{Draft, Editor, SolvedBoard, UndoStack, Verdict};
use crate::game::{AnyBoard, Job, NewPuzzle, PuzzleKind, Source, Task};
use crate::store::{FileStamp, PackDocument, SaveError};
use crate::tui::keys::Command;

/// A key waits this long for a draft's verdict, or for the drops of a Blur board.
const QUICK_SEARCH: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Editing {
    /// In the order of [`PuzzleKind::ALL`].
    editors: [Editor; 2],
    pack: Option<OpenPack>,
    /// The chosen row of the pack's list.
    pub selected: usize,
    /// Input waits for it, so there is never more than one.
    job: Option<Job<Finished>>,
}

/// Every change is saved at once, so the current state is what the file holds.
#[derive(Debug)]
struct OpenPack {
    states: UndoStack<PackDocument>,
    stamp: FileStamp,
}

/// The result of a job.
#[derive(Debug)]
enum Finished {
    /// A board to edit, and its index in the pack.
    Drafted(Draft, Option<usize>),
    Opened(PackDocument, FileStamp),
    Saved(PackStep, FileStamp, String),
    /// Another program had changed the file, so it was read again and not written.
    Reread(PackDocument, FileStamp),
}

#[derive(Debug)]
enum PackStep {
    /// The pack after a change, and the row to choose.
    Change(PackDocument, usize),
    Undo,
    Redo,
}

impl Default for Editing {
    fn default() -> Self {
        Self { editors: PuzzleKind::ALL.map(Editor::new), pack: None, selected: 0, job: None }
    }
}

impl Editing {
    pub fn pack(&self) -> Option<&PackDocument> {
        Some(self.pack.as_ref()?.states.current())
    }

    pub fn set_pack(&mut self, document: PackDocument, stamp: FileStamp) {
        self.selected = 0;
        self.pack = Some(OpenPack { states: UndoStack::new(document), stamp });
    }

    /// Stops the searches, so that they do not slow a game down.
    pub fn pause(&mut self) {
        for editor in &mut self.editors {
            editor.pause();
        }
    }

    /// The commands that open the drafts which are in no pack. They are printed after quitting.
    pub fn unsaved_drafts(&self) -> Vec<String> {
        let is_saved = |board: &AnyBoard| {
            self.pack().is_some_and(|pack| pack.levels().any(|level| level.board == *board))
        };
        let line = |draft: &Draft| match draft.playable_board() {
            Ok(board) if is_saved(&board) => None,
            Ok(board) => {
                let command =
                    NewPuzzle::given(board.clone(), Source::Supplied).origin.command(&board);
                Some(format!("The editor's board is in no pack. To play it: {command}"))
            }
            Err(_) if draft.is_blank() => None,
            Err(_) => Some(format!(
                "The editor's board cannot be solved yet. To go on, paste it there: {}",
                draft.board().write()
            )),
        };
        self.editors.iter().filter_map(|editor| line(editor.draft())).collect()
    }
}

impl Context {
    /// The editor of the puzzle on screen.
    pub fn editor(&self) -> &Editor {
        &self.editing.editors[self.games.shown as usize]
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editing.editors[self.games.shown as usize]
    }

    /// Keeps the verdict on the draft up to date.
    pub fn judge_draft(&mut self) {
        if let Err(reason) = self.editing.editors[self.games.shown as usize].sync(&mut self.jobs) {
            self.error(reason);
        }
    }

    /// The index of the pack's level that the draft was opened from.
    pub fn edited_level(&self) -> Option<usize> {
        self.editing.pack()?.index_of(self.editor().level()?)
    }

    /// Starts a game on a board that is being made.
    pub fn try_board(&mut self, board: AnyBoard) {
        self.editing.pause();
        self.begin(NewPuzzle::given(board, Source::Supplied));
        self.info(format!(
            "{} returns to the editor.",
            self.appearance.keymap.label(Command::Edit)
        ));
    }

    /// Puts a board in the editor. `index` is its place in the pack, if it has one.
    pub fn edit_board(&mut self, board: AnyBoard, index: Option<usize>) {
        self.start_editing_job(move |task| {
            Ok(Finished::Drafted(Draft::from_board(board, &task.budget(QUICK_SEARCH))?, index))
        });
    }

    pub fn edit_pack(&mut self, path: PathBuf) {
        self.start_editing_job(move |_| {
            let (document, stamp) = PackDocument::open(&path).map_err(|error| error.0)?;
            Ok(Finished::Opened(document, stamp))
        });
    }

    /// Changes the pack and saves it. `change` returns the row to choose, and `message` is shown
    /// once the file is written.
    pub fn change_pack(
        &mut self,
        message: String,
        change: impl FnOnce(&mut PackDocument) -> Result<usize, String> + Send + 'static,
    ) {
        self.change_pack_with_task(message, |document, _| change(document));
    }

    /// As [`Self::change_pack`], for a change that stores the draft.
    pub fn store_draft(
        &mut self,
        message: String,
        change: impl FnOnce(&mut PackDocument, &SolvedBoard) -> Result<usize, String> + Send + 'static,
    ) {
        let (draft, verdict) = (self.editor().draft().clone(), self.editor().verdict().cloned());
        self.change_pack_with_task(message, move |document, task| {
            let budget = task.budget(QUICK_SEARCH);
            let verdict =
                verdict.unwrap_or_else(|| Verdict::search(&draft, task.solver, &budget, &|_| {}));
            change(document, &SolvedBoard::new(&draft, verdict)?)
        });
    }

    fn change_pack_with_task(
        &mut self,
        message: String,
        change: impl FnOnce(&mut PackDocument, &Task<Finished>) -> Result<usize, String>
        + Send
        + 'static,
    ) {
        let Some(pack) = &self.editing.pack else { return };
        let (mut document, stamp) = (pack.states.current().clone(), pack.stamp);
        self.start_editing_job(move |task| {
            let selected = change(&mut document, task)?;
            save(&document, stamp, PackStep::Change(document.clone(), selected), message)
        });
    }

    pub fn undo_pack_change(&mut self) {
        self.step_pack(PackStep::Undo, UndoStack::previous, "undo");
    }

    pub fn redo_pack_change(&mut self) {
        self.step_pack(PackStep::Redo, UndoStack::next, "redo");
    }

    fn step_pack(
        &mut self,
        step: PackStep,
        state: fn(&UndoStack<PackDocument>) -> Option<&PackDocument>,
        verb: &str,
    ) {
        let pack = self.editing.pack.as_ref();
        match pack.and_then(|pack| Some((state(&pack.states)?.clone(), pack.stamp))) {
            Some((document, stamp)) => {
                self.start_editing_job(move |_| save(&document, stamp, step, "Saved.".into()))
            }
            None => self.info(format!("There is nothing to {verb}.")),
        }
    }

    fn start_editing_job(
        &mut self,
        work: impl FnOnce(&Task<Finished>) -> Result<Finished, String> + Send + 'static,
    ) {
        self.editing.job = Some(self.jobs.start_quick(work));
    }

    /// Takes the result of the last request above. If one has just ended, says whether it worked.
    pub fn finish_editing_job(&mut self) -> Option<bool> {
        let outcome = Job::take_outcome(&mut self.editing.job)?
            .and_then(|finished| self.apply_finished(finished));
        Some(outcome.map_err(|reason| self.error(reason)).is_ok())
    }

    fn apply_finished(&mut self, finished: Finished) -> Result<(), String> {
        match finished {
            Finished::Drafted(draft, index) => {
                let key = self.editing.pack().zip(index).map(|(pack, index)| pack.key(index));
                self.games.shown = draft.kind();
                self.editor_mut().open(draft, key);
            }
            Finished::Opened(document, stamp) => self.editing.set_pack(document, stamp),
            Finished::Reread(document, stamp) => {
                self.editing.set_pack(document, stamp);
                return Err("another program changed the pack, so it was read again and not saved; try once more".into());
            }
            Finished::Saved(step, stamp, message) => {
                let Some(pack) = &mut self.editing.pack else { return Ok(()) };
                pack.stamp = stamp;
                match step {
                    PackStep::Change(document, selected) => {
                        pack.states.push(document);
                        self.editing.selected = selected;
                    }
                    PackStep::Undo => drop(pack.states.undo()),
                    PackStep::Redo => drop(pack.states.redo()),
                }
                let document = pack.states.current();
                self.editing.selected = self.editing.selected.min(document.len().saturating_sub(1));
                // The game reads the pack again when it next needs it.
                self.pack.take_if(|played| played.file == document.file());
                self.info(message);
            }
        }
        Ok(())
    }
}

fn save(
    document: &PackDocument,
    stamp: FileStamp,
    step: PackStep,
    message: String,
) -> Result<Finished, String> {
    match document.save(stamp) {
        Ok(stamp) => Ok(Finished::Saved(step, stamp, message)),
        Err(SaveError::Changed) => match PackDocument::open(document.path()) {
            Ok((document, stamp)) => Ok(Finished::Reread(document, stamp)),
            Err(error) => Err(format!("not saved: {error}")),
        },
        Err(SaveError::Failed(error)) => Err(format!("not saved: {error}")),
    }
}
