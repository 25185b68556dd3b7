//! One field for whatever is to be opened, over the packs that are near at hand.

use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;

use crate::game::{Job, JobNews};
use crate::store::browse;
use crate::text::printable;
use crate::tui::context::{Context, Edit, Handled, Input, Page, Transition, is_numbers};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField};

/// Some terminals paste as plain keys, with Enter between rows. So Enter opens a board only if no
/// key follows within this time.
const ROW_WAIT: Duration = Duration::from_millis(60);
/// A longer paste is no path.
const MAX_PASTED_PATH: usize = 300;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Play,
    /// To edit a pack, and what to do once it is open.
    Edit(fn(&mut Context) -> Handled),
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
    packs: Job<Vec<Suggestion>>,
    completions: Job<Vec<String>>,
    /// Enter has ended a row of a board, so what is typed next starts another.
    has_row_ended: bool,
    /// The time until those rows are opened.
    opens_in: Option<Duration>,
    edit: Job<Edit>,
}

impl OpenPage {
    pub fn open(purpose: Purpose, context: &mut Context) -> Transition {
        let recent = context.recent_packs.clone();
        Transition::push(Self {
            purpose,
            field: TextField::path(),
            selected: 0,
            suggestions: Vec::new(),
            packs: context.jobs.start(move |_| Ok(packs_at_hand(recent))),
            completions: Job::NotAsked,
            has_row_ended: false,
            opens_in: None,
            edit: Job::NotAsked,
        })
    }

    /// Says whether the key was one for the field.
    fn handle_key(&mut self, key: KeyEvent, context: &mut Context) -> bool {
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
                self.completions =
                    context.jobs.start_as(true, move |_| Ok(browse::completions(&typed)));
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

    fn choose(&mut self, context: &mut Context) -> Handled {
        let text = match self.selected.checked_sub(1) {
            Some(index) => self.suggestions[index].path.clone(),
            None => self.field.unquoted().to_owned(),
        };
        ensure!(!text.is_empty(), "type or paste something first");
        if self.selected > 0 && text.ends_with(std::path::is_separator) {
            self.field.set_start(text);
            self.handle_key(KeyCode::Tab.into(), context);
        } else if matches!(self.purpose, Purpose::Play) {
            return Ok(context.open_typed(text));
        } else {
            self.edit = context.edit_pack(text);
        }
        Ok(Transition::Stay)
    }

    /// Types as much as all the paths share, and lists them if there are several.
    fn complete(&mut self, paths: Vec<String>, context: &mut Context) {
        let Some(mut shared) = paths.first().cloned() else {
            return context.info("No file's name starts like that.");
        };
        while !paths.iter().all(|path| path.starts_with(&shared)) {
            shared.pop();
        }
        self.field.set_start(printable(&shared).into());
        if paths.len() > 1 {
            self.packs.cancel();
            self.suggestions = paths.into_iter().map(|path| Suggestion::new(path, "")).collect();
        }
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        match input {
            Input::Key(key) => return Ok(Transition::used_if(self.handle_key(key, context))),
            Input::Paste(text)
                if text.len() <= MAX_PASTED_PATH && self.field.insert(text.trim()) =>
            {
                self.selected = 0
            }
            Input::Time(elapsed) => {
                self.opens_in = self.opens_in.map(|left| left.saturating_sub(elapsed));
                if self.opens_in.take_if(|left| left.is_zero()).is_some() {
                    return self.choose(context);
                }
            }
            Input::Command(Command::Confirm) => return self.choose(context),
            _ => return Ok(input.select_in_list(&mut self.selected, self.suggestions.len() + 1)),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        if let Some(packs) = self.packs.take(news)? {
            self.suggestions = packs;
        }
        if let Some(paths) = self.completions.take(news)? {
            self.complete(paths, context);
        }
        Ok(match (context.finish_edit(&mut self.edit, news)?, self.purpose) {
            (true, Purpose::Edit(then)) => then(context)?.closing(),
            _ => Transition::Stay,
        })
    }

    fn next_tick(&self) -> Option<Duration> {
        self.opens_in
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let (title, note) = match self.purpose {
            Purpose::Play => {
                ("Open", "Type or paste a file's name, a board, a challenge or a replay link.")
            }
            Purpose::Edit(_) => {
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
            note: &|panel| context.write_notice_or(chosen.as_deref().unwrap_or(note), panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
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
}

/// The recent packs that are still there, and then the others in the current folder.
fn packs_at_hand(mut recent: Vec<String>) -> Vec<Suggestion> {
    recent.retain(|path| Path::new(path).is_file());
    let here = std::env::current_dir().map(|folder| browse::packs_in(&folder)).unwrap_or_default();
    let here = here.iter().map(|path| path.to_string_lossy().into_owned());
    let here =
        here.filter(|path| !recent.contains(path)).map(|path| Suggestion::new(path, "this folder"));
    recent.iter().map(|path| Suggestion::new(path.clone(), "recent")).chain(here).collect()
}
