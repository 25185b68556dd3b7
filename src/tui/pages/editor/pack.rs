//! The levels of the pack being edited, and the drafts that were set aside. Every change to the
//! pack is saved at once.

use anyhow::bail;
use ratatui::layout::Rect;

use super::prompt::{self, PromptPage, Question};
use crate::game::editor::OpenDraft;
use crate::jobs::Jobs;
use crate::store::{LevelText, PackDocument, PackEdit, PackLevel};
use crate::text::{counted, printable};
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::pages::menu::{MenuEntry, MenuPage};
use crate::tui::pages::open::{OpenPage, Purpose};
use crate::tui::pages::preview;
use crate::tui::state::{EditorIntent, PackStep, Start};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, LevelList, Panel};

#[derive(Default)]
pub(crate) struct PackPage {
    /// The drafts discarded since the last change to the pack, which undo brings back.
    discarded: Vec<usize>,
}

fn level_count(view: &PageView) -> usize {
    view.editing.pack().map_or(0, PackDocument::len)
}

fn saving(step: PackStep) -> Answer {
    Answer::one(EditorIntent::ChangePack(step, "Saved.".into()))
}

fn resuming(draft: usize) -> Answer {
    Answer::all([EditorIntent::Resume(draft).into(), Intent::Close])
}

impl PackPage {
    fn handle_level_command(
        &mut self,
        command: Command,
        pack: &PackDocument,
        view: &PageView,
    ) -> Handled {
        let index = view.editing.selected;
        let Some(level) = pack.level(index) else { return Ok(Answer::Ignored) };
        let answer = match command {
            Command::Confirm | Command::Act => {
                let level_ref = pack.level_ref(index);
                match view.editing.editor.changes_to(&level_ref) {
                    Some(draft) => resuming(draft),
                    None => {
                        Answer::one(EditorIntent::OpenBoard(level.board.clone(), Some(level_ref)))
                    }
                }
            }
            Command::Lift => {
                let message = format!(
                    "Removed level {}; {} brings it back.",
                    index + 1,
                    view.key(Command::Undo)
                );
                Answer::one(EditorIntent::ChangePack(
                    PackStep::Edit(PackEdit::Remove(index)),
                    message,
                ))
            }
            Command::FarUp | Command::FarDown => {
                let toward =
                    index.checked_add_signed(if command == Command::FarUp { -1 } else { 1 });
                match toward.filter(|&toward| toward < pack.len()) {
                    Some(toward) => saving(PackStep::Edit(pack.moving(index, toward)?)),
                    None => Answer::USED,
                }
            }
            _ => return Ok(Answer::Ignored),
        };
        self.discarded.clear();
        Ok(answer)
    }

    fn handle_draft_command(&mut self, command: Command, draft: usize, view: &PageView) -> Answer {
        match command {
            Command::Confirm | Command::Act => resuming(draft),
            Command::Lift => {
                self.discarded.push(draft);
                Answer::all([
                    EditorIntent::SetDiscarded(draft, true).into(),
                    EditorIntent::Select(view.editing.selected.saturating_sub(1)).into(),
                    Intent::Tell(format!(
                        "Discarded the draft; {} brings it back.",
                        view.key(Command::Undo)
                    )),
                ])
            }
            _ => Answer::Ignored,
        }
    }
}

/// A draft as a row of the list.
fn draft_row(open: &OpenDraft, pack: Option<&PackDocument>) -> PackLevel {
    let level = pack.zip(open.level.as_ref()).and_then(|(pack, level)| pack.find(level));
    PackLevel {
        name: level.map(|index| format!("Level {}, changed", index + 1)),
        chapter: Some("Drafts set aside".into()),
        ..PackLevel::of(open.draft().board())
    }
}

impl Page for PackPage {
    fn scope(&self) -> Scope {
        Scope::EditorPack
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        let drafts: Vec<usize> = view.editing.editor.set_aside().map(|(index, _)| index).collect();
        let (rows, mut selected) = (level_count(view) + drafts.len(), view.editing.selected);
        let draft = selected.checked_sub(level_count(view)).and_then(|row| drafts.get(row));
        let answer = match (input, view.editing.pack(), draft) {
            (Input::Command(Command::Menu), ..) => MenuPage::submenu("Pack", menu_entries),
            (Input::Command(Command::Confirm), None, _) if rows == 0 => ask_for_pack(view, jobs)?,
            (Input::Paste(_), ..) => {
                bail!("close this list first, and paste the board in the editor")
            }
            (Input::Command(Command::Undo), ..) => match self.discarded.pop() {
                Some(draft) => Answer::one(EditorIntent::SetDiscarded(draft, false)),
                None => saving(PackStep::Undo),
            },
            (Input::Command(Command::Redo), ..) => saving(PackStep::Redo),
            (Input::Command(command), _, Some(&draft)) => {
                self.handle_draft_command(command, draft, view)
            }
            (Input::Command(command), Some(pack), None) => {
                self.handle_level_command(command, pack, view)?
            }
            _ => Answer::Ignored,
        };
        Ok(match answer {
            Answer::Ignored if input.select_in_list(&mut selected, rows) => {
                Answer::one(EditorIntent::Select(selected))
            }
            answer => answer,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let pack = view.editing.pack();
        let drafts = view.editing.editor.set_aside().map(|(_, open)| draft_row(open, pack));
        let drafts: Vec<PackLevel> = drafts.collect();
        let list = LevelList {
            title: pack.map_or("No pack is open", PackDocument::name),
            summary: &pack.map(|pack| counted(pack.len(), "level")).unwrap_or_default(),
            levels: pack.into_iter().flat_map(PackDocument::levels).chain(&drafts).collect(),
            selected: view
                .editing
                .selected
                .min((level_count(view) + drafts.len()).saturating_sub(1)),
            par: &|level| level.par,
            progress: None,
            note: &|panel| write_note(panel, pack, view.editing.selected),
            draw_board: &|frame, area, board| {
                preview::draw_board(frame, area, board, view.appearance)
            },
        };
        list.draw(frame, area);
    }

    fn caption(&self, _: &PageView) -> Option<String> {
        Some("Editor · pack".into())
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let has_pack = view.editing.pack().is_some();
        KeyHint::that_apply([
            (has_pack, KeyHint::CHOOSE),
            (has_pack, KeyHint::new(&[Command::Confirm], "edit", 1)),
            (true, KeyHint::new(&[Command::Menu], "menu", 1)),
            (has_pack, KeyHint::new(&[Command::Undo], "undo", 2)),
            (has_pack, KeyHint::new(&[Command::Redo], "redo", 5)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

fn ask_for_pack(view: &PageView, jobs: &mut Jobs) -> Handled {
    Ok(OpenPage::open(Purpose::Edit { adds_draft: false }, view, jobs))
}

fn menu_entries(view: &PageView) -> Vec<MenuEntry> {
    let ask = |question: Question| {
        move |view: &PageView, _: &mut Jobs| Ok(PromptPage::open(question.clone(), view))
    };
    let (pack, index) = (view.editing.pack(), view.editing.selected);
    let mut entries = Vec::new();
    if let Some((pack, level)) = pack.and_then(|pack| Some((pack, pack.level(index)?))) {
        let board = level.board.clone();
        entries.push(MenuEntry::new("Play the level", "Try it as a player would.", move |_, _| {
            Ok(Answer::one(Start::Try(board.clone())))
        }));
        entries.extend(LevelText::ALL.map(|text| {
            let (label, about) = prompt::wording_of(text);
            MenuEntry::new(label, about, ask(Question::LevelText(pack.level_ref(index), text)))
        }));
    }
    if pack.is_some() {
        entries.push(MenuEntry::new(
            "The pack's name",
            "Players see it above the levels.",
            ask(Question::PackName),
        ));
    }
    entries.push(MenuEntry::new(
        "Open a pack",
        "Edit another pack, or start a new one.",
        ask_for_pack,
    ));
    entries
}

fn write_note(panel: &mut Panel, pack: Option<&PackDocument>, selected: usize) {
    let Some(pack) = pack else {
        panel.notice();
        panel.plain("A pack is a file of levels.");
        return panel.keys(&[(Command::Menu, "open a pack, or start a new one")]);
    };
    if pack.len() == 0 {
        panel.plain("This pack has no levels yet. Close the list, make a board and add it.");
    } else {
        panel.keys(&[
            (Command::FarUp, "move up"),
            (Command::FarDown, "move down"),
            (Command::Lift, "remove"),
            (Command::Menu, "name, note, chapter"),
        ]);
    }
    if let Some(note) = pack.level(selected).and_then(|level| level.note.as_ref()) {
        panel.plain(note);
    }
    panel.gap();
    panel.notice_or(&format!("Each change is saved at once in {}", printable(pack.path())));
}
