//! The editor: a board to change, with what the solvers say of it.

mod pack;
mod prompt;

use anyhow::{Context as _, bail};
use ratatui::layout::Rect;

pub(crate) use pack::PackPage;
use prompt::{PromptPage, Question};

use super::menu::MenuPage;
use super::open::{OpenPage, Purpose};
use crate::game::{AnyBoard, Draft, Job, JobNews, PuzzleKind};
use crate::text::counted;
use crate::tui::context::{
    Context, Edit, EditorTools, Effect, Gesture, Handled, Input, MenuEntry, Page, Transition,
};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{Cursor, DrawContext, KeyHint, Panel, Target};

pub(crate) struct EditorPage {
    cursor: Cursor,
    /// In the order of [`PuzzleKind::ALL`].
    tools: Vec<Box<dyn EditorTools>>,
    job: Job<Edit>,
}

impl EditorPage {
    pub fn new(context: &mut Context) -> Self {
        context.judge_draft();
        Self {
            cursor: Cursor::centred(context.draft().size()),
            tools: PuzzleKind::ALL.iter().map(|&kind| context.ui_of(kind).editor_tools()).collect(),
            job: context.resume_pack(),
        }
    }

    /// The cursor, moved to the middle if the draft has changed shape under it.
    fn cursor(&self, context: &Context) -> Cursor {
        let size = context.draft().size();
        if self.cursor.size == size { self.cursor } else { Cursor::centred(size) }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Handled {
        let (draft, kind) = (context.draft().clone(), context.games.shown);
        match command {
            Command::Switch => {
                context.games.shown = kind.next();
                context.judge_draft();
            }
            Command::Undo if context.edit_drafts(|editor| editor.undo(kind)) => {}
            Command::Undo => context.info("There is nothing to undo."),
            Command::Redo if context.edit_drafts(|editor| editor.redo(kind)) => {}
            Command::Redo => context.info("There is nothing to redo."),
            Command::New => context.open_in_editor(Draft::blank(kind, draft.size())?, None),
            Command::More | Command::Less => {
                let size =
                    kind.resized(draft.size(), if command == Command::More { 1 } else { -1 });
                let resized = draft.resized(size)?;
                context.edit_drafts(|editor| editor.change(resized));
            }
            Command::Menu => return Ok(MenuPage::submenu("Editor", menu_entries)),
            Command::SaveLevel => {
                let Some(index) = context.edited_level() else { return ask_to_add(context) };
                let message = format!("Saved over level {}.", index + 1);
                self.job = context.store_draft(message, move |pack, level| {
                    Ok(pack.set_board(index, level).map(|()| index)?)
                });
            }
            _ => return self.use_tools(command, context),
        }
        Ok(Transition::Stay)
    }

    /// Gives a command to the puzzle's own tools, and then to the cursor.
    fn use_tools(&mut self, command: Command, context: &mut Context) -> Handled {
        let tools = &mut self.tools[context.games.shown as usize];
        if let Some(changed) = tools.command(command, self.cursor, context)? {
            context.edit_drafts(|editor| editor.change(changed));
        } else if let Some(cursor) = self.cursor.after(command) {
            self.cursor = cursor;
        } else if command == Command::Back {
            context.editing.stop_judging();
            return Ok(Transition::Pop);
        } else {
            return Ok(Transition::Ignored);
        }
        Ok(Transition::Stay)
    }
}

impl Page for EditorPage {
    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        self.cursor = self.cursor(context);
        match input {
            Input::Command(command) => return self.handle_command(command, context),
            Input::Pointer(gesture, Some(Target::Cell(cell))) => {
                let Some(cursor) = self.cursor.on(cell) else { return Ok(Transition::Stay) };
                self.cursor = cursor;
                let tools = &mut self.tools[context.games.shown as usize];
                if let Some(changed) = tools.point(gesture, cursor, context)? {
                    context.edit_drafts(|editor| editor.change(changed));
                }
            }
            // Here a right click may change the board, so one that just misses must not close the page.
            Input::Pointer(Gesture::RightClick | Gesture::Wheel(_), _) => {}
            Input::Paste(text) => {
                let board = AnyBoard::read_any(context.games.shown, text);
                self.job = context.edit_board(board.context("the paste cannot be opened")?, None);
            }
            _ => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        context.finish_edit(&mut self.job, news).map(|_| Transition::Stay)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let tools = &self.tools[context.games.shown as usize];
        let area = tools.draw(frame, area, self.cursor(context), context);
        let mut panel = Panel::new(frame, area.width);
        tools.write_verdict(&mut panel, context);
        context.write_notice(&mut panel);
        panel.gap();
        tools.write_tools(&mut panel, context);
        write_pack(&mut panel, context);
        panel.draw(frame, area);
    }

    fn caption(&self, context: &Context) -> Option<String> {
        Some(format!("Editor · {}", context.draft().board().summary()))
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let open = context.open_draft();
        KeyHint::that_apply([
            (true, KeyHint::new(&[Command::Menu], "menu", 0)),
            (true, KeyHint::new(&[Command::SaveLevel], "save", 1)),
            (open.can_undo(), KeyHint::new(&[Command::Undo], "undo", 2)),
            (open.can_redo(), KeyHint::new(&[Command::Redo], "redo", 7)),
            (true, KeyHint::new(&[Command::More, Command::Less], "size", 3)),
            (true, KeyHint::new(&[Command::New], "clear", 4)),
            (true, KeyHint::new(&[Command::Switch], context.games.shown.next().into(), 5)),
            (true, KeyHint::new(&[Command::Help], "help", 3)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

fn menu_entries(_: &Context) -> Vec<MenuEntry> {
    vec![
        MenuEntry::new("Play this board", "Try it as a player would.", |context| {
            Ok(context.try_board(context.draft().playable_board()?))
        }),
        MenuEntry::new("Add it to a pack", "A pack is a file of levels.", ask_to_add),
        MenuEntry::new(
            "The pack's levels",
            "Put them in order, give them names and notes, or open another pack.",
            |_| Ok(Transition::push(PackPage::default())),
        ),
        MenuEntry::new("Size", "Type any shape.", |context| {
            Ok(PromptPage::open(Question::Size, context))
        }),
        MenuEntry::new("Copy it as text", "Paste it here or in a game to open it.", |context| {
            context.run(Effect::Copy(context.draft().board().write()));
            context.info("Sent to the clipboard.");
            Ok(Transition::Stay)
        }),
    ]
}

/// The open pack, and the keys that store the draft in it.
fn write_pack(panel: &mut Panel, context: &Context) {
    let mut save = "add it to a pack";
    if let Some(pack) = context.editing.pack() {
        panel.heading(&format!("Pack: {} · {}", pack.name(), counted(pack.len(), "level")));
        save = "add this board";
        if let Some((index, level)) =
            context.edited_level().and_then(|index| Some((index, pack.level(index)?)))
        {
            let name = level.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
            let state = if context.open_draft().is_unsaved() { " (changed)" } else { "" };
            panel.plain(&format!("Level {}{name}{state}", index + 1));
            save = "save over that level";
        }
    }
    panel.gap();
    panel.keys(&[(Command::SaveLevel, save), (Command::Menu, "play it, list the levels")]);
}

/// Asks what it needs to add the draft to a pack: which pack, if none is open, and then a name.
fn ask_to_add(context: &mut Context) -> Handled {
    let board = context.draft().playable_board()?;
    let Some(pack) = context.editing.pack() else {
        return Ok(OpenPage::open(Purpose::Edit(ask_to_add), context));
    };
    if let Some(index) = pack.levels().position(|level| level.board == board) {
        bail!("this board is level {} already", index + 1);
    }
    Ok(PromptPage::open(Question::NewLevelName, context))
}
