//! The rules alone, for someone who has never played, before a clock starts.

use ratatui::layout::{Constraint, Margin, Rect};

use super::help::write_rules;
use crate::jobs::Jobs;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, saturating_u16};

const WIDTH: u16 = 64;

pub(crate) struct RulesPage;

impl Page for RulesPage {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    fn handle(&mut self, input: Input, _: &PageView, _: &mut Jobs) -> Handled {
        Ok(if input.is_confirm() { Intent::Close.into() } else { Answer::Ignored })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let area = area.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(WIDTH));
        let mut panel = Panel::new(frame, area.width);
        panel.notice();
        write_rules(&mut panel, view);
        panel.heading("The clock starts when you see the board.");
        panel.keys(&[(Command::Confirm, "start")]);
        let height = saturating_u16(panel.lines.len());
        panel.draw(frame, area.centered_vertically(Constraint::Length(height)));
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        vec![KeyHint::new(&[Command::Confirm], "start", 0), KeyHint::QUIT]
    }
}
