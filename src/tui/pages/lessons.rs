//! The lessons of the puzzle on screen, and practice of each one's idea.

use ratatui::layout::Rect;

use crate::game::Exercise;
use crate::tui::context::{Context, Handled, Input, Page};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

pub(crate) struct LessonsPage {
    selected: usize,
}

impl LessonsPage {
    pub fn new(context: &Context) -> Self {
        let next = context.course().next(None, &context.records);
        Self { selected: next.map_or(0, |exercise| exercise.lesson) }
    }
}

impl Page for LessonsPage {
    fn scope(&self) -> Scope {
        Scope::Lessons
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let (course, lesson) = (context.course(), self.selected);
        Ok(match input {
            Input::Command(Command::Practice) if course.has_practice() => {
                context.deal_practice(lesson)
            }
            _ if input.is_confirm() => {
                let next = course.next(Some(lesson), &context.records);
                context.begin(course.deal(next.unwrap_or(Exercise { lesson, board: 0 })))
            }
            _ => input.select_in_list(&mut self.selected, course.lessons.len()),
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let course = context.course();
        let row = |index: usize| {
            let mark =
                if course.next(Some(index), &context.records).is_none() { "✓" } else { "" };
            MenuRow::action(format!("{:>2}  {}", index + 1, course.lessons[index].title), mark)
        };
        let menu = Menu {
            title: &format!("{} lessons", context.games.shown),
            length: course.lessons.len(),
            selected: self.selected,
            row: &row,
            note: &|panel| context.write_notice_or(course.lessons[self.selected].idea, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (true, KeyHint::CHOOSE),
            (true, KeyHint::new(&[Command::Confirm], "lesson", 1)),
            (context.course().has_practice(), KeyHint::new(&[Command::Practice], "practice", 1)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}
