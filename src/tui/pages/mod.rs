//! What can be open over the board of any puzzle. Each page keeps its state, input, drawing and
//! key hints in one file.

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
mod records;
mod settings;
mod share;

use anyhow::Context as _;

pub(super) use editor::PackPage;
pub(super) use levels::LevelsPage;
pub(super) use new_game::NewGamePage;
pub(super) use pause::draw_cover;
pub(super) use records::RecordsPage;
pub(super) use share::SharePage;

use super::context::{Context, Handled, Transition};
use super::keys::{Command, Scope};
use crate::game::{Assist, SavedGame};

/// Opens the page that a command stands for, if there is one. `scope` is where it was given.
pub(super) fn open(command: Command, scope: Scope, context: &mut Context) -> Handled {
    Ok(match command {
        Command::Edit => Transition::push(editor::EditorPage::new(context)),
        Command::Help => Transition::push(help::HelpPage::new(scope)),
        Command::Menu => main_menu::open(context),
        Command::Pause => Transition::push(pause::PausePage),
        Command::Records => Transition::push(RecordsPage::new(context)),
        Command::Review => review_current(context)?,
        Command::Settings => Transition::push(settings::SettingsPage::default()),
        Command::Share => SharePage::of_game(context.games.current().saved(), context),
        _ => Transition::Ignored,
    })
}

fn review_current(context: &mut Context) -> Handled {
    let game = context.games.info();
    if game.moves == 0 && !context.ui().reviews_unplayed_board() {
        context.info("There are no moves to review yet.");
        return Ok(Transition::Stay);
    }
    let was_assisted = game.assisted;
    context.games.current_mut().assist(Assist::Review);
    if context.games.info().assisted && !was_assisted {
        context.info("A review before the end is help, so this game sets no record.");
    }
    review(&[context.games.current().saved()], false, context)
}

pub(super) fn review(games: &[SavedGame], is_past: bool, context: &mut Context) -> Handled {
    let ui = games.first().map(|game| context.ui_of(game.origin.recipe.kind()));
    let page = ui.and_then(|ui| ui.review(games, is_past, context));
    Ok(Transition::Push(page.context("the moves of this game cannot be read")?))
}
