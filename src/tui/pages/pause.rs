//! The pause. It hides the board, so that the time cannot be used to think.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::clock_text;
use crate::tui::context::{Context, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Target};

pub(super) struct PausePage;

impl Page for PausePage {
    fn scope(&self) -> Scope {
        Scope::Pause
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = |key: KeyEvent| context.appearance.keymap.command(key.into(), Scope::Pause);
        match input {
            Input::Key(key) if command(key) == Some(Command::Quit) => Transition::Ignored,
            Input::Key(_) | Input::Command(_) => Transition::Pop,
            Input::Pointer(Gesture::Wheel(_), _) => Transition::Stay,
            _ => Transition::Ignored,
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let game = context.games.info();
        let title = format!("Paused at {}", clock_text(game.clock, game.finished));
        let middle = area.y + area.height / 2;
        frame.centred(area, middle - 1, &Line::styled(title, frame.theme.accent));
        frame.centred(area, middle + 1, &Line::styled("Press any key to go on.", frame.theme.dim));
        frame.target(area, Target::OutsidePopUp);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::new(&[Command::Pause], "go on", 0), KeyHint::QUIT]
    }
}
