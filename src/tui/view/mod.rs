//! Drawing. It reads the state and changes none, and returns where everything went, for the mouse.

mod blur_board;
mod blur_panel;
mod canvas;
mod chart;
mod chrome;
mod digits;
mod grid;
mod help;
mod menus;
mod panel;
mod records;
mod review;
mod slide_board;
mod slide_panel;
mod status;
mod walk;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::app::App;
use super::keys::Command;
use super::pages::Page;
use super::theme::Theme;
use crate::blur::InkDrop;
use crate::game::Kind;

const SMALLEST: (u16, u16) = (24, 12);

/// What a click at some place means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Command(Command),
    Screen(Kind),
    Cell(usize),
    Drop(InkDrop),
    /// A place in a page's list or replay, and what to do there.
    Row(usize, Option<Command>),
    Inside,
    Outside,
}

/// The layout of a frame.
#[derive(Debug, Default)]
pub(super) struct Drawn {
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    /// The game whose cells the targets name.
    pub game: u64,
    /// How many lines of the text on show did not fit.
    pub overflow: usize,
    /// The first column and row of the board, and the first row of a list, so that both scroll
    /// only when they must.
    corner: (usize, usize),
    first_row: usize,
    /// Part of the board is out of sight.
    is_scrolled: bool,
    has_picture: bool,
}

impl Drawn {
    pub fn target(&self, position: Position) -> Option<(Rect, Target)> {
        self.targets.iter().rev().find(|(area, _)| area.contains(position)).copied()
    }
}

/// A frame being drawn. Whatever is written through it is clipped to the window.
struct Scene<'a> {
    app: &'a App,
    theme: &'a Theme,
    buffer: &'a mut Buffer,
    drawn: Drawn,
}

impl Scene<'_> {
    /// Writes at most `width` columns, and returns the area taken.
    fn line(&mut self, x: u16, y: u16, line: &Line, width: u16) -> Rect {
        let area =
            Rect::new(x, y, width.min(columns(line.width())), 1).intersection(self.buffer.area);
        line.render(area, self.buffer);
        area
    }

    fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> Rect {
        self.line(x, y, &Span::styled(text, style).into(), u16::MAX)
    }

    fn centred(&mut self, area: Rect, y: u16, line: &Line) -> Rect {
        self.line(
            area.x + area.width.saturating_sub(columns(line.width())) / 2,
            y,
            line,
            area.width,
        )
    }

    fn clear(&mut self, area: Rect, style: Style) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(style);
        }
    }

    fn target(&mut self, area: Rect, target: Target) {
        self.drawn.targets.push((area, target));
    }

    fn key(&self, command: Command) -> String {
        self.app.keymap.label(command)
    }

    /// How far an animation has got, if it is running and animations are on.
    fn progress(&self, since: std::time::Duration, length: std::time::Duration) -> Option<f32> {
        let progress = self.app.out.now.saturating_sub(since).div_duration_f32(length);
        (self.app.settings.animation && progress < 1.0).then_some(progress)
    }
}

fn columns(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

pub(super) fn draw(app: &App, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let drawn = Drawn { game: app.tally().id, corner: app.drawn.corner, ..Drawn::default() };
    let mut scene = Scene { app, theme: &app.theme, buffer, drawn };
    scene.clear(area, app.theme.base);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let message = format!("The window is too small. It needs {}×{}.", SMALLEST.0, SMALLEST.1);
        Paragraph::new(message).wrap(Wrap { trim: true }).render(area, scene.buffer);
    } else {
        chrome::header(&mut scene, Rect { height: 1, ..area });
        body(&mut scene, Rect { y: area.y + 1, height: area.height - 2, ..area });
        chrome::footer(&mut scene, Rect { y: area.bottom() - 1, height: 1, ..area });
    }
    if app.theme.is_ascii {
        scene.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()).for_each(|cell| {
            cell.set_char(ascii(cell.symbol()));
        });
    }
    scene.drawn
}

fn body(scene: &mut Scene, area: Rect) {
    let app = scene.app;
    match &app.page {
        Some(Page::Help) => return help::draw(scene, area),
        Some(Page::Records(page)) => return records::draw(scene, area, *page),
        Some(Page::Review(page)) => return review::draw(scene, area, page),
        Some(Page::Walk(page)) => return walk::draw(scene, area, page),
        Some(Page::Pause) => return menus::pause(scene, area),
        _ if app.screen == Kind::Slide => slide_panel::screen(scene, area),
        _ => blur_panel::screen(scene, area),
    }
    match &app.page {
        Some(Page::NewGame(page)) => menus::new_game(scene, area, page),
        Some(Page::Settings(page)) => menus::settings(scene, area, *page),
        Some(Page::Levels(selected)) => menus::levels(scene, area, *selected),
        Some(Page::Share(page)) => menus::share(scene, area, page),
        _ => {}
    }
}

/// The stand-in for a character, for fonts that have only ASCII.
fn ascii(symbol: &str) -> char {
    const STAND_INS: [(&str, char); 14] = [
        ("←‹◀≤", '<'),
        ("→›▶", '>'),
        ("↑▲", '^'),
        ("↓▼", 'v'),
        ("×", 'x'),
        ("·…☆▁▂░", '.'),
        ("★●•◆", '*'),
        ("○□◇", 'o'),
        ("■█▓▀▄▅▆▇", '#'),
        ("▃▒", ':'),
        ("─–", '-'),
        ("━", '='),
        ("│┃", '|'),
        ("╭╮╰╯┏┓┗┛✓", '+'),
    ];
    STAND_INS.iter().find(|(symbols, _)| symbols.contains(symbol)).map_or('?', |&(_, plain)| plain)
}
