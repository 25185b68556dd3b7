//! The pause. It hides the board, so that the time cannot be used to think.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::clock_text;
use crate::tui::context::{Context, Gesture, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::screen::status;
use crate::tui::widgets::{DrawContext, KeyHint, Target};

pub(super) struct PausePage;

impl Page for PausePage {
    fn scope(&self) -> Scope {
        Scope::Pause
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let command = |key: KeyEvent| context.appearance.keymap.command(key.into(), Scope::Pause);
        Ok(match input {
            Input::Key(key) if command(key) == Some(Command::Quit) => Transition::Ignored,
            Input::Key(_) | Input::Command(_) => Transition::Pop,
            Input::Pointer(Gesture::Wheel(_), _) => Transition::Stay,
            _ => Transition::Ignored,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        draw_cover(frame, area, context);
        frame.target(area, Target::OutsidePopUp);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::new(&[Command::Pause], "go on", 0), KeyHint::QUIT]
    }
}

/// What stands in for a board whose clock is stopped.
pub(crate) fn draw_cover(frame: &mut DrawContext, area: Rect, context: &Context) {
    if frame.is_covered {
        return;
    }
    let game = context.games.info();
    let (title, advice) = if game.is_timed() && game.clock.is_zero() && !game.begun {
        ("The clock starts when you see the board".into(), "Press any key to see it.")
    } else if !status::shows_clock(context) {
        ("Paused".into(), "Press any key to go on.")
    } else {
        (format!("Paused at {}", clock_text(game.clock, game.finished)), "Press any key to go on.")
    };
    let middle = area.y + area.height / 2;
    frame.centred(area, middle - 1, &Line::styled(title, frame.theme.accent));
    frame.centred(area, middle + 1, &Line::styled(advice, frame.theme.dim));
}
