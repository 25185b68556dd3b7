//! The pause. It hides the board, so that the time cannot be used to think.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Line;

use crate::game::clock_text;
use crate::jobs::Jobs;
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::{Command, KeyPress, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target};

const NOTICE_WIDTH: u16 = 48;

pub(super) struct PausePage;

impl Page for PausePage {
    fn scope(&self) -> Scope {
        Scope::Pause
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        let command = |key: KeyPress| view.appearance.keymap.command(key.into(), Scope::Pause);
        Ok(match input {
            Input::Key(key) if command(key) == Some(Command::Quit) => Answer::Ignored,
            Input::Key(_) | Input::Command(_) => Intent::Close.into(),
            Input::Pointer(Gesture::Wheel(_), _) => Answer::USED,
            _ => Answer::Ignored,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        draw_cover(frame, area, view);
        frame.target(area, Target::OutsidePopUp);
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        vec![KeyHint::new(&[Command::Pause], "go on", 0), KeyHint::QUIT]
    }
}

/// What stands in for a board whose clock is stopped.
pub(crate) fn draw_cover(frame: &mut DrawContext, area: Rect, view: &PageView) {
    if frame.is_covered {
        return;
    }
    let game = view.games.info();
    let (title, purpose) = if game.is_timed() && game.clock.is_zero() && !game.begun {
        ("The clock starts when you see the board".into(), "see it")
    } else if !view.appearance.shows_clock(game) {
        ("Paused".into(), "go on")
    } else {
        (format!("Paused at {}", clock_text(game.clock, game.finished)), "go on")
    };
    let advice = format!("{} to {purpose}.", frame.theme.wording("Press any key", "Tap"));
    let middle = area.y + area.height / 2;
    frame.centred(area, middle - 1, &Line::styled(title, frame.theme.accent));
    frame.centred(area, middle + 1, &Line::styled(advice, frame.theme.dim));
    let below = Rect { y: middle + 3, height: area.bottom().saturating_sub(middle + 3), ..area };
    let below =
        below.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(NOTICE_WIDTH));
    let mut panel = Panel::new(frame, below.width);
    panel.notice();
    panel.draw(frame, below);
}
