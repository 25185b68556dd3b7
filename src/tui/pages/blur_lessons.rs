//! Blur's lessons, and practice of each one's technique.

use ratatui::layout::Rect;

use crate::blur::LESSONS;
use crate::game::blur::lessons::{self, Progress};
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

pub(crate) struct BlurLessonsPage {
    progress: Progress,
    selected: usize,
}

impl BlurLessonsPage {
    pub fn new(context: &Context) -> Self {
        let progress = Progress::new(&context.records);
        Self { selected: progress.next.unwrap_or(0), progress }
    }
}

impl Page for BlurLessonsPage {
    fn scope(&self) -> Scope {
        Scope::BlurLessons
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Practice) => context.deal_blur_practice(self.selected),
            _ if input.is_confirm() => context.begin(lessons::deal(self.selected)),
            _ => return input.select_in_list(&mut self.selected, LESSONS.len()),
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let note = format!(
            "{}. A lesson is one tiny board. Practice deals positions that need its technique.",
            self.progress.summary()
        );
        let menu = Menu {
            title: "Blur lessons",
            length: LESSONS.len(),
            selected: self.selected,
            row: &|index| {
                let label = format!("{:>2}  {}", index + 1, LESSONS[index].title);
                MenuRow::action(label, if self.progress.is_finished[index] { "✓" } else { "" })
            },
            note: &|panel| context.write_notice_or(&note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Confirm], "lesson", 1),
            KeyHint::new(&[Command::Practice], "practice", 1),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]
    }
}
