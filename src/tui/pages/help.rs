//! The rules of the puzzle on screen, and its keys by group. The sections flow into columns, and
//! those that do not fit go on further sheets.

use std::cell::Cell;

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::tui::context::{Context, Gesture, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Group, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, cycle, saturating_u16};

const COLUMN_WIDTH: u16 = 38;
const COLUMN_GAP: u16 = 2;
const KEY_WIDTH: usize = 11;
/// Taller columns would leave a wide window half empty.
const MAX_COLUMN_HEIGHT: u16 = 32;

const EDITOR_KEYS: [(Command, &str); 9] = [
    (Command::Undo, "Undo"),
    (Command::Redo, "Redo"),
    (Command::Resize, "Change the size"),
    (Command::New, "Clear the board"),
    (Command::Play, "Play it"),
    (Command::CopyBoard, "Copy it as text"),
    (Command::AddLevel, "Add it to a pack"),
    (Command::SaveLevel, "Save it over its level"),
    (Command::Menu, "List the pack's levels"),
];
const PACK_KEYS: [(Command, &str); 8] = [
    (Command::Confirm, "Edit the level"),
    (Command::Play, "Play it"),
    (Command::MoveUp, "Move it up"),
    (Command::MoveDown, "Move it down"),
    (Command::Rename, "Rename it"),
    (Command::Lift, "Remove it"),
    (Command::RenamePack, "Name the pack"),
    (Command::OpenPack, "Open another pack"),
];

type Lines = Vec<Line<'static>>;

pub(super) struct HelpPage {
    /// It was opened from the editor, and is about that.
    is_for_editor: bool,
    sheet: usize,
    /// How many sheets the last frame had room for.
    sheets: Cell<usize>,
}

impl HelpPage {
    /// `scope` is that of the screen or page below.
    pub fn new(scope: Scope) -> Self {
        let is_for_editor =
            matches!(scope, Scope::Editor | Scope::EditorPack | Scope::EditorPrompt);
        Self { is_for_editor, sheet: 0, sheets: Cell::new(0) }
    }
}

impl Page for HelpPage {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let by = match input {
            Input::Command(Command::Switch) => {
                context.games.shown = context.games.shown.next();
                self.sheet = 0;
                0
            }
            Input::Command(Command::Left | Command::Up | Command::PageUp) => -1,
            Input::Command(Command::Right | Command::Down | Command::PageDown) => 1,
            Input::Pointer(Gesture::Wheel(by), _) => by,
            _ if input.is_confirm() => return Ok(Transition::Pop),
            _ => return Ok(Transition::Ignored),
        };
        self.sheet = cycle(self.sheet, by, self.sheets.get());
        Ok(Transition::Stay)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let area = area.inner(Margin::new(1, 0));
        let width = COLUMN_WIDTH.min(area.width);
        let height = (area.height - 1).min(MAX_COLUMN_HEIGHT);
        let section = |write: &dyn Fn(&mut Panel)| {
            let mut panel = Panel::new(frame, width);
            write(&mut panel);
            panel.lines
        };
        let mut sections = Vec::new();
        if self.is_for_editor {
            sections.push(section(&|panel| write_editor_keys(panel, context)));
            sections
                .push(section(&|panel| write_key_list(panel, "In the list of levels", &PACK_KEYS)));
        }
        sections.push(section(&|panel| write_rules(panel, context)));
        if !self.is_for_editor {
            let groups = Group::VARIANTS.iter();
            sections
                .extend(groups.map(|&group| section(&|panel| write_keys(panel, group, context))));
        }
        sections.push(section(&|panel| write_terms(panel, context)));
        let all = flow(sections, height.into());

        let per_sheet = usize::from((area.width + COLUMN_GAP) / (width + COLUMN_GAP));
        let sheets: Vec<&[Lines]> = all.chunks(per_sheet).collect();
        self.sheets.set(sheets.len());
        let index = self.sheet.min(sheets.len() - 1);
        let used = saturating_u16(sheets[0].len()) * (width + COLUMN_GAP) - COLUMN_GAP;
        let page = area.centered(Constraint::Length(used), Constraint::Length(height + 1));
        for (x, lines) in (page.x..).step_by((width + COLUMN_GAP).into()).zip(sheets[index]) {
            for (y, line) in (page.y..).zip(lines) {
                frame.line(x, y, line, width);
            }
        }
        if sheets.len() > 1 {
            let (key, effect) = if index + 1 < sheets.len() {
                (Command::Right, "shows more")
            } else {
                (Command::Left, "goes back")
            };
            let key = frame.keymap.label(key);
            let more = format!("Page {} of {}. {key} {effect}.", index + 1, sheets.len());
            frame.centred(area, page.bottom() - 1, &Line::styled(more, frame.theme.accent));
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (self.sheets.get() > 1, KeyHint::new(&[Command::Left, Command::Right], "page", 1)),
            (true, KeyHint::new(&[Command::Switch], context.games.shown.next().into(), 2)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

/// Fills columns with sections. A section is split only if it is taller than a column.
fn flow(sections: Vec<Lines>, height: usize) -> Vec<Lines> {
    let mut all: Vec<Lines> = Vec::new();
    for part in sections.iter().flat_map(|section| section.chunks(height)) {
        match all.last_mut() {
            Some(column) if column.len() + part.len() < height => {
                column.push(Line::default());
                column.extend_from_slice(part);
            }
            _ => all.push(part.to_vec()),
        }
    }
    all
}

fn write_rules(panel: &mut Panel, context: &Context) {
    panel.heading(&format!("How to play {}", context.games.shown));
    context.ui().write_rules(panel, context);
}

fn write_terms(panel: &mut Panel, context: &Context) {
    let [term, stars] = context.ui().terms();
    panel.heading("Words");
    panel.plain(term);
    panel.plain("Assisted means that you had help, such as a hint. It sets no record.");
    panel.plain(stars);
    panel.gap();
    panel.dim("To play your own board, paste it.");
}

fn write_keys(panel: &mut Panel, group: Group, context: &Context) {
    let scope = context.ui().scope();
    let is_listed = |command: &&Command| command.group() == group;
    let mut rows: Vec<(String, &str)> = Vec::new();
    for &command in Command::ALL.iter().filter(is_listed) {
        match command {
            Command::Left if scope == Scope::Slide => {
                rows.push((panel.keymap.labels(Command::ARROWS), "Slide a tile"))
            }
            Command::Left => rows.push((panel.keymap.labels(Command::ARROWS), "Move the cursor")),
            Command::FarLeft => {
                rows.push((panel.keymap.labels(Command::FAR_ARROWS), "The same, all the way"))
            }
            _ if command.step().is_some() => {}
            _ => rows
                .extend(command.about_in(scope).map(|about| (panel.keymap.label(command), about))),
        }
    }
    write_rows(panel, group.title(), rows);
}

fn write_editor_keys(panel: &mut Panel, context: &Context) {
    let tools = context.ui().editor_tools().keys();
    write_key_list(
        panel,
        &format!("Making a {} level", context.games.shown),
        &[tools, &EDITOR_KEYS].concat(),
    );
}

fn write_key_list(panel: &mut Panel, title: &str, keys: &[(Command, &str)]) {
    let rows = keys.iter().map(|&(command, about)| (panel.keymap.label(command), about)).collect();
    write_rows(panel, title, rows);
}

fn write_rows(panel: &mut Panel, title: &str, rows: Vec<(String, &str)>) {
    if !rows.is_empty() {
        panel.heading(title);
    }
    for (keys, about) in rows {
        for (index, line) in
            textwrap::wrap(about, panel.width.saturating_sub(KEY_WIDTH)).into_iter().enumerate()
        {
            let keys = if index == 0 { &keys } else { "" };
            let keys = Span::styled(format!("{keys:<0$} ", KEY_WIDTH - 1), panel.theme.strong);
            panel.lines.push(Line::from(vec![keys, Span::raw(line.into_owned())]));
        }
    }
}
