//! What can be open over the board of either puzzle. Each page keeps its state, input, drawing and
//! key hints in one file.

mod browser_menu;
mod calendar;
mod editor;
mod help;
mod lessons;
mod levels;
mod main_menu;
mod menu;
mod new_game;
mod open;
mod pause;
mod preview;
mod records;
mod rules;
mod settings;
mod share;

use anyhow::Context as _;
pub(super) use editor::{PackPage, ask_to_add};
pub(super) use levels::LevelsPage;
pub(super) use pause::draw_cover;
pub(super) use rules::RulesPage;
pub(super) use share::SharePage;

use super::blur::BlurReviewPage;
use super::keys::{Command, Scope};
use super::page::Page;
use super::slide::SlideReviewPage;
use super::view::PageView;
use crate::game::{Game, PuzzleKind, SavedGame};
use crate::jobs::Jobs;

/// The page that a command stands for, if there is one. `scope` is where it was given.
pub(super) fn open(command: Command, scope: Scope, view: &PageView) -> Option<Box<dyn Page>> {
    Some(match command {
        Command::Edit => Box::new(editor::EditorPage::new(view)),
        Command::Daily => Box::new(calendar::CalendarPage::new(view)),
        Command::Learn => Box::new(lessons::LessonsPage::new(view)),
        Command::Help => Box::new(help::HelpPage::new(scope)),
        Command::Menu => Box::new(main_menu::page(view)),
        Command::Pause => Box::new(pause::PausePage),
        Command::Records => Box::new(records::RecordsPage::new(view.games.info().origin.recipe)),
        Command::Settings => Box::new(settings::SettingsPage::new(view)),
        _ => return None,
    })
}

/// The review of one game, or of several Slide solves.
pub(super) fn review(
    games: &[SavedGame],
    is_past: bool,
    jobs: &mut Jobs,
) -> anyhow::Result<Box<dyn Page>> {
    let mut page = || -> Option<Box<dyn Page>> {
        Some(match games.first()?.origin.recipe.kind() {
            PuzzleKind::Slide => {
                let games =
                    games.iter().map(|game| Some(Game::load(game)?.0)).collect::<Option<_>>()?;
                Box::new(SlideReviewPage::new(games, jobs))
            }
            PuzzleKind::Blur => {
                Box::new(BlurReviewPage::new(Game::load(&games[0])?.0, is_past, jobs))
            }
        })
    };
    page().context("the moves of this game cannot be read")
}
