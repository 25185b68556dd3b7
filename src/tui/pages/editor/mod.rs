//! The editor: a board to change, with what the solvers say of it.

mod blur;
mod pack;
mod panel;
mod prompt;
mod slide;

use std::time::Duration;

use ratatui::layout::Rect;

use blur::BlurTools;
pub(crate) use pack::PackPage;
use prompt::{PromptPage, Question};
use slide::SlideTools;

use crate::Size;
use crate::game::editor::Draft;
use crate::game::{AnyBoard, PuzzleKind};
use crate::tui::context::{Context, Effect, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, board_summary};

pub(crate) struct EditorPage {
    cursor: Cursor,
    slide: SlideTools,
    blur: BlurTools,
}

/// A cell of the draft.
#[derive(Clone, Copy)]
struct Cursor {
    x: usize,
    y: usize,
    /// The draft's puzzle and size when the cursor was placed.
    board: (PuzzleKind, Size),
}

impl Cursor {
    fn centred(draft: &Draft) -> Self {
        let size = draft.size();
        Self { x: (size.width - 1) / 2, y: (size.height - 1) / 2, board: (draft.kind(), size) }
    }

    fn cell(self) -> usize {
        self.board.1.cell(self.x, self.y)
    }

    fn step(&mut self, (dx, dy): (isize, isize), is_far: bool) {
        let size = self.board.1;
        let reach = if is_far { size.cells() as isize } else { 1 };
        self.x = self.x.saturating_add_signed(dx * reach).min(size.width - 1);
        self.y = self.y.saturating_add_signed(dy * reach).min(size.height - 1);
    }
}

impl EditorPage {
    pub fn new(context: &Context) -> Self {
        Self {
            cursor: Cursor::centred(context.editor().draft()),
            slide: SlideTools::default(),
            blur: BlurTools::default(),
        }
    }

    /// The cursor, moved to the middle if the draft has changed shape under it.
    fn cursor(&self, draft: &Draft) -> Cursor {
        if self.cursor.board == (draft.kind(), draft.size()) {
            self.cursor
        } else {
            Cursor::centred(draft)
        }
    }

    fn handle_command(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<Transition, String> {
        let draft = context.editor().draft().clone();
        match command {
            Command::Switch => {
                context.editing.pause();
                context.games.shown = context.games.shown.other();
            }
            Command::Undo => {
                if !context.editor_mut().undo() {
                    context.info("There is nothing to undo.");
                }
            }
            Command::Redo => {
                if !context.editor_mut().redo() {
                    context.info("There is nothing to redo.");
                }
            }
            Command::New => {
                context.editor_mut().open(Draft::blank(draft.kind(), draft.size())?, None)
            }
            Command::Play => context.try_board(draft.playable_board()?),
            Command::CopyBoard => {
                context.effects.push(Effect::Copy(draft.board().write()));
                context.info("Sent to the clipboard. Paste it here or in a game to open it.");
            }
            Command::Resize => return Ok(PromptPage::open(Question::Size, context)),
            Command::Menu => return Ok(Transition::Push(Box::new(PackPage::default()))),
            Command::SaveLevel | Command::AddLevel => match context.edited_level() {
                Some(index) if command == Command::SaveLevel => {
                    draft.playable_board()?;
                    context
                        .store_draft(format!("Saved level {}.", index + 1), move |pack, board| {
                            pack.set_board(index, board).map(|()| index)
                        });
                }
                _ => return ask_to_add(context),
            },
            _ => return self.change_draft(command, &draft, context),
        }
        Ok(Transition::Stay)
    }

    /// Gives a command to the puzzle's own tools, and then to the cursor.
    fn change_draft(
        &mut self,
        command: Command,
        draft: &Draft,
        context: &mut Context,
    ) -> Result<Transition, String> {
        let is_used = match draft {
            Draft::Slide(board) => self.slide.handle(command, board, self.cursor, context),
            Draft::Blur(draft) => self.blur.handle(command, draft, self.cursor, context)?,
        };
        match command.step() {
            _ if is_used => {}
            Some(step) => self.cursor.step(step, command.is_far()),
            None if command == Command::Back => {
                context.editing.pause();
                return Ok(Transition::Pop);
            }
            None => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn handle_pointer(
        &mut self,
        gesture: Gesture,
        cell: usize,
        context: &mut Context,
    ) -> Result<Transition, String> {
        let draft = context.editor().draft().clone();
        // The click may have been aimed at a larger board.
        if cell >= draft.size().cells() {
            return Ok(Transition::Stay);
        }
        (self.cursor.x, self.cursor.y) = draft.size().xy(cell);
        match (&draft, gesture) {
            (Draft::Slide(board), Gesture::Click) => self.slide.click(board, cell, context),
            (Draft::Blur(_), Gesture::Click) => {
                return self.change_draft(Command::Place, &draft, context);
            }
            (Draft::Blur(_), Gesture::RightClick) => {
                return self.change_draft(Command::Lift, &draft, context);
            }
            (Draft::Blur(_), Gesture::Wheel(by)) => self.blur.cycle_size(-by),
            _ => {}
        }
        Ok(Transition::Stay)
    }
}

impl Page for EditorPage {
    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        self.cursor = self.cursor(context.editor().draft());
        let outcome = match input {
            Input::Command(command) => self.handle_command(command, context),
            Input::Pointer(gesture, Some(Target::Cell(cell))) => {
                self.handle_pointer(gesture, cell, context)
            }
            // Here a right click lifts a drop, so one that just misses must not close the page.
            Input::Pointer(Gesture::RightClick | Gesture::Wheel(_), _) => Ok(Transition::Stay),
            Input::Paste(text) => paste(text, context),
            Input::Key(_) | Input::Select(_) | Input::Pointer(..) => Ok(Transition::Ignored),
        };
        outcome.unwrap_or_else(|reason| {
            context.error(reason);
            Transition::Stay
        })
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        context.finish_editing_job();
        context.judge_draft();
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let draft = context.editor().draft();
        let cursor = self.cursor(draft);
        let area = match draft {
            Draft::Slide(board) => self.slide.draw(frame, area, board, cursor, context),
            Draft::Blur(draft) => self.blur.draw(frame, area, draft, cursor, context),
        };
        let mut panel = Panel::new(frame, area.width);
        panel::write_verdict(&mut panel, context);
        context.write_notice(&mut panel);
        panel.gap();
        match draft {
            Draft::Slide(board) => self.slide.write_tools(&mut panel, board),
            Draft::Blur(_) => self.blur.write_tools(&mut panel),
        }
        panel::write_pack(&mut panel, context);
        panel.draw(frame, area);
    }

    fn caption(&self, context: &Context) -> Option<String> {
        Some(format!("Editor · {}", board_summary(&context.editor().draft().board())))
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let editor = context.editor();
        KeyHint::that_apply([
            (editor.draft().playable_board().is_ok(), KeyHint::new(&[Command::Play], "play", 1)),
            (editor.can_undo(), KeyHint::new(&[Command::Undo], "undo", 2)),
            (editor.can_redo(), KeyHint::new(&[Command::Redo], "redo", 7)),
            (true, KeyHint::new(&[Command::CopyBoard], "copy", 6)),
            (true, KeyHint::new(&[Command::Resize], "size", 3)),
            (true, KeyHint::new(&[Command::New], "clear", 4)),
            (true, KeyHint::new(&[Command::Switch], context.games.shown.other().into(), 5)),
            (true, KeyHint::new(&[Command::Help], "help", 3)),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}

/// Takes a board of either puzzle. If the text is neither, the puzzle on screen says why.
fn paste(text: &str, context: &mut Context) -> Result<Transition, String> {
    let shown = context.games.shown;
    let board = AnyBoard::read(shown, text).or_else(|error| {
        AnyBoard::read(shown.other(), text)
            .map_err(|_| format!("the paste cannot be opened: {error}"))
    })?;
    context.edit_board(board, None);
    Ok(Transition::Stay)
}

/// Asks what it needs to add the draft to a pack: which pack, if none is open, and then a name.
fn ask_to_add(context: &Context) -> Result<Transition, String> {
    let board = context.editor().draft().playable_board()?;
    let Some(pack) = context.editing.pack() else {
        return Ok(PromptPage::open(Question::PackToAddTo, context));
    };
    match pack.levels().position(|level| level.board == board) {
        Some(index) => Err(format!("this board is level {} already", index + 1)),
        None => Ok(PromptPage::open(Question::NewLevelName, context)),
    }
}
