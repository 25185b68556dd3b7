//! The game's menu: every way to play, with the player's progress in each.

use super::NewGamePage;
use super::calendar::CalendarPage;
use super::lessons::LessonsPage;
use super::menu::MenuPage;
use super::open::{OpenPage, Purpose};
use crate::game::Recipe;
use crate::text::counted;
use crate::tui::context::{Context, MenuEntry, NextStep, Transition};
use crate::tui::keys::{Command, Scope};

pub(super) fn open(context: &Context) -> Transition {
    MenuPage::main(entries, suggested_row, context)
}

/// The row of the step that the board's panel suggests.
fn suggested_row(context: &Context) -> usize {
    match context.next_step() {
        Some(NextStep::Daily) => 0,
        Some(NextStep::Lessons | NextStep::Journey) => 1,
        None if context.games.info().origin.source.is_lesson() => 1,
        None => 2,
    }
}

fn entries(context: &Context) -> Vec<MenuEntry> {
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
