//! The menu: every way to play, with the player's progress in each.

use ratatui::layout::Rect;

use super::calendar::CalendarPage;
use super::{FileKind, LessonsPage, NewGamePage, OpenFilePage};
use crate::game::{PackFile, Recipe, Source};
use crate::store::Pack;
use crate::text::counted;
use crate::tui::context::{Context, Handled, Input, MenuEntry, NextStep, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, move_past_headings};

pub(super) struct MenuPage {
    selected: usize,
}

fn entries(context: &Context) -> Vec<MenuEntry> {
    let (kind, records) = (context.games.shown, &context.records);
    let state =
        if records.has_solved_daily(kind, context.today()) { "✓ solved" } else { "to do" };
    let daily = match records.streak(kind, context.today()) {
        0 => state.into(),
        days => format!("{state}, streak {}", counted(days, "day")),
    };
    let (won, all) = Pack::journey(kind).stars(records);
    let course = context.course();
    let next = course
        .next(None, records)
        .map(|next| format!("next: {}", course.lessons[next.lesson].title));
    let mut entries = vec![
        MenuEntry::new("New puzzle…", "Choose a size, and how hard it is.", move |context| {
            let origin = &context.games.info().origin;
            let recipe =
                if origin.source.seed().is_some() { origin.recipe } else { Recipe::first(kind) };
            let plain = Recipe::plain(kind, Some(recipe.size()));
            Ok(Transition::push(NewGamePage::new(recipe.mode_name().map_or(recipe, |_| plain))))
        }),
        MenuEntry::new("Daily puzzle", "One board a day, the same for everyone.", |context| {
            Ok(context.deal_daily(context.today()))
        })
        .with_value(daily),
        MenuEntry::new("Past dailies…", "Play a day that you missed.", |context| {
            Ok(Transition::push(CalendarPage::new(context)))
        }),
        MenuEntry::new(
            "Journey…",
            "Levels from easy to hard, with stars to win.",
            move |context| Ok(context.open_pack(PackFile::Journey(kind))),
        )
        .with_value(format!("★ {won} of {all}")),
        MenuEntry::new("Lessons…", "Tiny boards that teach one idea each.", |context| {
            Ok(Transition::push(LessonsPage::new(context)))
        })
        .with_value(next.unwrap_or("✓ all done".into())),
    ];
    entries.extend(context.ui().menu_entries());
    entries.push(MenuEntry::heading("More"));
    let playing = match &context.games.info().origin.source {
        Source::Pack { file, .. } => Some(file),
        _ => context.pack.as_ref().map(|pack| &pack.file),
    };
    let about = "A pack is a file of levels that someone has made.";
    if let Some(file) = playing.filter(|file| matches!(file, PackFile::Path(_))).cloned() {
        entries.push(MenuEntry::new("This pack's levels…", about, move |context| {
            Ok(context.open_pack(file.clone()))
        }));
    }
    entries.push(MenuEntry::new("Open a pack…", about, |_| {
        Ok(Transition::push(OpenFilePage::new(FileKind::Pack)))
    }));
    for (label, command) in [
        ("Level editor…", Command::Edit),
        ("Records…", Command::Records),
        ("Settings…", Command::Settings),
    ] {
        entries.push(
            MenuEntry::new(label, command.about(), move |context| {
                super::open(command, Scope::Menu, context)
            })
            .with_value(context.key(command)),
        );
    }
    entries
}

impl Page for MenuPage {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let rows = entries(context);
        let is_heading = |row: usize| rows[row].choose.is_none();
        match input {
            Input::Select(row) if row < rows.len() && !is_heading(row) => self.selected = row,
            _ if input.is_confirm() => {
                return rows[self.selected].choose.as_ref().unwrap()(context);
            }
            Input::Command(Command::Switch) => {
                context.games.shown = context.games.shown.next();
                *self = Self::new(context);
            }
            Input::Command(command) => {
                match move_past_headings(self.selected, rows.len(), command, is_heading) {
                    Some(row) => self.selected = row,
                    None => return Ok(Transition::Ignored),
                }
            }
            _ => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let rows = entries(context);
        let selected = self.selected.min(rows.len() - 1);
        let menu = Menu {
            title: &format!("{} menu", context.games.shown),
            length: rows.len(),
            selected,
            row: &|index| match &rows[index] {
                MenuEntry { label, choose: None, .. } => MenuRow::heading(label),
                MenuEntry { label, value, .. } => MenuRow::action(label, value),
            },
            note: &|panel| context.write_notice_or(rows[selected].note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Confirm], "open", 1),
            KeyHint::new(&[Command::Switch], context.games.shown.next().into(), 2),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]
    }
}

impl MenuPage {
    /// It opens on the step that the board's panel suggests.
    pub fn new(context: &Context) -> Self {
        let selected = context.next_step().map_or(0, |step| match step {
            NextStep::Daily => 1,
            NextStep::Journey => 3,
            NextStep::Lessons => 4,
        });
        Self { selected }
    }
}
