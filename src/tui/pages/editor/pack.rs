//! The levels of the pack being edited. Every change is saved at once.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{PromptPage, Question};
use crate::store::{PackDocument, name_of};
use crate::text::counted;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, LevelList, Panel, move_in_list};

#[derive(Default)]
pub(crate) struct PackPage {
    /// A level is on its way to the editor, and this page closes when it is there.
    is_opening_level: bool,
}

impl PackPage {
    fn handle_level_command(
        &mut self,
        command: Command,
        pack: &PackDocument,
        context: &mut Context,
    ) -> Transition {
        let index = context.editing.selected;
        let Some(level) = pack.level(index) else { return Transition::Ignored };
        match command {
            Command::Confirm | Command::Place => {
                self.is_opening_level = true;
                context.edit_board(level.board.clone(), Some(index));
            }
            Command::Play => context.try_board(level.board.clone()),
            Command::Rename => return PromptPage::open(Question::LevelName(index), context),
            Command::Lift => {
                let undo = context.appearance.keymap.label(Command::Undo);
                context.change_pack(
                    format!("Removed level {}; {undo} brings it back.", index + 1),
                    move |pack| {
                        pack.remove(index);
                        Ok(index)
                    },
                );
            }
            Command::MoveUp | Command::MoveDown => {
                let toward =
                    index.checked_add_signed(if command == Command::MoveUp { -1 } else { 1 });
                if let Some(toward) = toward.filter(|&toward| toward < pack.len()) {
                    context
                        .change_pack("Saved.".into(), move |pack| pack.move_level(index, toward));
                }
            }
            _ => match move_in_list(index, pack.len(), command) {
                Some(row) => context.editing.selected = row,
                None => return Transition::Ignored,
            },
        }
        Transition::Stay
    }
}

impl Page for PackPage {
    fn scope(&self) -> Scope {
        Scope::EditorPack
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let pack = match (context.editing.pack(), input) {
            (_, Input::Command(Command::Menu)) => return Transition::Pop,
            (_, Input::Command(Command::OpenPack)) | (None, Input::Command(Command::Confirm)) => {
                return PromptPage::open(Question::PackToList, context);
            }
            (None, _) => return Transition::Ignored,
            (Some(pack), _) => pack,
        };
        match input {
            Input::Select(row) => context.editing.selected = row.min(pack.len().saturating_sub(1)),
            Input::Paste(_) => {
                context.error("close this list first, and paste the board in the editor")
            }
            Input::Command(Command::Undo) => context.undo_pack_change(),
            Input::Command(Command::Redo) => context.redo_pack_change(),
            Input::Command(Command::RenamePack) => {
                return PromptPage::open(Question::PackName, context);
            }
            Input::Command(command) => {
                return self.handle_level_command(command, &pack.clone(), context);
            }
            Input::Key(_) | Input::Pointer(..) => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        let Some(has_worked) = context.finish_editing_job() else { return Transition::Stay };
        if std::mem::take(&mut self.is_opening_level) && has_worked {
            Transition::Pop
        } else {
            Transition::Stay
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let pack = context.editing.pack();
        let list = LevelList {
            title: pack.map_or("No pack is open", PackDocument::name),
            summary: &pack.map(|pack| counted(pack.len(), "level")).unwrap_or_default(),
            levels: pack.into_iter().flat_map(PackDocument::levels).collect(),
            selected: context.editing.selected,
            par: &|level| level.par,
            progress: None,
            note: &|panel| write_note(panel, pack, context),
            tiles: context.appearance.tile_options(),
        };
        list.draw(frame, area);
    }

    fn caption(&self, _: &Context) -> Option<String> {
        Some("Editor · pack".into())
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        if context.editing.pack().is_none() {
            return vec![
                KeyHint::new(&[Command::OpenPack], "open", 1),
                KeyHint::CLOSE,
                KeyHint::QUIT,
            ];
        }
        vec![
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Confirm], "edit", 1),
            KeyHint::new(&[Command::Play], "play", 4),
            KeyHint::new(&[Command::Undo], "undo", 2),
            KeyHint::new(&[Command::Redo], "redo", 5),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]
    }
}

fn write_note(panel: &mut Panel, pack: Option<&PackDocument>, context: &Context) {
    let Some(pack) = pack else {
        panel.plain("A pack is a file of levels.");
        return panel.keys(&[(Command::OpenPack, "open a pack, or start a new one")]);
    };
    if pack.len() == 0 {
        panel.plain("This pack has no levels yet. Close the list, make a board and add it.");
    } else {
        panel.keys(&[
            (Command::MoveUp, "move up"),
            (Command::MoveDown, "move down"),
            (Command::Rename, "rename"),
            (Command::Lift, "remove"),
        ]);
    }
    panel.keys(&[(Command::RenamePack, "name the pack"), (Command::OpenPack, "open another pack")]);
    context.write_notice(panel);
    if context.messages.notice.is_none() {
        panel.gap();
        panel.dim(&format!("Each change is saved at once in {}", name_of(pack.path())));
    }
}
