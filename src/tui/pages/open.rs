//! One field for whatever is to be opened, over the packs that are near at hand.

use std::path::Path;
use std::time::Duration;

use anyhow::ensure;

use ratatui::layout::Rect;

use crate::jobs::{CompletePath, FindNearbyPacks, Job, Jobs, NearbyPack, Response, is_numbers};
use crate::text::printable;
use crate::tui::host::Place;
use crate::tui::input::Input;
use crate::tui::keys::{Command, KeyCode, KeyPress, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::state::{EditorIntent, Start};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

/// Some terminals paste as plain keys, with Enter between rows. So Enter opens a board only if no
/// key follows within this time.
const ROW_WAIT: Duration = Duration::from_millis(60);
/// A longer paste is no path.
const MAX_PASTED_PATH: usize = 300;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Play,
    /// To edit a pack, and perhaps to add the draft to it.
    Edit {
        adds_draft: bool,
    },
}

/// A row under the field.
#[derive(Clone, Debug)]
struct Suggestion {
    path: String,
    label: String,
    place: &'static str,
}

pub(super) struct OpenPage {
    purpose: Purpose,
    field: TextField,
    /// Row 0 is the field.
    selected: usize,
    suggestions: Vec<Suggestion>,
    packs: Job<Vec<NearbyPack>>,
    completions: Job<Vec<String>>,
    /// Enter has ended a row of a board, so what is typed next starts another.
    has_row_ended: bool,
    /// The time until those rows are opened.
    opens_in: Option<Duration>,
}

impl OpenPage {
    pub fn open(purpose: Purpose, view: &PageView, jobs: &mut Jobs) -> Answer {
        Answer::open(Self {
            purpose,
            field: TextField::path(),
            selected: 0,
            suggestions: Vec::new(),
            packs: jobs.start(FindNearbyPacks { recent: view.packs.recent.clone() }),
            completions: Job::NotAsked,
            has_row_ended: false,
            opens_in: None,
        })
    }

    /// Says whether the key was one for the field.
    fn handle_key(&mut self, key: KeyPress, jobs: &mut Jobs) -> bool {
        let typed = self.field.unquoted().to_owned();
        let is_board =
            matches!(self.purpose, Purpose::Play) && self.selected == 0 && is_numbers(&typed);
        let has_row_ended = std::mem::take(&mut self.has_row_ended);
        self.opens_in = None;
        match key.code {
            KeyCode::Enter if is_board => {
                (self.has_row_ended, self.opens_in) = (true, Some(ROW_WAIT));
                return true;
            }
            // A spreadsheet puts a tab between cells.
            KeyCode::Tab if is_board => _ = self.field.insert(" "),
            KeyCode::Tab => {
                self.completions = jobs.start_quick(CompletePath(typed));
            }
            KeyCode::Char(_) if has_row_ended => {
                self.field.insert("/");
                self.field.handle_key(key);
            }
            _ if self.field.handle_key(key) => {}
            _ => return false,
        }
        self.selected = 0;
        true
    }

    fn choose(&mut self, jobs: &mut Jobs) -> Handled {
        let text = match self.selected.checked_sub(1) {
            Some(index) => self.suggestions[index].path.clone(),
            None => self.field.unquoted().to_owned(),
        };
        ensure!(!text.is_empty(), "type or paste something first");
        if self.selected > 0 && text.ends_with(std::path::is_separator) {
            self.field.set_start(text);
            self.handle_key(KeyCode::Tab.into(), jobs);
            return Ok(Answer::USED);
        }
        Ok(match self.purpose {
            Purpose::Play => Answer::one(Start::Typed(text)),
            Purpose::Edit { adds_draft } => {
                Answer::one(EditorIntent::OpenPack { path: text, adds_draft })
            }
        })
    }

    /// Types as much as all the paths share, and lists them if there are several.
    fn complete(&mut self, paths: Vec<String>) -> Answer {
        let Some(mut shared) = paths.first().cloned() else {
            return Answer::tell("No file's name starts like that.");
        };
        while !paths.iter().all(|path| path.starts_with(&shared)) {
            shared.pop();
        }
        self.field.set_start(printable(&shared).into());
        if paths.len() > 1 {
            self.packs.cancel();
            self.suggestions = paths.into_iter().map(|path| Suggestion::new(path, "")).collect();
        }
        Answer::USED
    }

    fn row(&self, index: usize) -> MenuRow {
        match index.checked_sub(1).map(|index| &self.suggestions[index]) {
            Some(Suggestion { label, place, .. }) => MenuRow::action(label, place),
            None => MenuRow::field(self.field.with_cursor()),
        }
    }
}

impl Page for OpenPage {
    fn scope(&self) -> Scope {
        Scope::Open
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        match input {
            Input::Key(key) => return Ok(Answer::used_if(self.handle_key(key, jobs))),
            Input::Paste(text) if text.len() <= MAX_PASTED_PATH => {
                let dropped = match view.host.place {
                    Place::Terminal { dropped_path } => dropped_path(text.trim()),
                    Place::Browser => None,
                };
                self.selected = 0;
                return Ok(Answer::used_if(
                    self.field.insert(dropped.as_deref().unwrap_or(text.trim())),
                ));
            }
            Input::Time(elapsed) => {
                self.opens_in = self.opens_in.map(|left| left.saturating_sub(elapsed));
                if self.opens_in.take_if(|left| left.is_zero()).is_some() {
                    return self.choose(jobs);
                }
            }
            Input::Command(Command::Confirm) => return self.choose(jobs),
            _ => {
                return Ok(Answer::used_if(
                    input.select_in_list(&mut self.selected, self.suggestions.len() + 1),
                ));
            }
        }
        Ok(Answer::USED)
    }

    fn receive(&mut self, response: Response, _: &mut Jobs) -> Handled {
        Ok(match response {
            Response::FindNearbyPacks(packs) => {
                self.suggestions =
                    self.packs.finish(packs)?.into_iter().map(Suggestion::of_pack).collect();
                Answer::USED
            }
            Response::CompletePath(paths) => {
                let paths = self.completions.finish(paths)?;
                self.complete(paths)
            }
            _ => Answer::Ignored,
        })
    }

    fn next_tick(&self) -> Option<Duration> {
        self.opens_in
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, _: &PageView) {
        let (title, note) = match self.purpose {
            Purpose::Play => {
                ("Open", "Type or paste a file's name, a board, a challenge or a replay link.")
            }
            Purpose::Edit { .. } => {
                ("Which pack?", "Type its name. If there is no such file, it is a new pack.")
            }
        };
        let chosen =
            self.selected.checked_sub(1).map(|index| printable(&self.suggestions[index].path));
        let menu = Menu {
            title,
            length: self.suggestions.len() + 1,
            selected: self.selected,
            row: &|index| self.row(index),
            note: &|panel| panel.notice_or(chosen.as_deref().unwrap_or(note)),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (!self.suggestions.is_empty(), KeyHint::CHOOSE),
            (true, KeyHint::new(&[Command::Switch], "complete the name", 2)),
            (true, KeyHint::new(&[Command::Confirm], "open", 1)),
            (true, KeyHint::CLOSE),
        ])
    }
}

impl Suggestion {
    fn new(path: String, place: &'static str) -> Self {
        let name = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
        let end = if path.ends_with(std::path::is_separator) { "/" } else { "" };
        Self { label: format!("{}{end}", printable(&name)), path, place }
    }

    fn of_pack(pack: NearbyPack) -> Self {
        match pack {
            NearbyPack::Recent(path) => Self::new(path, "recent"),
            NearbyPack::InThisFolder(path) => Self::new(path, "this folder"),
        }
    }
}
