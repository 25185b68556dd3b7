//! The way to learn the puzzle on screen: its lessons, and then its journey.

use ratatui::layout::Rect;

use crate::game::{Exercise, PackFile};
use crate::jobs::Jobs;
use crate::store::Pack;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::state::{NextStep, Start};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow};

const ABOUT_JOURNEY: &str = "Levels from easy to hard, with stars to win.";

pub(super) struct LessonsPage {
    /// A lesson's index. After the last comes the journey.
    selected: usize,
}

impl LessonsPage {
    pub fn new(view: &PageView) -> Self {
        let course = view.course();
        let next = course.next(None, view.records);
        let next = next.filter(|_| !view.next_steps().contains(&NextStep::Journey));
        Self { selected: next.map_or(course.lessons.len(), |exercise| exercise.lesson) }
    }

    fn can_practise(&self, view: &PageView) -> bool {
        view.course().has_practice() && self.selected < view.course().lessons.len()
    }
}

impl Page for LessonsPage {
    fn scope(&self) -> Scope {
        Scope::Lessons
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        let (course, lesson) = (view.course(), self.selected);
        Ok(match input {
            Input::Command(Command::New) if self.can_practise(view) => {
                Answer::one(Start::Practice(lesson))
            }
            _ if input.is_confirm() && lesson == course.lessons.len() => {
                Answer::one(Start::Pack(PackFile::Journey(view.games.shown())))
            }
            _ if input.is_confirm() => {
                let next = course.next(Some(lesson), view.records);
                Answer::one(Start::Puzzle(
                    course.deal(next.unwrap_or(Exercise { lesson, board: 0 })),
                ))
            }
            _ => {
                Answer::used_if(input.select_in_list(&mut self.selected, course.lessons.len() + 1))
            }
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let lessons = &view.course().lessons;
        let note = lessons.get(self.selected).map_or(ABOUT_JOURNEY, |lesson| lesson.idea);
        let menu = Menu {
            title: &format!("Learn {}", view.games.shown()),
            length: lessons.len() + 1,
            selected: self.selected,
            row: &|index| row(index, view),
            note: &|panel| panel.notice_or(note),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (true, KeyHint::CHOOSE),
            (true, KeyHint::new(&[Command::Confirm], "start", 1)),
            (self.can_practise(view), KeyHint::new(&[Command::New], "new board to practise on", 1)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

fn row(index: usize, view: &PageView) -> MenuRow {
    let (course, records) = (view.course(), view.records);
    let Some(lesson) = course.lessons.get(index) else {
        let (won, all) = Pack::journey(view.games.shown()).stars(records);
        return MenuRow::action("    The journey", format!("★ {won} of {all}"));
    };
    let progress = match course.next(Some(index), records) {
        None => "✓".into(),
        Some(Exercise { board: 0, .. }) => String::new(),
        Some(next) => format!("{} of {}", next.board, lesson.boards.len()),
    };
    MenuRow::action(format!("{:>2}  {}", index + 1, lesson.title), progress)
}
