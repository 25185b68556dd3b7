//! The editor: a board to change, with what the solvers say of it.

use anyhow::{Context as _, bail};
use ratatui::layout::Rect;

use super::pack::PackPage;
use super::prompt::{PromptPage, Question};
use crate::game::{AnyBoard, Draft, Verdict};
use crate::jobs::Jobs;
use crate::text::counted;
use crate::tui::blur::BlurTools;
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::pages::menu::{MenuEntry, MenuPage};
use crate::tui::pages::open::{OpenPage, Purpose};
use crate::tui::slide::SlideTools;
use crate::tui::state::{EditorIntent, Start};
use crate::tui::view::PageView;
use crate::tui::widgets::{Cursor, DrawContext, KeyHint, Panel, Target};

pub(crate) struct EditorPage {
    cursor: Cursor,
    slide_tools: SlideTools,
    blur_tools: BlurTools,
}

impl EditorPage {
    pub fn new(view: &PageView) -> Self {
        Self {
            cursor: Cursor::centred(view.open_draft().draft().size()),
            slide_tools: SlideTools::default(),
            blur_tools: BlurTools::default(),
        }
    }

    /// The cursor, moved to the middle if the draft has changed shape under it.
    fn cursor(&self, draft: &Draft) -> Cursor {
        if self.cursor.size == draft.size() { self.cursor } else { Cursor::centred(draft.size()) }
    }

    fn handle_command(&mut self, command: Command, view: &PageView, jobs: &mut Jobs) -> Handled {
        let (draft, kind) = (view.open_draft().draft(), view.games.shown());
        let resized =
            |by| anyhow::Ok(EditorIntent::Change(draft.resized(kind.resized(draft.size(), by))?));
        Ok(Answer::one(match command {
            Command::Undo => EditorIntent::Undo,
            Command::Redo => EditorIntent::Redo,
            Command::New => EditorIntent::Open(Draft::blank(kind, draft.size())?),
            Command::More => resized(1)?,
            Command::Less => resized(-1)?,
            Command::SaveLevel => match view.editing.edited_level(kind) {
                Some(index) => EditorIntent::SaveDraft(index),
                None => return ask_to_add(view, jobs),
            },
            Command::Switch => return Ok(Intent::Show(kind.next()).into()),
            Command::Menu => return Ok(MenuPage::submenu("Editor", menu_entries)),
            _ => return self.use_tools(command, view),
        }))
    }

    /// Gives a command to the puzzle's own tools, and then to the cursor.
    fn use_tools(&mut self, command: Command, view: &PageView) -> Handled {
        let arrows = view.appearance.settings.arrows;
        let changed = match view.open_draft().draft() {
            Draft::Slide(draft) => {
                self.slide_tools.command(command, self.cursor, draft, arrows).map(Draft::from)
            }
            Draft::Blur(draft) => {
                self.blur_tools.command(command, self.cursor, draft)?.map(Draft::from)
            }
        };
        if let Some(changed) = changed {
            return Ok(Answer::one(EditorIntent::Change(changed)));
        }
        let Some(cursor) = self.cursor.after(command) else { return Ok(Answer::Ignored) };
        self.cursor = cursor;
        Ok(Answer::USED)
    }
}

impl Page for EditorPage {
    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        let draft = view.open_draft().draft();
        self.cursor = self.cursor(draft);
        Ok(match input {
            Input::Command(command) => self.handle_command(command, view, jobs)?,
            Input::Pointer(gesture, Some(Target::Cell(cell))) => {
                let Some(cursor) = self.cursor.on(cell) else { return Ok(Answer::USED) };
                self.cursor = cursor;
                let changed = match draft {
                    Draft::Slide(draft) => {
                        self.slide_tools.point(gesture, cursor, draft).map(Draft::from)
                    }
                    Draft::Blur(draft) => {
                        self.blur_tools.point(gesture, cursor, draft)?.map(Draft::from)
                    }
                };
                Answer::all(changed.map(EditorIntent::Change))
            }
            // Here a right click may change the board, so one that just misses must not close the page.
            Input::Pointer(Gesture::RightClick | Gesture::Wheel(_), _) => Answer::USED,
            Input::Paste(text) => {
                let board = AnyBoard::read_any(view.games.shown(), text);
                Answer::one(EditorIntent::OpenBoard(
                    board.context("the paste cannot be opened")?,
                    None,
                ))
            }
            _ => Answer::Ignored,
        })
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let (draft, job) = (view.open_draft().draft(), &view.editing.verdict);
        let cursor = self.cursor(draft);
        let (slide_verdict, blur_verdict) = match job.result() {
            Some(Verdict::Slide(verdict)) => (Some(verdict), None),
            Some(Verdict::Blur(verdict)) => (None, Some(verdict)),
            None => (None, None),
        };
        let area = match draft {
            Draft::Slide(draft) => {
                self.slide_tools.draw(frame, area, cursor, draft, view.appearance)
            }
            Draft::Blur(draft) => self.blur_tools.draw(frame, area, cursor, draft, blur_verdict),
        };
        let mut panel = Panel::new(frame, area.width);
        match draft {
            Draft::Slide(_) => {
                SlideTools::write_verdict(&mut panel, slide_verdict, job.is_running())
            }
            Draft::Blur(draft) => BlurTools::write_verdict(&mut panel, draft, blur_verdict),
        }
        panel.notice();
        panel.gap();
        match draft {
            Draft::Slide(draft) => self.slide_tools.write_tools(&mut panel, draft),
            Draft::Blur(_) => self.blur_tools.write_tools(&mut panel),
        }
        write_pack(&mut panel, view);
        panel.draw(frame, area);
    }

    fn caption(&self, view: &PageView) -> Option<String> {
        Some(format!("Editor · {}", view.open_draft().draft().board().summary()))
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let open = view.open_draft();
        KeyHint::that_apply([
            (true, KeyHint::new(&[Command::Menu], "menu", 0)),
            (true, KeyHint::new(&[Command::SaveLevel], "save", 1)),
            (open.can_undo(), KeyHint::new(&[Command::Undo], "undo", 2)),
            (open.can_redo(), KeyHint::new(&[Command::Redo], "redo", 7)),
            (true, KeyHint::new(&[Command::More, Command::Less], "size", 3)),
            (true, KeyHint::new(&[Command::New], "clear", 4)),
            (true, KeyHint::new(&[Command::Switch], view.games.shown().next().into(), 5)),
            (true, KeyHint::new(&[Command::Help], "help", 3)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

fn menu_entries(_: &PageView) -> Vec<MenuEntry> {
    vec![
        MenuEntry::new("Play this board", "Try it as a player would.", |view, _| {
            Ok(Answer::one(Start::Try(view.open_draft().draft().playable_board()?)))
        }),
        MenuEntry::new("Add it to a pack", "A pack is a file of levels.", ask_to_add),
        MenuEntry::new(
            "The pack's levels",
            "Put them in order, give them names and notes, or open another pack.",
            |_, _| Ok(Answer::open(PackPage::default())),
        ),
        MenuEntry::new("Size", "Type any shape.", |view, _| {
            Ok(PromptPage::open(Question::Size, view))
        }),
        MenuEntry::new("Copy it as text", "Paste it here or in a game to open it.", |view, _| {
            Ok(Intent::Copy(view.open_draft().draft().board().write()).into())
        }),
    ]
}

/// The open pack, and the keys that store the draft in it.
fn write_pack(panel: &mut Panel, view: &PageView) {
    let mut save = "add it to a pack";
    if let Some(pack) = view.editing.pack() {
        panel.heading(&format!("Pack: {} · {}", pack.name(), counted(pack.len(), "level")));
        save = "add this board";
        if let Some((index, level)) = view
            .editing
            .edited_level(view.games.shown())
            .and_then(|index| Some((index, pack.level(index)?)))
        {
            let name = level.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
            let state = if view.open_draft().is_unsaved() { " (changed)" } else { "" };
            panel.plain(&format!("Level {}{name}{state}", index + 1));
            save = "save over that level";
        }
    }
    panel.gap();
    panel.keys(&[(Command::SaveLevel, save), (Command::Menu, "play it, list the levels")]);
}

/// Asks what it needs to add the draft to a pack: which pack, if none is open, and then a name.
pub(crate) fn ask_to_add(view: &PageView, jobs: &mut Jobs) -> Handled {
    let board = view.open_draft().draft().playable_board()?;
    let Some(pack) = view.editing.pack() else {
        return Ok(OpenPage::open(Purpose::Edit { adds_draft: true }, view, jobs));
    };
    if let Some(index) = pack.levels().position(|level| level.board == board) {
        bail!("this board is level {} already", index + 1);
    }
    Ok(PromptPage::open(Question::NewLevelName, view))
}
