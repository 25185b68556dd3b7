//! The way to learn the puzzle on screen: its lessons, and then its journey.

use ratatui::layout::Rect;

use crate::game::{Exercise, PackFile};
use crate::store::Pack;
use crate::tui::context::{Context, Handled, Input, NextStep, Page};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

const ABOUT_JOURNEY: &str = "Levels from easy to hard, with stars to win.";

pub(super) struct LessonsPage {
    /// A lesson's index. After the last comes the journey.
    selected: usize,
}

impl LessonsPage {
    pub fn new(context: &Context) -> Self {
        let course = context.course();
        let next = course.next(None, &context.records);
        let next = next.filter(|_| context.next_step() != Some(NextStep::Journey));
        Self { selected: next.map_or(course.lessons.len(), |exercise| exercise.lesson) }
    }

    fn can_practise(&self, context: &Context) -> bool {
        context.course().has_practice() && self.selected < context.course().lessons.len()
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
            Input::Command(Command::New) if self.can_practise(context) => {
                context.deal_practice(lesson)
            }
            _ if input.is_confirm() && lesson == course.lessons.len() => {
                context.open_pack(PackFile::Journey(context.games.shown))
            }
            _ if input.is_confirm() => {
                let next = course.next(Some(lesson), &context.records);
                context.begin(course.deal(next.unwrap_or(Exercise { lesson, board: 0 })))
            }
            _ => input.select_in_list(&mut self.selected, course.lessons.len() + 1),
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let lessons = &context.course().lessons;
        let note = lessons.get(self.selected).map_or(ABOUT_JOURNEY, |lesson| lesson.idea);
        let menu = Menu {
            title: &format!("Learn {}", context.games.shown),
            length: lessons.len() + 1,
            selected: self.selected,
            row: &|index| row(index, context),
            note: &|panel| context.write_notice_or(note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (true, KeyHint::CHOOSE),
            (true, KeyHint::new(&[Command::Confirm], "start", 1)),
            (
                self.can_practise(context),
                KeyHint::new(&[Command::New], "new board to practise on", 1),
            ),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

fn row(index: usize, context: &Context) -> MenuRow {
    let (course, records) = (context.course(), &context.records);
    let Some(lesson) = course.lessons.get(index) else {
        let (won, all) = Pack::journey(context.games.shown).stars(records);
        return MenuRow::action("    The journey", format!("★ {won} of {all}"));
    };
    let progress = match course.next(Some(index), records) {
        None => "✓".into(),
        Some(Exercise { board: 0, .. }) => String::new(),
        Some(next) => format!("{} of {}", next.board, lesson.boards.len()),
    };
    MenuRow::action(format!("{:>2}  {}", index + 1, lesson.title), progress)
}
