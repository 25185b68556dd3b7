//! A list of things to do: the game's menu, or a page's own.

use ratatui::layout::Rect;

use super::NewGamePage;
use super::calendar::CalendarPage;
use super::lessons::LessonsPage;
use super::open::{OpenPage, Purpose};
use crate::game::Recipe;
use crate::text::counted;
use crate::tui::context::{Context, Handled, Input, MenuEntry, NextStep, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

pub(super) struct MenuPage {
    /// The game's menu has none, and is named after the puzzle on screen.
    title: Option<&'static str>,
    entries: fn(&Context) -> Vec<MenuEntry>,
    selected: usize,
}

impl MenuPage {
    /// The game's menu. It opens on the step that the board's panel suggests.
    pub fn main(context: &Context) -> Self {
        let selected = match context.next_step() {
            Some(NextStep::Daily) => 0,
            Some(NextStep::Lessons | NextStep::Journey) => 1,
            None => 2,
        };
        Self { title: None, entries: main_entries, selected }
    }

    /// A menu that closes once something is chosen from it.
    pub fn submenu(title: &'static str, entries: fn(&Context) -> Vec<MenuEntry>) -> Transition {
        Transition::push(Self { title: Some(title), entries, selected: 0 })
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
                *self = Self::main(context);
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

fn main_entries(context: &Context) -> Vec<MenuEntry> {
    let mut entries = vec![daily_entry(context), learn_entry(context), new_puzzle_entry()];
    if !context.ui().speed_entries().is_empty() {
        let about = "Marathon, relay, blindfold, and practice of one stage.";
        entries.push(MenuEntry::new("Speed", about, |_| {
            Ok(MenuPage::submenu("Speed", |context| context.ui().speed_entries()))
        }));
    }
    let about = "A pack of levels, a picture, a board, a friend's challenge or a replay link.";
    entries
        .push(MenuEntry::new("Open", about, |context| Ok(OpenPage::open(Purpose::Play, context))));
    let pages = [
        ("Editor", "Make levels of your own, and keep them in a pack.", Command::Edit),
        ("Records", "Your best times, and every game that you have played.", Command::Records),
        ("Settings", "Colours, hints, the mouse and the keys.", Command::Settings),
    ];
    entries.extend(pages.map(|(label, about, command)| {
        MenuEntry::new(label, about, move |context| super::open(command, Scope::Menu, context))
            .with_value(context.key(command))
    }));
    entries
}

fn daily_entry(context: &Context) -> MenuEntry {
    let (kind, today, records) = (context.games.shown, context.today(), &context.records);
    let state = if records.has_solved_daily(kind, today) { "✓ solved" } else { "to do" };
    let value = match records.streak(kind, today) {
        0 => state.into(),
        days => format!("{state}, streak {}", counted(days, "day")),
    };
    let open = |context: &mut Context| Ok(Transition::push(CalendarPage::new(context)));
    MenuEntry::new("Daily", "One board a day, the same for everyone.", open).with_value(value)
}

fn learn_entry(context: &Context) -> MenuEntry {
    let course = context.course();
    let next = course.next(None, &context.records);
    let next = next.map_or("the journey", |next| course.lessons[next.lesson].title);
    let open = |context: &mut Context| Ok(Transition::push(LessonsPage::new(context)));
    MenuEntry::new("Learn", "Short lessons, then a journey of levels with stars to win.", open)
        .with_value(format!("next: {next}"))
}

/// The form starts from the last plain game that was dealt, or else from a plain one of its size.
fn new_puzzle_entry() -> MenuEntry {
    MenuEntry::new("New puzzle", "Choose a size, and how hard it is.", |context| {
        let (kind, origin) = (context.games.shown, &context.games.info().origin);
        let recipe = match origin.recipe {
            _ if origin.source.seed().is_none() => Recipe::first(kind),
            recipe if recipe.mode_name().is_some() => Recipe::plain(kind, Some(recipe.size())),
            recipe => recipe,
        };
        Ok(Transition::push(NewGamePage::new(recipe, context)))
    })
}
