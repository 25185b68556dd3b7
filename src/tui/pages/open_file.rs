//! Asking for the path of a pack or a picture.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::game::PackFile;
use crate::store::{Setting, SettingsEdit};
use crate::tui::context::{Context, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

/// The keys that edit the path only on its own row.
const LIST_KEYS: [KeyCode; 3] = [KeyCode::Char(' '), KeyCode::Home, KeyCode::End];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Pack,
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    BuiltInPicture,
    File,
    NoPicture,
}

pub(crate) struct OpenFilePage {
    kind: FileKind,
    selected: usize,
    path: TextField,
}

impl OpenFilePage {
    pub fn new(kind: FileKind) -> Self {
        Self { kind, selected: 0, path: TextField::path() }
    }

    fn rows(&self) -> &'static [Row] {
        match self.kind {
            FileKind::Pack => &[Row::File],
            FileKind::Picture => &[Row::BuiltInPicture, Row::File, Row::NoPicture],
        }
    }

    fn choose(&self, context: &mut Context) -> Handled {
        let path = self.path.unquoted().to_owned();
        Ok(match (self.rows()[self.selected], self.kind) {
            (Row::File, _) if path.is_empty() => {
                anyhow::bail!("type or paste the path of the file first")
            }
            (Row::File, FileKind::Pack) => context.open_pack(PackFile::Path(path)),
            (Row::File, FileKind::Picture) => context.open_picture(path),
            (Row::BuiltInPicture, _) => context.open_picture(String::new()),
            (Row::NoPicture, _) => {
                context.edit_settings(SettingsEdit::Set(Setting::named("picture"), "false"));
                Transition::ShowBoard
            }
        })
    }
}

impl Page for OpenFilePage {
    fn scope(&self) -> Scope {
        Scope::OpenFile
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let file_row = self.rows().iter().position(|&row| row == Row::File).unwrap_or(0);
        match input {
            Input::Key(key)
                if (self.selected == file_row || !LIST_KEYS.contains(&key.code))
                    && self.path.handle_key(key) =>
            {
                self.selected = file_row
            }
            Input::Paste(text) if self.path.insert(text.trim()) => self.selected = file_row,
            _ if input.is_confirm() => return self.choose(context),
            _ => {
                let length = self.rows().len();
                return Ok(input.select_in_list(&mut self.selected, length));
            }
        }
        Ok(Transition::Stay)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let (title, note) = match self.kind {
            FileKind::Pack => (
                "Open a pack",
                "Type or paste the path of a pack, or drop the file on this window.",
            ),
            FileKind::Picture => (
                "Picture puzzle",
                "For your own picture, type or paste its path, or drop the file on this window.",
            ),
        };
        let row = |index: usize| match self.rows()[index] {
            Row::BuiltInPicture => MenuRow::action("The built-in picture", ""),
            Row::File if self.path.value().is_empty() => MenuRow::action("File", "type its path"),
            Row::File if index == self.selected => MenuRow::action("File", self.path.with_cursor()),
            Row::File => MenuRow::action("File", self.path.value()),
            Row::NoPicture => MenuRow::action("No picture, just numbers", ""),
        };
        let menu = Menu {
            title,
            length: self.rows().len(),
            selected: self.selected,
            row: &row,
            note: &|panel| context.write_notice_or(note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let open = KeyHint::new(&[Command::Confirm], "open", 1);
        KeyHint::that_apply([
            (self.rows().len() > 1, KeyHint::CHOOSE),
            (true, open),
            (true, KeyHint::CLOSE),
        ])
    }
}
