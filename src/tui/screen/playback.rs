//! A solution that is playing on either board: its keys and its progress bar.

use std::time::Duration;

use super::FRAME_INTERVAL;
use crate::game::{Change, Replay};
use crate::text::counted;
use crate::tui::input::Input;
use crate::tui::keys::Command;
use crate::tui::page::{Answer, Intent};
use crate::tui::widgets::{KeyHint, Panel};

const MAX_BAR_WIDTH: usize = 30;

/// A playback takes most input, so that no stray key makes a move. `None` is the rest.
pub(super) fn handle<M>(input: Input, replay: &Replay) -> Option<Answer>
where
    Intent: From<Change<M>>,
{
    let mut replay = replay.clone();
    match input {
        Input::Key(_) | Input::Paste(_) | Input::Command(Command::View) => return None,
        Input::Command(command @ (Command::Hint | Command::Undo)) => {
            return Some(Answer::Used(vec![Change::StopPlayback.into(), Intent::Command(command)]));
        }
        Input::Command(Command::Back) => return Some(Answer::one(Change::StopPlayback)),
        Input::Command(Command::Solve) => replay.play(),
        Input::Command(Command::Confirm) => replay.seek(replay.length()),
        _ => _ = input.step_replay(&mut replay),
    }
    Some(Answer::one(Change::SetPlayback(replay)))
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
pub(crate) fn playback_tick(replay: &Replay) -> Option<Duration> {
    Some(replay.next_move_in()?.max(FRAME_INTERVAL))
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
