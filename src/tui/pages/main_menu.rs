//! The game's menu: every way to play, with the player's progress in each.

use super::browser_menu;
use super::calendar::CalendarPage;
use super::lessons::LessonsPage;
use super::menu::{MenuEntry, MenuPage};
use super::new_game::NewGamePage;
use super::open::{OpenPage, Purpose};
use super::records::RecordsPage;
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::game::{GameInfo, PuzzleKind, Recipe, Source};
use crate::text::{counted, printable};
use crate::tui::keys::Command;
use crate::tui::page::{Answer, Intent};
use crate::tui::state::{NextStep, Start};
use crate::tui::view::PageView;
use crate::tui::widgets::figures;

const DAILY: &str = "Daily";
const LEARN: &str = "Learn";
const LEVELS: &str = "Levels";
const NEW_PUZZLE: &str = "New puzzle";

pub(super) fn page(view: &PageView) -> MenuPage {
    MenuPage::main(entries, suggested_row, view)
}

/// The row of the step that the board's panel suggests.
fn suggested_row(view: &PageView) -> usize {
    let source = &view.games.info().origin.source;
    let label = match view.next_steps().first() {
        Some(NextStep::Daily) => DAILY,
        Some(NextStep::Lessons | NextStep::Journey) => LEARN,
        None if source.is_lesson() => LEARN,
        None if source.is_level() => LEVELS,
        None => NEW_PUZZLE,
    };
    entries(view).iter().position(|entry| entry.label == label).unwrap_or(0)
}

fn entries(view: &PageView) -> Vec<MenuEntry> {
    let mut entries = Vec::from_iter(levels_entry(view).into_iter().chain(set_aside_entry(view)));
    entries.extend([daily_entry(view), learn_entry(view), new_puzzle_entry()]);
    if view.games.shown() == PuzzleKind::Slide {
        let about = "Marathon, relay, blindfold, and practice of one stage.";
        entries.push(MenuEntry::new("Speed", about, |_, _| {
            Ok(MenuPage::submenu("Speed", speed_entries))
        }));
    }
    entries.push(if view.host.is_browser() { browser_menu::entry() } else { open_entry() });
    let pages = [
        ("Editor", "Make levels of your own, and keep them in a pack.", Command::Edit),
        ("Records", "Your best times, and every game that you have played.", Command::Records),
        ("Settings", "How the game looks, hints and is played.", Command::Settings),
    ];
    let pages = pages.into_iter().filter(|&(.., command)| view.host.offers(command));
    entries.extend(pages.map(|(label, about, command)| {
        MenuEntry::new(label, about, move |_, _| Ok(Intent::Command(command).into()))
            .with_value(view.appearance.theme.wording(view.key(command), String::new()))
    }));
    entries
}

fn open_entry() -> MenuEntry {
    let about = "A pack of levels, a picture, a board, a friend's challenge or a replay link.";
    MenuEntry::new("Open", about, |view, jobs| Ok(OpenPage::open(Purpose::Play, view, jobs)))
}

/// The list of the pack or journey that is being played.
fn levels_entry(view: &PageView) -> Option<MenuEntry> {
    let Source::Pack { file, name, .. } = &view.games.info().origin.source else { return None };
    let (file, about) = (file.clone(), "All the levels, and the stars that you have won.");
    let entry =
        MenuEntry::new(LEVELS, about, move |_, _| Ok(Answer::one(Start::Pack(file.clone()))));
    Some(entry.with_value(printable(name)))
}

/// It leads straight to the game that was set aside, or to a list if there are several.
fn set_aside_entry(view: &PageView) -> Option<MenuEntry> {
    const LABEL: &str = "Go back";
    let games: Vec<&GameInfo> = view.games.set_aside().collect();
    Some(match games[..] {
        [] => return None,
        [game] => resume_entry(LABEL.into(), game).with_value(game_name(game)),
        _ => MenuEntry::new(LABEL, "The games that you left unfinished.", |_, _| {
            Ok(MenuPage::submenu("Unfinished games", set_aside_entries))
        })
        .with_value(counted(games.len(), "game")),
    })
}

fn set_aside_entries(view: &PageView) -> Vec<MenuEntry> {
    let entry = |game| resume_entry(game_name(game), game).with_value(counted(game.moves, "move"));
    view.games.set_aside().map(entry).collect()
}

fn resume_entry(label: String, game: &GameInfo) -> MenuEntry {
    let id = game.id;
    MenuEntry::new(label, "An unfinished game. It goes on as you left it.", move |_, _| {
        Ok(Answer::one(Start::Resume(id)))
    })
}

/// As in `Slide daily 2027-01-04`, or `Slide 5×5 relay` for a random board.
fn game_name(game: &GameInfo) -> String {
    match &game.origin.source {
        Source::Random { .. } => format!("{} {}", game.board.kind(), game.origin.recipe),
        source => format!("{} {}", game.board.kind(), source.label()),
    }
}

fn daily_entry(view: &PageView) -> MenuEntry {
    let (kind, today, records) = (view.games.shown(), view.clock.today(), view.records);
    let state = if records.has_solved_daily(kind, today) { "✓ solved" } else { "to do" };
    let value = match records.streak(kind, today) {
        0 => state.into(),
        days => format!("{state}, streak {}", counted(days, "day")),
    };
    MenuEntry::new(DAILY, "One board a day, the same for everyone.", |view, _| {
        Ok(Answer::open(CalendarPage::new(view)))
    })
    .with_value(value)
}

fn learn_entry(view: &PageView) -> MenuEntry {
    let course = view.course();
    let next = course.next(None, view.records);
    let next = next.map_or("the journey", |next| course.lessons[next.lesson].title);
    let about = "Short lessons, then a journey of levels with stars to win.";
    MenuEntry::new(LEARN, about, |view, _| Ok(Answer::open(LessonsPage::new(view))))
        .with_value(format!("next: {next}"))
}

/// The form starts from the last plain game that was dealt, or else from a plain one of its size.
fn new_puzzle_entry() -> MenuEntry {
    MenuEntry::new(NEW_PUZZLE, "Choose a size, and how hard it is.", |view, _| {
        let (kind, origin) = (view.games.shown(), &view.games.info().origin);
        let recipe = match origin.recipe {
            _ if origin.source.seed().is_none() => Recipe::first(kind),
            recipe if recipe.mode_name().is_some() => Recipe::plain(kind, Some(recipe.size())),
            recipe => recipe,
        };
        Ok(Answer::open(NewGamePage::new(recipe)))
    })
}

/// Slide's ways to play against the clock.
fn speed_entries(view: &PageView) -> Vec<MenuEntry> {
    let size = view.games.slide.info.board.size();
    let recipe = move |mode| SlideRecipe::in_mode(mode, size).into();
    let modes = Mode::CHOICES[1..].iter().map(|&mode| {
        MenuEntry::new(figures::capitalized(mode.word()), mode.about(), move |_, _| {
            Ok(Answer::open(NewGamePage::new(recipe(mode))))
        })
    });
    let about = "See where you lose time, and work on it.";
    let practice = MenuEntry::new("Practise one stage", about, move |view, jobs| {
        Ok(Answer::open(RecordsPage::on_stages(recipe(Mode::Standard), view.records, jobs)))
    });
    modes.chain([practice]).collect()
}
