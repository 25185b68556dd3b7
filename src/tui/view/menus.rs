//! The pop-ups: new game, settings, levels, share and pause.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::grid::window;
use super::panel::Panel;
use super::{Scene, Target, columns, status};
use crate::game::{AnyBoard, Kind};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::pages::{Field, NewGame, SettingsPage, SettingsRow, Share};

const WIDTH: u16 = 50;
/// The lines under a list, for a note on the row chosen.
const NOTE: u16 = 3;

struct Row {
    label: String,
    value: String,
    /// The arrows change it.
    turns: bool,
}

impl Row {
    fn new(label: impl ToString, value: impl ToString, turns: bool) -> Self {
        Self { label: label.to_string(), value: value.to_string(), turns }
    }
}

/// Clears a framed box, and returns the room inside.
fn pop_up(
    scene: &mut Scene,
    area: Rect,
    title: &str,
    (width, height): (u16, u16),
    at_right: bool,
) -> Rect {
    let mut frame =
        area.centered(Constraint::Length(width), Constraint::Length(height.saturating_add(2)));
    if at_right {
        frame.x = frame.x.max((area.x + area.width / 2 + 4).min(area.right() - frame.width));
    }
    scene.drawn.overflow = 0;
    scene.target(area, Target::Outside);
    scene.target(frame, Target::Inside);
    scene.clear(frame, scene.theme.raised);
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(scene.theme.dim);
    block.title(Span::styled(format!(" {title} "), scene.theme.accent)).render(frame, scene.buffer);
    frame.inner(Margin::new(2, 1))
}

struct Menu<'a> {
    title: &'a str,
    length: usize,
    selected: usize,
    row: &'a dyn Fn(usize) -> Row,
    note: &'a str,
    /// It leaves the board in sight, so that changes show.
    at_right: bool,
}

impl Menu<'_> {
    fn draw(&self, scene: &mut Scene, area: Rect) {
        let (app, theme) = (scene.app, scene.theme);
        let width = if self.at_right { 42 } else { WIDTH };
        let mut note = Panel::new(theme, width.min(area.width) - 4);
        status::notice(scene, &mut note);
        app.dealing
            .iter()
            .for_each(|job| status::progress(scene, &mut note, "Making a puzzle", job));
        if note.lines.is_empty() {
            note.dim(self.note);
        }
        let below = columns(note.lines.len()).max(NOTE) + 1;
        let inside = pop_up(
            scene,
            area,
            self.title,
            (width, columns(self.length.min(30)) + below),
            self.at_right,
        );
        let shown = inside.height.saturating_sub(below).max(1);
        let rows = window(app.drawn.first_row, shown.into(), self.length, self.selected);
        scene.drawn.first_row = rows.start;
        for (y, index) in (inside.y..).zip(rows.clone()) {
            self.draw_row(scene, Rect::new(inside.x - 1, y, inside.width + 2, 1), index);
        }
        for (is_cut, y, mark) in
            [(rows.start > 0, inside.y, "▲"), (rows.end < self.length, inside.y + shown - 1, "▼")]
        {
            if is_cut {
                scene.text(inside.right() + 1, y, mark, theme.accent);
            }
        }
        for (y, line) in (inside.y + shown + 1..inside.bottom()).zip(&note.lines) {
            scene.line(inside.x, y, line, inside.width);
        }
    }

    fn draw_row(&self, scene: &mut Scene, area: Rect, index: usize) {
        let Row { label, value, turns } = (self.row)(index);
        let is_chosen = index == self.selected;
        let (plain, faint) = if is_chosen {
            (scene.theme.selected, scene.theme.selected)
        } else {
            (Style::new(), scene.theme.dim)
        };
        if is_chosen {
            scene.clear(area, plain);
        }
        let kept = area.width.saturating_sub(columns(value.chars().count().min(6)) + 6);
        let label = scene.line(area.x + 1, area.y, &Line::styled(label, plain), kept);
        // The end of a long path says more than its start.
        let room = usize::from(area.right().saturating_sub(label.right() + 5));
        let value: String =
            value.chars().skip(value.chars().count().saturating_sub(room)).collect();
        let value = if turns {
            Line::styled(format!("‹ {value} ›"), plain)
        } else {
            Line::styled(value, faint)
        };
        let x = (area.right() - 1).saturating_sub(columns(value.width())).max(area.x);
        let value = scene.line(x, area.y, &value, area.width);
        scene.target(area, Target::Row(index, (!turns).then_some(Command::Confirm)));
        if turns {
            scene.target(
                Rect { width: value.width + 1, ..value },
                Target::Row(index, Some(Command::Right)),
            );
            scene.target(
                Rect { x: value.x.saturating_sub(1), width: 3, ..value },
                Target::Row(index, Some(Command::Left)),
            );
        }
    }
}

pub(super) fn new_game(scene: &mut Scene, area: Rect, page: &NewGame) {
    let (app, kind) = (scene.app, scene.app.screen);
    let row = |index: usize| {
        let (field, text) = &page.rows[index];
        let or = |empty| if text.is_empty() { empty } else { text.as_str() };
        match field {
            Field::Size => Row::new("Size", or("usual"), true),
            Field::Moves => Row::new("Moves to solve", or("any"), true),
            Field::Level => Row::new("Level", or("any"), true),
            Field::Drops => Row::new("Drops", or("to suit"), true),
            Field::Seed => Row::new("Seed", or("random"), true),
            Field::Start => Row::new("Start", "", false),
            Field::Daily => {
                let done =
                    if app.records.has_solved_daily(kind, app.today()) { "✓ " } else { "" };
                Row::new(
                    "Daily puzzle",
                    format!(
                        "{done}{}, streak {}",
                        app.today(),
                        app.records.streak(kind, app.today())
                    ),
                    false,
                )
            }
            Field::Journey => Row::new("Journey", "30 levels", false),
            Field::Lesson => Row::new("Lesson", "", false),
            Field::Levels => Row::new("This pack's levels", "", false),
            Field::PackFile => Row::new("Open a pack", or("type its path"), false),
        }
    };
    let sides = kind.sides();
    let note = match page.rows[page.selected].0 {
        Field::Size => &format!(
            "Type any shape, as in 5x3. Each side is from {} to {}.",
            sides.start(),
            sides.end()
        ),
        Field::Moves => {
            "A board whose shortest solution is exactly this long. Any is a full scramble."
        }
        Field::Level => "Every level has one solution and needs no guess.",
        Field::Drops => "Type a number, or leave it to the level.",
        Field::Seed => "Type a number. A seed always gives the same board, so it sets no record.",
        Field::Start => "Starts the puzzle chosen above.",
        Field::Daily => "One board a day, the same for everyone.",
        Field::Journey => "From trivial to hard, with stars to win.",
        Field::Lesson if kind == Kind::Slide => {
            "Coaches the method that people use, on the board in play."
        }
        Field::Lesson => "A few tiny boards, one technique each.",
        Field::Levels | Field::PackFile => {
            "A pack is a JSON file of levels, as `slideblur slide new --json` prints."
        }
    };
    let title = &format!("New {kind} puzzle");
    Menu {
        title,
        length: page.rows.len(),
        selected: page.selected,
        row: &row,
        note,
        at_right: false,
    }
    .draw(scene, area);
}

pub(super) fn settings(scene: &mut Scene, area: Rect, page: SettingsPage) {
    let app = scene.app;
    let row = |index| match SettingsRow::at(index) {
        SettingsRow::Setting(setting) => match (setting.get)(&app.settings) {
            name if setting.is_switch() => {
                Row::new(setting.label, if name == "true" { "on" } else { "off" }, true)
            }
            name => Row::new(setting.label, name, true),
        },
        SettingsRow::Keys(command) if page.is_listening && index == page.selected => {
            Row::new(command.about(), "?", false)
        }
        SettingsRow::Keys(command) => {
            Row::new(command.about(), app.keymap.all_labels(command), false)
        }
    };
    let note = match SettingsRow::at(page.selected) {
        SettingsRow::Setting(setting) => setting.about,
        SettingsRow::Keys(_) if page.is_listening => "Press the new key, or Esc to keep the old.",
        SettingsRow::Keys(command) => &format!("In settings.toml: [keys] {}", command.name()),
    };
    Menu {
        title: "Settings",
        length: SettingsRow::COUNT,
        selected: page.selected,
        row: &row,
        note,
        at_right: true,
    }
    .draw(scene, area);
}

pub(super) fn levels(scene: &mut Scene, area: Rect, selected: usize) {
    let app = scene.app;
    let Some(pack) = &app.pack else { return };
    let stars = |index: usize| app.records.stars(pack.levels[index].fingerprint).unwrap_or(0);
    let row = |index: usize| {
        let board = &pack.levels[index].board;
        let drops = if let AnyBoard::Blur(board) = board {
            format!(", {}", counted(board.drops(), "drop"))
        } else {
            String::new()
        };
        let size = board.size();
        let drops =
            pack.levels[index].level.map_or(drops.clone(), |level| format!(" {level}{drops}"));
        Row::new(
            format!("{:>3}  {} {}×{}{drops}", index + 1, board.kind(), size.width, size.height),
            status::stars(stars(index)),
            false,
        )
    };
    let length = pack.levels.len();
    let (finished, won) = (0..length).map(stars).fold((0, 0), |(finished, won), stars| {
        (finished + usize::from(stars > 0), won + usize::from(stars))
    });
    let rule = match pack.levels[selected].board {
        AnyBoard::Slide(_) => "Three stars take par and no help.",
        AnyBoard::Blur(_) => "Three stars take no help and no lifted drop.",
    };
    let note =
        &format!("{finished} of {length} finished, with {won} of {} stars. {rule}", 3 * length);
    Menu { title: &pack.name, length, selected, row: &row, note, at_right: false }
        .draw(scene, area);
}

/// It takes whole rows, so that a selection picks up nothing else.
pub(super) fn share(scene: &mut Scene, area: Rect, page: &Share) {
    let mut panel = Panel::new(scene.theme, area.width - 2);
    if let Some(result) = &page.result {
        panel.heading("Your result");
        panel.plain(result);
    }
    panel.heading("The same board");
    panel.plain(&page.command);
    panel.gap();
    panel.dim("Select the text to copy it. It is also printed, unbroken, when you quit.");
    let band = area.centered_vertically(Constraint::Length(columns(panel.lines.len() + 2)));
    scene.clear(band, scene.theme.raised);
    panel.draw(scene, band.inner(Margin::new(1, 1)));
}

/// The board is hidden, so that the time cannot be used to think.
pub(super) fn pause(scene: &mut Scene, area: Rect) {
    let (theme, middle) = (scene.theme, area.y + area.height / 2);
    scene.centred(
        area,
        middle - 1,
        &Line::styled(format!("Paused at {}", status::clock(scene).1), theme.accent),
    );
    scene.centred(area, middle + 1, &Line::styled("Any key goes on.", theme.dim));
    scene.target(area, Target::Outside);
}
