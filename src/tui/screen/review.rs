//! The commands that mean the same in both puzzles' reviews.

use crate::game::{Game, Games, Position};
use crate::tui::keys::Command;
use crate::tui::page::{Answer, Intent};
use crate::tui::state::Start;
use crate::tui::widgets::KeyHint;

/// `None` is any other command. `r` and `n` act on the reviewed game, and never on another that lies
/// under the page.
pub(crate) fn handle<P: Position>(
    command: Command,
    reviewed: &Game<P>,
    games: &Games,
) -> Option<Answer> {
    let is_current = reviewed.info.id == games.info().id;
    Some(match command {
        Command::Review => Intent::Close.into(),
        Command::Share => Intent::Share(reviewed.save()).into(),
        Command::Restart if is_current => Answer::one(Start::Restart),
        Command::Restart => Answer::one(Start::Race(reviewed.save())),
        Command::New if is_current => Answer::one(Start::Next),
        _ => return None,
    })
}

/// The last hints of a review's footer.
pub(crate) fn key_hints<P: Position>(reviewed: &Game<P>, games: &Games) -> Vec<KeyHint> {
    KeyHint::that_apply([
        (reviewed.info.id != games.info().id, KeyHint::new(&[Command::Restart], "race it", 1)),
        (true, KeyHint::new(&[Command::Share], "share", 6)),
        (true, KeyHint::CLOSE),
    ])
}
