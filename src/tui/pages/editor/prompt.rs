//! One line of text that the editor asks for.

use anyhow::{Context as _, ensure};
use ratatui::layout::Rect;

use crate::game::Verdict;
use crate::game::editor::LevelRef;
use crate::game::puzzles::blur::BlurVerdict;
use crate::jobs::Jobs;
use crate::store::{LevelText, MAX_NAME_CHARS, PackEdit};
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::state::{EditorIntent, PackStep};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

#[derive(Clone)]
pub(super) enum Question {
    Size,
    PackName,
    NewLevelName,
    LevelText(LevelRef, LevelText),
}

pub(super) struct PromptPage {
    question: Question,
    field: TextField,
}

impl PromptPage {
    pub fn open(question: Question, view: &PageView) -> Answer {
        let (name, pack) = (TextField::text(MAX_NAME_CHARS), view.editing.pack());
        let field = match &question {
            Question::Size => {
                TextField::size().with_value(view.open_draft().draft().size().to_string())
            }
            Question::PackName => name.with_value(pack.map_or("", |pack| pack.name())),
            Question::NewLevelName => name,
            Question::LevelText(level, text) => {
                let value = pack.and_then(|pack| pack.level(pack.find(level)?)?.text(*text));
                TextField::text(text.max_chars()).with_value(value.unwrap_or_default())
            }
        };
        Answer::open(Self { question, field })
    }

    /// The page stays open until the pack is written, so that a mistake can be put right.
    fn answer(&self, view: &PageView) -> Handled {
        let text = self.field.value().trim().to_owned();
        let edit = match &self.question {
            Question::Size => {
                let size =
                    text.parse().ok().context("a size is a width and a height, as in 4x3")?;
                let draft = view.open_draft().draft().resized(size)?;
                return Ok(Answer::all([EditorIntent::Change(draft).into(), Intent::Close]));
            }
            Question::NewLevelName => {
                return Ok(Answer::one(EditorIntent::AddDraft { name: text }));
            }
            Question::PackName => PackEdit::Rename(text),
            Question::LevelText(level, field) => {
                let found = view.editing.pack().and_then(|pack| Some((pack, pack.find(level)?)));
                let (pack, index) = found.context("this level is no longer in the pack")?;
                pack.setting_text(index, *field, &text)?
            }
        };
        Ok(Answer::one(EditorIntent::ChangePack(PackStep::Edit(edit), "Saved.".into())))
    }

    /// The title and a note.
    fn wording(&self, view: &PageView) -> (&'static str, String) {
        match self.question {
            Question::Size => {
                let (min, max) = view.games.shown().sides().into_inner();
                (
                    "Board size",
                    format!("Type any shape, as in 5x3. Each side is from {min} to {max}."),
                )
            }
            Question::PackName => {
                ("Name the pack", "Leave it empty to use the file's name.".into())
            }
            Question::NewLevelName => {
                let warning = match view.editing.verdict.result() {
                    Some(Verdict::Blur(BlurVerdict::SeveralSolutions { .. })) => {
                        "This board has more than one solution. "
                    }
                    _ => "",
                };
                (
                    "Add to the pack",
                    format!("{warning}Type a name for the level, or leave it empty."),
                )
            }
            Question::LevelText(_, text) => {
                let (title, about) = wording_of(text);
                (title, about.into())
            }
        }
    }
}

/// The title and the note for one of a level's texts.
pub(super) fn wording_of(text: LevelText) -> (&'static str, &'static str) {
    match text {
        LevelText::Name => ("The level's name", "It stands in the list of levels."),
        LevelText::Note => ("The level's note", "The player reads it before the first move."),
        LevelText::Chapter => {
            ("The level's chapter", "Levels in a row with the same chapter share a heading.")
        }
    }
}

impl Page for PromptPage {
    fn scope(&self) -> Scope {
        Scope::EditorPrompt
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        match input {
            Input::Key(key) if self.field.handle_key(key) => {}
            Input::Paste(text) => {
                ensure!(self.field.insert(text.trim()), "the paste does not belong in this field")
            }
            Input::Command(Command::Confirm) => return self.answer(view),
            _ => return Ok(Answer::Ignored),
        }
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let (title, note) = self.wording(view);
        let menu = Menu {
            title,
            length: 1,
            selected: 0,
            row: &|_| MenuRow::field(self.field.with_cursor()),
            note: &|panel| panel.notice_or(&note),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        vec![
            KeyHint::new(&[Command::Confirm], "done", 1),
            KeyHint::new(&[Command::Back], "cancel", 0),
        ]
    }
}
