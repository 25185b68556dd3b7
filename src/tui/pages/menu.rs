//! A list of things to do: the game's menu, or a page's own.

use ratatui::layout::Rect;

use crate::tui::context::{Context, Handled, Input, MenuEntry, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

pub(super) struct MenuPage {
    /// The game's menu has none, and is named after the puzzle on screen.
    title: Option<&'static str>,
    entries: fn(&Context) -> Vec<MenuEntry>,
    first_row: fn(&Context) -> usize,
    selected: usize,
}

impl MenuPage {
    pub fn main(
        entries: fn(&Context) -> Vec<MenuEntry>,
        first_row: fn(&Context) -> usize,
        context: &Context,
    ) -> Transition {
        Transition::push(Self { title: None, entries, first_row, selected: first_row(context) })
    }

    /// A menu that closes once something is chosen from it.
    pub fn submenu(title: &'static str, entries: fn(&Context) -> Vec<MenuEntry>) -> Transition {
        Transition::push(Self { title: Some(title), entries, first_row: |_| 0, selected: 0 })
    }
}

impl Page for MenuPage {
    fn scope(&self) -> Scope {
        if self.title.is_some() { Scope::Submenu } else { Scope::Menu }
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let entries = (self.entries)(context);
        self.selected = self.selected.min(entries.len() - 1);
        Ok(match input {
            _ if input.is_confirm() => {
                let next = (entries[self.selected].choose)(context)?;
                if self.title.is_some() { next.closing() } else { next }
            }
            Input::Command(Command::Menu) => Transition::Pop,
            Input::Command(Command::Switch) if self.title.is_none() => {
                context.games.shown = context.games.shown.next();
                self.selected = (self.first_row)(context);
                Transition::Stay
            }
            _ => input.select_in_list(&mut self.selected, entries.len()),
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let entries = (self.entries)(context);
        let selected = self.selected.min(entries.len() - 1);
        let menu = Menu {
            title: &self.title.map_or(format!("{} menu", context.games.shown), String::from),
            length: entries.len(),
            selected,
            row: &|index| MenuRow::action(&entries[index].label, &entries[index].value),
            note: &|panel| context.write_notice_or(entries[selected].note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let other = KeyHint::new(&[Command::Switch], context.games.shown.next().into(), 2);
        KeyHint::that_apply([
            (true, KeyHint::CHOOSE),
            (true, KeyHint::new(&[Command::Confirm], "open", 1)),
            (self.title.is_none(), other),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}
