//! A list of things to do: the game's menu, or a page's own.

use ratatui::layout::Rect;

use crate::jobs::Jobs;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

type Choose = Box<dyn Fn(&PageView, &mut Jobs) -> Handled>;

/// A row of a menu.
pub(super) struct MenuEntry {
    pub label: String,
    value: String,
    note: &'static str,
    choose: Choose,
}

impl MenuEntry {
    pub fn new(
        label: impl Into<String>,
        note: &'static str,
        choose: impl Fn(&PageView, &mut Jobs) -> Handled + 'static,
    ) -> Self {
        Self { label: label.into(), value: String::new(), note, choose: Box::new(choose) }
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }
}

pub(super) struct MenuPage {
    /// The game's menu has none, and is named after the puzzle on screen.
    title: Option<&'static str>,
    entries: fn(&PageView) -> Vec<MenuEntry>,
    first_row: fn(&PageView) -> usize,
    /// `None` after a switch of puzzle, until the player moves: the row is then the suggested one.
    selected: Option<usize>,
}

impl MenuPage {
    pub fn main(
        entries: fn(&PageView) -> Vec<MenuEntry>,
        first_row: fn(&PageView) -> usize,
        view: &PageView,
    ) -> Self {
        Self { title: None, entries, first_row, selected: Some(first_row(view)) }
    }

    /// A menu that closes once something is chosen from it.
    pub fn submenu(title: &'static str, entries: fn(&PageView) -> Vec<MenuEntry>) -> Answer {
        Answer::open(Self { title: Some(title), entries, first_row: |_| 0, selected: None })
    }

    fn selected(&self, entries: &[MenuEntry], view: &PageView) -> usize {
        self.selected.unwrap_or_else(|| (self.first_row)(view)).min(entries.len().saturating_sub(1))
    }
}

impl Page for MenuPage {
    fn scope(&self) -> Scope {
        if self.title.is_some() { Scope::Submenu } else { Scope::Menu }
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        if matches!(input, Input::Time(_)) {
            return Ok(Answer::Ignored);
        }
        let entries = (self.entries)(view);
        let mut selected = self.selected(&entries, view);
        Ok(match input {
            _ if input.is_confirm() => {
                match entries.get(selected).map(|entry| (entry.choose)(view, jobs)).transpose()? {
                    Some(Answer::Used(intents)) if self.title.is_some() => {
                        Answer::all([Intent::Close].into_iter().chain(intents))
                    }
                    answer => answer.unwrap_or(Answer::USED),
                }
            }
            Input::Command(Command::Menu) => Intent::Close.into(),
            Input::Command(Command::Switch) if self.title.is_none() => {
                self.selected = None;
                Intent::Show(view.games.shown().next()).into()
            }
            _ if input.select_in_list(&mut selected, entries.len()) => {
                self.selected = Some(selected);
                Answer::USED
            }
            _ => Answer::Ignored,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let entries = (self.entries)(view);
        let selected = self.selected(&entries, view);
        let menu = Menu {
            title: &self.title.map_or(format!("{} menu", view.games.shown()), String::from),
            length: entries.len(),
            selected,
            row: &|index| MenuRow::action(&entries[index].label, &entries[index].value),
            note: &|panel| panel.notice_or(entries.get(selected).map_or("", |entry| entry.note)),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let has_keys = !view.appearance.theme.is_touch;
        let other = KeyHint::new(&[Command::Switch], view.games.shown().next().into(), 2);
        KeyHint::that_apply([
            (has_keys, KeyHint::CHOOSE),
            (has_keys, KeyHint::new(&[Command::Confirm], "open", 1)),
            (self.title.is_none(), other),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}
