//! The mouse, tested against the layout that was last drawn.

use ratatui::layout::Position;

use super::{App, Gesture};
use crate::game::Kind;
use crate::tui::keys::Command;
use crate::tui::pages;
use crate::tui::screens::{BlurScreen, SlideScreen};
use crate::tui::view::Target;

impl App {
    pub(super) fn point(&mut self, gesture: Gesture, position: Position) {
        let (area, target) = self.drawn.target(position).unzip();
        // A board that scrolls under a still pointer must not go on moving.
        if std::mem::replace(&mut self.pointed, area) == area && gesture == Gesture::Hover {
            return;
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Command(command))) => self.command(command),
            (Gesture::Click, Some(Target::Screen(kind))) => (self.screen, self.page) = (kind, None),
            (_, target) if self.page.is_some() => pages::point(self, gesture, target),
            (_, Some(Target::Cell(cell))) => self.point_at_cell(gesture, cell),
            (Gesture::Click, Some(Target::Drop(drop))) => self.blur.pick(drop),
            (Gesture::Wheel(by), _) if self.drawn.overflow > 0 => self.scroll_by(by),
            (Gesture::Wheel(by), _) if self.screen == Kind::Blur => self.blur.change_size(-by),
            _ => {}
        }
    }

    fn point_at_cell(&mut self, gesture: Gesture, cell: usize) {
        // Keys in the same burst may have changed the board since it was drawn.
        let size = self.tally().board.size();
        if self.drawn.game != self.tally().id
            || on_table!(self, self.screen, |table| table.game.playback.is_some())
        {
            return;
        }
        if self.screen == Kind::Slide {
            if gesture == Gesture::Click || (gesture == Gesture::Hover && self.settings.hover) {
                self.notice_player();
                self.dealing = None;
                self.slide.push(cell);
            }
            return;
        }
        self.blur.point(size.xy(cell));
        match gesture {
            Gesture::Click => self.command(Command::Place),
            Gesture::RightClick => self.command(Command::Lift),
            Gesture::Wheel(by) => self.blur.change_size(-by),
            Gesture::Hover => {}
        }
    }
}
