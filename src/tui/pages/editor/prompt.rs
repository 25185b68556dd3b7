//! One line of text that the editor asks for.

use anyhow::{Context as _, ensure};
use ratatui::layout::Rect;

use crate::game::{Job, JobNews};
use crate::store::{LevelText, MAX_NAME_CHARS};
use crate::tui::context::{Context, Edit, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Size,
    PackName,
    NewLevelName,
    /// A text of the level with this index.
    LevelText(usize, LevelText),
}

pub(super) struct PromptPage {
    question: Question,
    field: TextField,
    job: Job<Edit>,
}

impl PromptPage {
    pub fn open(question: Question, context: &Context) -> Transition {
        let (name, pack) = (TextField::text(MAX_NAME_CHARS), context.editing.pack());
        let field = match question {
            Question::Size => TextField::size().with_value(context.draft().size().to_string()),
            Question::PackName => name.with_value(pack.map_or("", |pack| pack.name())),
            Question::NewLevelName => name,
            Question::LevelText(index, text) => {
                let value = pack.and_then(|pack| pack.level(index)?.text(text));
                TextField::text(text.max_chars()).with_value(value.unwrap_or_default())
            }
        };
        Transition::push(Self { question, field, job: Job::NotAsked })
    }

    /// The page stays open until a job has worked, so that a mistake can be put right.
    fn answer(&mut self, context: &mut Context) -> Handled {
        let text = self.field.value().trim().to_owned();
        self.job = match self.question {
            Question::Size => {
                let size =
                    text.parse().ok().context("a size is a width and a height, as in 4x3")?;
                let draft = context.draft().resized(size)?;
                context.edit_drafts(|editor| editor.change(draft));
                return Ok(Transition::Pop);
            }
            Question::PackName => {
                let selected = context.editing.selected;
                context.change_pack("Saved.".into(), move |pack| {
                    pack.rename(&text);
                    Ok(selected)
                })
            }
            Question::NewLevelName => {
                let index = context.editing.pack().map_or(0, |pack| pack.len());
                context.store_draft(format!("Added as level {}.", index + 1), move |pack, level| {
                    Ok(pack.push(level, &text).map(|()| index)?)
                })
            }
            Question::LevelText(index, field) => context
                .change_pack("Saved.".into(), move |pack| {
                    Ok(pack.set_level_text(index, field, &text).map(|()| index)?)
                }),
        };
        Ok(Transition::Stay)
    }

    /// The title and a note.
    fn wording(&self, context: &Context) -> (&'static str, String) {
        match self.question {
            Question::Size => {
                let (min, max) = context.games.shown.sides().into_inner();
                (
                    "Board size",
                    format!("Type any shape, as in 5x3. Each side is from {min} to {max}."),
                )
            }
            Question::PackName => {
                ("Name the pack", "Leave it empty to use the file's name.".into())
            }
            Question::NewLevelName => {
                let warning = context.ui().editor_tools().warning(context).unwrap_or_default();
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        match input {
            Input::Key(key) if self.field.handle_key(key) => {}
            Input::Paste(text) => {
                ensure!(self.field.insert(text.trim()), "the paste does not belong in this field")
            }
            Input::Command(Command::Confirm) => return self.answer(context),
            _ => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        match (context.finish_edit(&mut self.job, news), self.question) {
            // The pack may have been read again, with another level at that index.
            (Err(error), Question::LevelText(..)) => context.error(error),
            (Err(error), _) => return Err(error),
            (Ok(false), _) => return Ok(Transition::Stay),
            (Ok(true), _) => {}
        }
        Ok(Transition::Pop)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let (title, note) = self.wording(context);
        let menu = Menu {
            title,
            length: 1,
            selected: 0,
            row: &|_| MenuRow::field(self.field.with_cursor()),
            note: &|panel| context.write_notice_or(&note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::new(&[Command::Confirm], "done", 1),
            KeyHint::new(&[Command::Back], "cancel", 0),
        ]
    }
}
