//! The levels of the pack being edited, and the drafts that were set aside. Every change to the
//! pack is saved at once.

use anyhow::bail;
use ratatui::layout::Rect;

use super::{MenuPage, OpenPage, PromptPage, Purpose, Question, prompt};
use crate::game::editor::OpenDraft;
use crate::game::{Job, JobNews};
use crate::store::{LevelText, PackDocument, PackLevel, name_of};
use crate::text::counted;
use crate::tui::context::{Context, Edit, Handled, Input, MenuEntry, PackStep, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, LevelList, Panel};

#[derive(Default)]
pub(crate) struct PackPage {
    job: Job<Edit>,
    /// A level on its way to the editor. This page closes when it is there.
    opening: Job<Edit>,
    /// The drafts discarded since the last change to the pack, which undo brings back.
    discarded: Vec<usize>,
}

fn level_count(context: &Context) -> usize {
    context.editing.pack().map_or(0, PackDocument::len)
}

impl PackPage {
    fn handle_level_command(
        &mut self,
        command: Command,
        pack: &PackDocument,
        context: &mut Context,
    ) -> Handled {
        let index = context.editing.selected;
        let Some(level) = pack.level(index) else { return Ok(Transition::Ignored) };
        match command {
            Command::Confirm | Command::Act => {
                let level_ref = pack.level_ref(index);
                if let Some(draft) = context.editing.editor.changes_to(&level_ref) {
                    context.resume_draft(draft);
                    return Ok(Transition::Pop);
                }
                self.opening = context.edit_board(level.board.clone(), Some(level_ref));
            }
            Command::Lift => {
                let undo = context.key(Command::Undo);
                let message = format!("Removed level {}; {undo} brings it back.", index + 1);
                self.job = context.change_pack(message, move |pack| {
                    pack.remove(index);
                    Ok(index)
                });
            }
            Command::FarUp | Command::FarDown => {
                let toward =
                    index.checked_add_signed(if command == Command::FarUp { -1 } else { 1 });
                if let Some(toward) = toward.filter(|&toward| toward < pack.len()) {
                    self.job = context.change_pack("Saved.".into(), move |pack| {
                        Ok(pack.move_level(index, toward)?)
                    });
                }
            }
            _ => return Ok(Transition::Ignored),
        }
        self.discarded.clear();
        Ok(Transition::Stay)
    }

    fn handle_draft_command(
        &mut self,
        command: Command,
        draft: usize,
        context: &mut Context,
    ) -> Transition {
        match command {
            Command::Confirm | Command::Act => {
                context.resume_draft(draft);
                Transition::Pop
            }
            Command::Lift => {
                context.editing.editor.set_discarded(draft, true);
                context.editing.selected = context.editing.selected.saturating_sub(1);
                self.discarded.push(draft);
                context.info(format!(
                    "Discarded the draft; {} brings it back.",
                    context.key(Command::Undo)
                ));
                Transition::Stay
            }
            _ => Transition::Ignored,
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let drafts: Vec<usize> =
            context.editing.editor.set_aside().map(|(index, _)| index).collect();
        let rows = level_count(context) + drafts.len();
        let draft = context.editing.selected.checked_sub(level_count(context));
        match (input, context.editing.pack()) {
            (Input::Command(Command::Menu), _) => {
                return Ok(MenuPage::submenu("Pack", menu_entries));
            }
            (Input::Command(Command::Confirm), None) if rows == 0 => {
                return ask_for_pack(context);
            }
            (Input::Paste(_), _) => {
                bail!("close this list first, and paste the board in the editor")
            }
            (Input::Command(Command::Undo), _) => match self.discarded.pop() {
                Some(draft) => context.editing.editor.set_discarded(draft, false),
                None => self.job = context.step_pack(PackStep::Undo),
            },
            (Input::Command(Command::Redo), _) => self.job = context.step_pack(PackStep::Redo),
            (Input::Command(command), pack) => {
                let transition = match (draft.and_then(|row| drafts.get(row)), pack.cloned()) {
                    (Some(&draft), _) => self.handle_draft_command(command, draft, context),
                    (None, Some(pack)) => self.handle_level_command(command, &pack, context)?,
                    (None, None) => Transition::Ignored,
                };
                if !transition.is_ignored() {
                    return Ok(transition);
                }
                return Ok(input.select_in_list(&mut context.editing.selected, rows));
            }
            _ => return Ok(input.select_in_list(&mut context.editing.selected, rows)),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        context.finish_edit(&mut self.job, news)?;
        Ok(if context.finish_edit(&mut self.opening, news)? {
            Transition::Pop
        } else {
            Transition::Stay
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let pack = context.editing.pack();
        let drafts = context.editing.editor.set_aside().map(|(_, open)| draft_row(open, pack));
        let drafts: Vec<PackLevel> = drafts.collect();
        let list = LevelList {
            title: pack.map_or("No pack is open", PackDocument::name),
            summary: &pack.map(|pack| counted(pack.len(), "level")).unwrap_or_default(),
            levels: pack.into_iter().flat_map(PackDocument::levels).chain(&drafts).collect(),
            selected: context
                .editing
                .selected
                .min((level_count(context) + drafts.len()).saturating_sub(1)),
            par: &|level| level.par,
            progress: None,
            note: &|panel| write_note(panel, pack, context),
            draw_board: &|frame, area, board| {
                context.ui_of(board.kind()).draw_board(frame, area, board, context)
            },
        };
        list.draw(frame, area);
    }

    fn caption(&self, _: &Context) -> Option<String> {
        Some("Editor · pack".into())
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let has_pack = context.editing.pack().is_some();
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

fn ask_for_pack(context: &mut Context) -> Handled {
    Ok(OpenPage::open(Purpose::Edit(|_| Ok(Transition::Stay)), context))
}

fn menu_entries(context: &Context) -> Vec<MenuEntry> {
    let ask = |question| move |context: &mut Context| Ok(PromptPage::open(question, context));
    let (pack, index) = (context.editing.pack(), context.editing.selected);
    let mut entries = Vec::new();
    if let Some(level) = pack.and_then(|pack| pack.level(index)) {
        let board = level.board.clone();
        entries.push(MenuEntry::new(
            "Play the level",
            "Try it as a player would.",
            move |context| Ok(context.try_board(board.clone())),
        ));
        entries.extend(LevelText::ALL.map(|text| {
            let (label, about) = prompt::wording_of(text);
            MenuEntry::new(label, about, ask(Question::LevelText(index, text)))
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

fn write_note(panel: &mut Panel, pack: Option<&PackDocument>, context: &Context) {
    let Some(pack) = pack else {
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
    if let Some(note) = pack.level(context.editing.selected).and_then(|level| level.note.as_ref()) {
        panel.plain(note);
    }
    context.write_notice(panel);
    if context.messages.notice.is_none() {
        panel.gap();
        panel.dim(&format!("Each change is saved at once in {}", name_of(pack.path())));
    }
}
