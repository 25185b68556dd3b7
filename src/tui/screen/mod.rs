//! What the screens of all puzzles share.

pub(super) mod playback;
pub(super) mod race;
pub(super) mod status;

use std::time::Duration;

pub(super) use playback::playback_tick;

use super::context::{Context, Input};
use super::keys::Command;
use super::widgets::{KeyHint, PROGRESS_INTERVAL};
use crate::game::{JobStatus, Undone};

/// The time between the frames of an animation.
const FRAME_INTERVAL: Duration = Duration::from_millis(14);

/// Deals with input that means the same for every puzzle, and says whether it was that.
pub(super) fn handle_shared(input: Input, context: &mut Context) -> bool {
    if playback::handle(input, context) {
        return true;
    }
    match input {
        Input::Command(Command::Undo) => match context.games.current_mut().undo() {
            Undone::Move => {}
            Undone::Game => context.info("Your previous game is back."),
            Undone::Nothing => context.info("There is nothing to undo."),
        },
        Input::Command(Command::Redo) => {
            if !context.games.current_mut().redo() {
                context.info("There is nothing to redo.");
            }
        }
        _ => return false,
    }
    true
}

/// The footer of a screen, led by the puzzle's own keys.
pub(super) fn key_hints(own: &[KeyHint], context: &Context) -> Vec<KeyHint> {
    if let Some(replay) = context.games.current().playback() {
        return playback::key_hints(replay);
    }
    let other = context.games.shown.next();
    let game = context.games.info();
    let is_over = context.games.current().is_solved() || game.failed;
    let new = status::new_game_word(context);
    let has_own_undo = own.iter().any(|hint| hint.commands == [Command::Undo]);
    let own = own.iter().map(|&hint| (!is_over, hint));
    KeyHint::that_apply(own.chain([
        (!is_over, KeyHint::new(&[Command::Hint], "hint", 0)),
        (!is_over, KeyHint::new(&[Command::Solve], "solve", 2)),
        (is_over, KeyHint::new(&[Command::Review], "review", 3)),
        (is_over, KeyHint::new(&[Command::Share], "share", 6)),
        (!is_over && game.begun && !has_own_undo, KeyHint::new(&[Command::Undo], "undo", 4)),
        (game.begun, KeyHint::new(&[Command::Restart], "restart", 9)),
        (true, KeyHint::new(&[Command::New], new, if is_over { 0 } else { 5 })),
        (true, KeyHint::new(&[Command::Menu], "menu", 1)),
        (true, KeyHint::new(&[Command::Records], "records", 10)),
        (true, KeyHint::new(&[Command::Settings], "settings", 11)),
        (true, KeyHint::new(&[Command::Switch], other.into(), 2)),
        (true, KeyHint::new(&[Command::Help], "help", 0)),
        (true, KeyHint::QUIT),
    ]))
}

/// How soon a screen must be drawn again, given when its own animation ends and any search that
/// it is running.
pub(super) fn next_tick(
    animation_end: Option<Duration>,
    search: Option<&JobStatus>,
    context: &Context,
) -> Option<Duration> {
    let flourish_end = status::current_win(context).map(|win| win.since + status::FLOURISH);
    let left = animation_end.max(flourish_end).and_then(|end| time_until(end, context));
    let next_frame = left.filter(|_| context.appearance.settings.animation);
    next_frame.map(|left| left.min(FRAME_INTERVAL)).or(search.map(|_| PROGRESS_INTERVAL))
}

pub(super) fn time_until(time: Duration, context: &Context) -> Option<Duration> {
    time.checked_sub(context.now()).filter(|left| !left.is_zero())
}
