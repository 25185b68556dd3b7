//! The rules of the puzzle on screen beside its keys. It fits on one page at 80×24.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::game::PuzzleKind;
use crate::jobs::Jobs;
use crate::tui::input::Input;
use crate::tui::keys::{Command, KeyRow, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, saturating_u16};
use crate::tui::{blur, slide};

const COLUMN_WIDTH: u16 = 38;
const COLUMN_GAP: u16 = 2;
const KEY_WIDTH: usize = 11;

const GAME_KEYS: &[KeyRow] = &[
    (&[Command::Hint], "Hint; again for more"),
    (&[Command::Solve], "Watch a solution"),
    (&[Command::Review], "Review the game"),
    (&[Command::Undo, Command::Redo], "Undo, redo"),
    (&[Command::Restart, Command::New], "Restart, new puzzle"),
    (&[Command::Pause, Command::Settings], "Pause, settings"),
    (&[Command::Menu], "Menu"),
    (&[Command::Learn, Command::Daily], "Lessons, daily puzzles"),
    (&[Command::Switch], "The other puzzle"),
    (&[Command::Records, Command::Share], "Records, share"),
];
const CLOSE_OR_QUIT: KeyRow = (&[Command::Back, Command::Quit], "Close, quit");

const EDITOR_KEYS: &[KeyRow] = &[
    (&[Command::More, Command::Less], "Larger, smaller"),
    (&[Command::Undo, Command::Redo], "Undo, redo"),
    (&[Command::New], "Clear the board"),
    (&[Command::SaveLevel], "Save it in a pack"),
    (&[Command::Menu], "Play it, copy it, and more"),
];

const PACK_KEYS: &[KeyRow] = &[
    (&[Command::Confirm], "Edit the level"),
    (&[Command::FarUp, Command::FarDown], "Move it"),
    (&[Command::Lift], "Remove it"),
    (&[Command::Menu], "Its name, note and chapter"),
];

pub(super) struct HelpPage {
    /// It was opened from the editor, and is about that.
    is_for_editor: bool,
}

impl HelpPage {
    /// `scope` is that of the screen or page below.
    pub fn new(scope: Scope) -> Self {
        let is_for_editor =
            matches!(scope, Scope::Editor | Scope::EditorPack | Scope::EditorPrompt);
        Self { is_for_editor }
    }

    fn write_keys(&self, panel: &mut Panel, view: &PageView) {
        let (keys, editor_keys) = match view.games.shown() {
            PuzzleKind::Slide => (slide::help::KEYS, slide::help::EDITOR_KEYS),
            PuzzleKind::Blur => (blur::help::KEYS, blur::help::EDITOR_KEYS),
        };
        if self.is_for_editor {
            panel.heading(&format!("Making a {} level", view.games.shown()));
            write_rows(panel, &[editor_keys, EDITOR_KEYS].concat());
            panel.heading("In the list of levels");
            write_rows(panel, PACK_KEYS);
        } else {
            panel.heading("Keys");
            write_rows(panel, keys);
            panel.gap();
            write_rows(panel, GAME_KEYS);
            let has_quit = view.host.offers(Command::Quit);
            write_rows(
                panel,
                &[if has_quit { CLOSE_OR_QUIT } else { (&[Command::Back], "Close") }],
            );
        }
    }
}

impl Page for HelpPage {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        Ok(match input {
            Input::Command(Command::Switch) => Intent::Show(view.games.shown().next()).into(),
            _ if input.is_confirm() => Intent::Close.into(),
            _ => Answer::Ignored,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let area = area.inner(Margin::new(1, 0));
        let mut width = COLUMN_WIDTH.min(area.width);
        let mut page = Panel::new(frame, width);
        write_rules(&mut page, view);
        if frame.theme.is_touch {
            page.heading("The buttons");
            page.plain("Tap Hint again for more, until it makes the move. The menu has the lessons, the daily puzzles and other sizes.");
        } else if area.width >= 2 * width + COLUMN_GAP {
            let mut keys = Panel::new(frame, width);
            self.write_keys(&mut keys, view);
            put_beside(&mut page.lines, keys.lines, (width + COLUMN_GAP).into());
            width = 2 * width + COLUMN_GAP;
        } else {
            self.write_keys(&mut page, view);
        }
        let height = saturating_u16(page.lines.len());
        page.draw(frame, area.centered(Constraint::Length(width), Constraint::Length(height)));
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let other = KeyHint::new(&[Command::Switch], view.games.shown().next().into(), 2);
        vec![other, KeyHint::CLOSE, KeyHint::QUIT]
    }
}

/// The rules of the puzzle on screen.
pub(super) fn write_rules(panel: &mut Panel, view: &PageView) {
    panel.heading(&format!("How to play {}", view.games.shown()));
    match view.games.shown() {
        PuzzleKind::Slide => slide::help::write_rules(
            panel,
            view.games.slide.position().board().size(),
            view.appearance,
        ),
        PuzzleKind::Blur => {
            blur::help::write_rules(panel);
            if panel.theme.is_touch {
                panel.gap();
                panel.plain("Tap a cell to see a drop there, and tap it again to place the drop.");
            }
        }
    }
}

/// Adds a second column of lines, which starts at column `x`.
fn put_beside(left: &mut Vec<Line<'static>>, right: Vec<Line<'static>>, x: usize) {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, beside) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(x.saturating_sub(line.width())));
        line.spans.extend(beside.spans);
    }
}

fn write_rows(panel: &mut Panel, rows: &[KeyRow]) {
    for &(commands, about) in rows {
        let mut keys = panel.keymap.labels(commands);
        for line in textwrap::wrap(about, panel.width.saturating_sub(KEY_WIDTH)) {
            let keys = format!("{:<1$} ", std::mem::take(&mut keys), KEY_WIDTH - 1);
            let spans = vec![Span::styled(keys, panel.theme.strong), Span::raw(line)];
            panel.lines.push(Line::from(spans));
        }
    }
}
