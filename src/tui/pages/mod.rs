//! What can be open over the board. Each page keeps its state, input, drawing and key hints in one
//! file.

mod blur_lessons;
mod blur_review;
mod calendar;
mod editor;
mod help;
mod levels;
mod menu;
mod new_game;
mod open_file;
mod pause;
mod records;
mod settings;
mod share;
mod slide_lessons;
mod slide_review;

pub(super) use editor::PackPage;
pub(super) use levels::LevelsPage;

use super::context::{Context, Page};
use super::keys::{Command, Scope};
use crate::game::slide::Timeline;
use crate::game::{Assist, PuzzleKind, SavedGame, Session};

/// The page that a command opens, if it opens one. `scope` is where it was given.
pub(super) fn open(command: Command, scope: Scope, context: &mut Context) -> Option<Box<dyn Page>> {
    Some(match command {
        Command::Edit => Box::new(editor::EditorPage::new(context)),
        Command::Help => Box::new(help::HelpPage::new(scope)),
        Command::Lesson if context.games.shown == PuzzleKind::Blur => {
            Box::new(blur_lessons::BlurLessonsPage::new(context))
        }
        Command::Menu => Box::new(menu::MenuPage::new(context)),
        Command::Pause => Box::new(pause::PausePage),
        Command::Records => Box::new(records::RecordsPage::new(context)),
        Command::Review => review_current(context)?,
        Command::Settings => Box::new(settings::SettingsPage::default()),
        Command::Share => share_current(context),
        _ => return None,
    })
}

fn share_current(context: &mut Context) -> Box<dyn Page> {
    let game = context.games.slide.session();
    let boards = match context.games.shown {
        // The moves of a blindfold try would give its board away.
        PuzzleKind::Slide if !game.position().is_hidden() => Timeline::all(game),
        _ => Vec::new(),
    };
    Box::new(share::SharePage::with_moves(context.games.info().clone(), &boards, context))
}

fn review_current(context: &mut Context) -> Option<Box<dyn Page>> {
    let games = &mut context.games;
    if games.shown == PuzzleKind::Slide && games.slide.session().moves().is_empty() {
        context.info("There are no moves to review yet.");
        return None;
    }
    let was_assisted = games.info().assisted;
    games.current_mut().assist(Assist::Review);
    let game = games.current().save().pop()?;
    if games.info().assisted && !was_assisted {
        context.info("A review before the end is help, so this game sets no record.");
    }
    review(&game, false, context)
}

/// The review of a game, unless its board is damaged.
pub(super) fn review(
    game: &SavedGame,
    is_past: bool,
    context: &mut Context,
) -> Option<Box<dyn Page>> {
    Some(match game.origin.recipe.puzzle {
        PuzzleKind::Slide => {
            Box::new(slide_review::SlideReviewPage::new(Session::load(game)?.0, context))
        }
        PuzzleKind::Blur => {
            Box::new(blur_review::BlurReviewPage::new(Session::load(game)?.0, is_past, context))
        }
    })
}
