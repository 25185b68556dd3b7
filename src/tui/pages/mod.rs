//! What can be open over the board. Each page keeps its state, input, drawing and key hints in one
//! file.

mod blur_review;
mod help;
mod levels;
mod new_game;
mod pause;
mod records;
mod settings;
mod share;
mod slide_review;

pub(super) use levels::LevelsPage;

use super::context::{Context, Page};
use super::keys::Command;
use crate::game::{Assist, PuzzleKind, SavedGame, Session};

/// The page that a command opens, if it opens one.
pub(super) fn open(command: Command, context: &mut Context) -> Option<Box<dyn Page>> {
    Some(match command {
        Command::Help => Box::new(help::HelpPage),
        Command::Options => Box::new(new_game::NewGamePage::new(context)),
        Command::Pause => Box::new(pause::PausePage),
        Command::Records => Box::new(records::RecordsPage::new(context)),
        Command::Review => review_current(context)?,
        Command::Settings => Box::new(settings::SettingsPage::default()),
        Command::Share => Box::new(share::SharePage::new(context.games.info().clone(), context)),
        _ => return None,
    })
}

fn review_current(context: &mut Context) -> Option<Box<dyn Page>> {
    let games = &mut context.games;
    if games.shown == PuzzleKind::Slide && games.slide.session().moves().is_empty() {
        context.info("There are no moves to review yet.");
        return None;
    }
    games.current_mut().assist(Assist::Review);
    let game = games.current().save().pop()?;
    review(&game, false, context)
}

/// The review of a game, unless its board is damaged.
fn review(game: &SavedGame, is_past: bool, context: &mut Context) -> Option<Box<dyn Page>> {
    Some(match game.origin.recipe.puzzle {
        PuzzleKind::Slide => {
            Box::new(slide_review::SlideReviewPage::new(Session::load(game)?.0, context))
        }
        PuzzleKind::Blur => {
            Box::new(blur_review::BlurReviewPage::new(Session::load(game)?.0, is_past, context))
        }
    })
}
