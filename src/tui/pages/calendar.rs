//! A month of daily puzzles. It opens on today.

use jiff::Span;
use jiff::civil::{Date, date};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::game::Recipe;
use crate::jobs::Jobs;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::state::Start;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, draw_pop_up};

const FIRST_DAY: Date = date(2000, 1, 1);
const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const DAY_WIDTH: usize = 5;
/// The most weeks that a month touches.
const WEEKS: usize = 6;
const HEIGHT: u16 = 15;

pub(super) struct CalendarPage {
    day: Date,
}

impl CalendarPage {
    pub fn new(view: &PageView) -> Self {
        Self { day: view.clock.today() }
    }

    fn write_month(&self, panel: &mut Panel, view: &PageView) {
        let theme = panel.theme;
        panel.dim(&WEEKDAYS.map(|name| format!(" {name:<4}")).concat());
        let blanks = self.day.first_of_month().weekday().to_monday_zero_offset();
        for week in 0..WEEKS as i8 {
            panel.lines.push(Line::default());
            for weekday in 0..7 {
                let number = 7 * week + weekday - blanks + 1;
                let (text, style) = match Date::new(self.day.year(), self.day.month(), number) {
                    Err(_) => (String::new(), Style::new()),
                    Ok(day) if day > view.clock.today() => (format!(" {number:>2}"), theme.dim),
                    Ok(day) => {
                        let target = Target::Row(number as usize, Some(Command::Confirm));
                        panel.target(1, weekday as usize * DAY_WIDTH, DAY_WIDTH, target);
                        let is_solved = view.records.has_solved_daily(view.games.shown(), day);
                        let (mark, style) =
                            if is_solved { ("✓", theme.good) } else { ("", theme.strong) };
                        (
                            format!(" {number:>2}{mark}"),
                            if day == self.day { theme.selected } else { style },
                        )
                    }
                };
                if let Some(line) = panel.lines.last_mut() {
                    line.push_span(ratatui::text::Span::styled(
                        format!("{text:<DAY_WIDTH$}"),
                        style,
                    ));
                }
            }
        }
    }
}

impl Page for CalendarPage {
    fn scope(&self) -> Scope {
        Scope::Calendar
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        let step = match input {
            Input::Command(Command::Left) => Span::new().days(-1),
            Input::Command(Command::Right) => Span::new().days(1),
            Input::Command(Command::Up) => Span::new().weeks(-1),
            Input::Command(Command::Down) => Span::new().weeks(1),
            Input::Command(Command::PageUp | Command::FarLeft) => Span::new().months(-1),
            Input::Command(Command::PageDown | Command::FarRight) => Span::new().months(1),
            Input::Select(number @ 1..=31) => {
                Span::new().days(number as i64 - i64::from(self.day.day()))
            }
            _ if input.is_confirm() => return Ok(Answer::one(Start::Daily(self.day))),
            _ => return Ok(Answer::Ignored),
        };
        self.day = self.day.saturating_add(step).min(view.clock.today()).max(FIRST_DAY);
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let title = format!("{} dailies: {}", view.games.shown(), self.day.strftime("%B %Y"));
        let width = (WEEKDAYS.len() * DAY_WIDTH) as u16 + 4;
        let inside = draw_pop_up(frame, area, &title, (width, HEIGHT - 2), false);
        let mut panel = Panel::new(frame, inside.width.max(width - 4));
        self.write_month(&mut panel, view);
        panel.gap();
        let day = if self.day == view.clock.today() {
            "Today".into()
        } else {
            self.day.strftime("%A").to_string()
        };
        panel.text(
            &format!("{day}: {}", Recipe::daily(view.games.shown(), self.day)),
            panel.theme.strong,
        );
        panel.dim("✓ is a day that you solved. Only today's puzzle adds to a streak.");
        panel.notice();
        panel.draw(frame, inside);
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let arrows =
            view.appearance.theme.wording(Command::ARROWS, &[Command::Left, Command::Right]);
        vec![
            KeyHint::new(arrows, "day", 2),
            KeyHint::new(&[Command::PageUp, Command::PageDown], "month", 3),
            KeyHint::new(&[Command::Confirm], "play", 1),
            KeyHint::CLOSE,
        ]
    }
}
