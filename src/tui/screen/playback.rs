//! A solution that is playing on either board: its keys and its progress bar.

use std::time::Duration;

use super::FRAME_INTERVAL;
use crate::game::Replay;
use crate::text::counted;
use crate::tui::context::{Context, Input};
use crate::tui::keys::Command;
use crate::tui::widgets::{KeyHint, Panel};

const MAX_BAR_WIDTH: usize = 30;

/// Says whether a playback took the input. It takes most, so that no stray key makes a move.
pub(super) fn handle(input: Input, context: &mut Context) -> bool {
    let games = context.games.current_mut();
    match input {
        _ if games.playback().is_none() => return false,
        Input::Key(_) | Input::Paste(_) | Input::Command(Command::View) => return false,
        Input::Command(Command::Hint | Command::Undo) => {
            games.stop_playback();
            return false;
        }
        Input::Command(Command::Back) => games.stop_playback(),
        Input::Command(Command::Solve) => games.control_playback(&mut Replay::play),
        Input::Command(Command::Confirm) => {
            games.control_playback(&mut |replay| replay.seek(replay.length()))
        }
        _ => games.control_playback(&mut |replay| drop(input.step_replay(replay))),
    }
    true
}

pub(super) fn key_hints(replay: &Replay) -> Vec<KeyHint> {
    vec![
        KeyHint::new(&[Command::Act], if replay.is_paused() { "go on" } else { "pause" }, 2),
        KeyHint::STEP,
        KeyHint::new(&[Command::More, Command::Less], "speed", 3),
        KeyHint::new(&[Command::Last], "skip", 3),
        KeyHint::new(&[Command::Back], "take over", 1),
        KeyHint::new(&[Command::Hint], "hint", 0),
        KeyHint::QUIT,
    ]
}

/// How soon the playback on screen makes its next move.
pub(crate) fn playback_tick(context: &Context) -> Option<Duration> {
    Some(context.games.current().playback()?.next_move_in()?.max(FRAME_INTERVAL))
}

pub(crate) fn write_progress(panel: &mut Panel, replay: &Replay) {
    let state = if replay.is_paused() { "Paused at" } else { "Playing" };
    panel.heading(&format!("{state} {} of {}", replay.played(), replay.length()));
    let width = panel.width.min(MAX_BAR_WIDTH);
    let done = replay.played() * width / replay.length();
    panel.dim(&("━".repeat(done) + &"─".repeat(width - done)));
    if let Some(speed) = replay.speed() {
        panel.dim(&format!("{} a second", counted(speed, "move")));
    }
}
