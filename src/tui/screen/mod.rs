//! What the screens of all puzzles share.

pub(super) mod playback;
pub(super) mod race;
pub(super) mod review;
pub(super) mod status;

use std::time::Duration;

pub(super) use playback::playback_tick;

use super::input::Input;
use super::keys::Command;
use super::page::{Answer, Intent};
use super::state::Start;
use super::view::GameView;
use super::widgets::{KeyHint, PROGRESS_INTERVAL};
use crate::game::{Change, Position};
use crate::jobs::JobStatus;

/// The time between the frames of an animation.
const FRAME_INTERVAL: Duration = Duration::from_millis(14);

/// Answers input that means the same for both puzzles. `None` is any other input.
pub(super) fn handle_shared<P: Position>(input: Input, view: &GameView<P>) -> Option<Answer>
where
    Intent: From<Change<P::Move>>,
{
    if let Some(replay) = view.game.playback() {
        return playback::handle::<P::Move>(input, replay);
    }
    Some(match input {
        Input::Command(Command::Undo) if view.games.can_go_back() => {
            Intent::Start(Start::Previous).into()
        }
        Input::Command(Command::Undo) if view.game.can_undo() => Answer::one(Change::Undo),
        Input::Command(Command::Undo) => Answer::tell("There is nothing to undo."),
        Input::Command(Command::Redo) if view.game.can_redo() => Answer::one(Change::Redo),
        Input::Command(Command::Redo) => Answer::tell("There is nothing to redo."),
        _ => return None,
    })
}

/// The footer of a screen, led by the puzzle's own keys.
pub(super) fn key_hints(own: &[KeyHint], view: &GameView<impl Position>) -> Vec<KeyHint> {
    if let Some(replay) = view.game.playback() {
        return playback::key_hints(replay);
    }
    let other = view.kind().next();
    let game = &view.game.info;
    let is_over = view.game.position().is_solved() || game.failed;
    let new = status::new_game_word(view);
    let has_own_undo = own.iter().any(|hint| hint.commands == [Command::Undo]);
    let own = own.iter().map(|&hint| (!is_over, hint));
    // With keys, the help page tells of these.
    let is_touch = view.appearance.theme.is_touch;
    let has_undo = !is_over || view.games.can_go_back();
    let buttons_only = [
        (is_touch && has_undo, KeyHint::new(&[Command::Undo], "undo", 4)),
        (is_touch && view.game.can_redo(), KeyHint::new(&[Command::Redo], "redo", 4)),
        (is_touch && game.is_timed(), KeyHint::new(&[Command::Pause], "pause", 12)),
        (is_touch && game.begun, KeyHint::new(&[Command::Review], "review", 12)),
        (is_touch, KeyHint::new(&[Command::Share], "share", 12)),
    ];
    KeyHint::that_apply(
        own.chain([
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
        ])
        .chain(buttons_only),
    )
}

/// How soon a screen must be drawn again, given when its own animation ends and any search that
/// it is running.
pub(super) fn next_tick(
    animation_end: Option<Duration>,
    search: Option<&JobStatus>,
    view: &GameView<impl Position>,
) -> Option<Duration> {
    let flourish_end = status::current_win(view).map(|win| win.since + status::FLOURISH);
    let left = animation_end.max(flourish_end).and_then(|end| view.clock.time_until(end));
    let next_frame = left.filter(|_| view.appearance.settings.animation);
    next_frame.map(|left| left.min(FRAME_INTERVAL)).or(search.map(|_| PROGRESS_INTERVAL))
}
