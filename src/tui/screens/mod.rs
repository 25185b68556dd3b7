//! The state of each puzzle's screen: its games, and the help on show.

mod blur;
mod slide;

pub(super) use blur::{BlurScreen, Stage};
pub(super) use slide::{Glide, SlideScreen};

use super::app::Outbox;
use super::keys::Command;
use crate::game::{Puzzle, Table};

/// Does a command that means the same for both puzzles, and says whether it was one.
pub(super) fn shared_command<P: Puzzle>(
    table: &mut Table<P>,
    command: Command,
    out: &mut Outbox,
) -> bool {
    let game = &mut table.game;
    if let Some(playback) = &mut game.playback {
        playback.paused |= matches!(command, Command::Left | Command::Right);
        match command {
            Command::Place => playback.paused ^= true,
            Command::Faster => playback.change_speed(1),
            Command::Slower => playback.change_speed(-1),
            Command::Left => game.step_playback_back(),
            Command::Right => game.step_playback(1),
            Command::Last | Command::Confirm => game.step_playback(usize::MAX),
            Command::Solve => playback.paused = false,
            Command::View => return false,
            Command::Back => game.playback = None,
            Command::Hint | Command::Undo | Command::Lesson | Command::Distance => {
                game.playback = None;
                return shared_command(table, command, out);
            }
            _ => {}
        }
        return true;
    }
    match command {
        Command::Undo => {
            if table.bring_back() {
                out.say("The game before is back.");
            } else if !table.game.undo() {
                out.say("There is nothing to undo.");
            }
        }
        Command::Redo => {
            if !game.redo() {
                out.say("There is nothing to redo.");
            }
        }
        _ => return false,
    }
    true
}
