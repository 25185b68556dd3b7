//! The list of Slide's lessons.

use ratatui::layout::Rect;

use crate::game::slide::{has_finished_lesson, next_lesson};
use crate::slide::LESSONS;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

pub(super) struct SlideLessonsPage {
    selected: usize,
}

impl SlideLessonsPage {
    pub fn new(context: &Context) -> Self {
        Self { selected: next_lesson(&context.records).unwrap_or(0) }
    }
}

impl Page for SlideLessonsPage {
    fn scope(&self) -> Scope {
        Scope::SlideLessons
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if input.is_confirm() {
            context.deal_slide_lesson(self.selected);
            return Transition::Stay;
        }
        input.select_in_list(&mut self.selected, LESSONS.len())
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let row = |index: usize| {
            let mark = if has_finished_lesson(index, &context.records) { "✓" } else { "" };
            MenuRow::action(format!("{}  {}", index + 1, LESSONS[index].title), mark)
        };
        let menu = Menu {
            title: "Slide lessons",
            length: LESSONS.len(),
            selected: self.selected,
            row: &row,
            note: &|panel| context.write_notice_or(LESSONS[self.selected].idea, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::CHOOSE, KeyHint::new(&[Command::Confirm], "start", 1), KeyHint::CLOSE]
    }
}
