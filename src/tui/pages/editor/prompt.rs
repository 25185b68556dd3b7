//! One line of text that the editor asks for.

use anyhow::{Context as _, ensure};
use ratatui::layout::Rect;

use super::ask_to_add;
use crate::game::{Job, JobNews};
use crate::store::{MAX_NAME_CHARS, expand_home};
use crate::tui::context::{Context, Edit, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Size,
    PackToList,
    PackToAddTo,
    PackName,
    NewLevelName,
    LevelName(usize),
}

pub(super) struct PromptPage {
    question: Question,
    field: TextField,
    job: Job<Edit>,
}

impl PromptPage {
    pub fn open(question: Question, context: &Context) -> Transition {
        let name = |name: Option<&str>| {
            TextField::text(MAX_NAME_CHARS).with_value(name.unwrap_or_default())
        };
        let pack = context.editing.pack();
        let field = match question {
            Question::Size => TextField::size().with_value(context.draft().size().to_string()),
            Question::PackToList | Question::PackToAddTo => TextField::path(),
            Question::PackName => name(pack.map(|pack| pack.name())),
            Question::NewLevelName => name(None),
            Question::LevelName(index) => {
                name(pack.and_then(|pack| pack.level(index)?.name.as_deref()))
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
            Question::PackToList | Question::PackToAddTo => {
                let path = expand_home(self.field.unquoted());
                let is_json = path
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
                ensure!(is_json, "give a file name that ends in .json");
                context.edit_pack(path)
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
                context.store_draft(format!("Saved as level {}.", index + 1), move |pack, level| {
                    Ok(pack.push(level, &text).map(|()| index)?)
                })
            }
            Question::LevelName(index) => context.change_pack("Saved.".into(), move |pack| {
                Ok(pack.rename_level(index, &text).map(|()| index)?)
            }),
        };
        Ok(Transition::Stay)
    }

    /// The title, the field's label and a note.
    fn wording(&self, context: &Context) -> (&'static str, &'static str, String) {
        match self.question {
            Question::Size => {
                let (min, max) = context.games.shown.sides().into_inner();
                (
                    "Board size",
                    "Size",
                    format!("Type any shape, as in 5x3. Each side is from {min} to {max}."),
                )
            }
            Question::PackToList | Question::PackToAddTo => (
                "Which pack?",
                "File",
                "Type its path, as in levels.json. If there is no such file, it is a new pack."
                    .into(),
            ),
            Question::PackName => {
                ("Name the pack", "Name", "Leave it empty to use the file's name.".into())
            }
            Question::NewLevelName => {
                let warning = context.ui().editor_tools().warning(context).unwrap_or_default();
                (
                    "Add to the pack",
                    "Name",
                    format!("{warning}Type a name for the level, or leave it empty."),
                )
            }
            Question::LevelName(_) => {
                ("Rename the level", "Name", "Type a name, or leave it empty.".into())
            }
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
        let next = match (context.finish_edit(&mut self.job, news), self.question) {
            (Ok(false), _) => return Ok(Transition::Stay),
            (Ok(true), Question::PackToAddTo) => ask_to_add(context),
            (Ok(true), _) => Ok(Transition::Pop),
            // The pack may have been read again, with another level at that index.
            (Err(error), Question::LevelName(_)) => Err(error),
            (Err(error), _) => return Err(error),
        };
        Ok(next.unwrap_or_else(|error| {
            context.error(error);
            Transition::Pop
        }))
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let (title, label, note) = self.wording(context);
        let menu = Menu {
            title,
            length: 1,
            selected: 0,
            row: &|_| MenuRow::action(label, self.field.with_cursor()),
            note: &|panel| context.write_notice_or(&note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn caption(&self, _: &Context) -> Option<String> {
        Some("Editor".into())
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::new(&[Command::Confirm], "done", 1),
            KeyHint::new(&[Command::Back], "cancel", 0),
        ]
    }
}
