//! What the shared pages need from each puzzle's own folder.

use ratatui::layout::Rect;

use super::{Context, Gesture, Handled, Input, Page, Screen};
use crate::Budget;
use crate::game::sharing::Grade;
use crate::game::{AnyBoard, Draft, JobNews, Recipe, SavedGame};
use crate::tui::keys::Command;
use crate::tui::widgets::{Cursor, DrawContext, Panel};

pub(crate) trait PuzzleUi {
    fn screen(&self) -> Box<dyn Screen>;

    /// The review of one game or several, unless a board is damaged.
    fn review(
        &self,
        games: &[SavedGame],
        is_past: bool,
        context: &mut Context,
    ) -> Option<Box<dyn Page>>;

    /// Whether a review has anything to show before the first move.
    fn reviews_unplayed_board(&self) -> bool;

    fn editor_tools(&self) -> Box<dyn EditorTools>;

    /// Draws a board of this puzzle with nothing on it, as a preview.
    fn draw_board(&self, frame: &mut DrawContext, area: Rect, board: &AnyBoard, context: &Context);

    /// The rules, for the help page.
    fn write_rules(&self, panel: &mut Panel, context: &Context);

    /// Its own keys, for the help page.
    fn keys(&self) -> &'static [KeyRow];

    /// Its ways to play against the clock, for the menu.
    fn speed_entries(&self) -> Vec<MenuEntry> {
        Vec::new()
    }

    /// Whether its board can show a picture.
    fn has_pictures(&self) -> bool {
        false
    }

    /// A tab of its own on the records page.
    fn records_tab(&self) -> Option<Box<dyn RecordsTab>> {
        None
    }

    /// How each part of a game went, for its card.
    fn grades(&self, game: &SavedGame, budget: &Budget) -> Vec<Grade>;

    /// Links that show a game in a browser.
    fn replay_links(&self, _: &SavedGame) -> Vec<String> {
        Vec::new()
    }

    /// The games in a text that holds boards and their moves. `None` if it is no such text.
    fn read_games(&self, _text: &str) -> Option<anyhow::Result<Vec<SavedGame>>> {
        None
    }
}

/// Some commands, and what they do.
pub(crate) type KeyRow = (&'static [Command], &'static str);

type Choose = Box<dyn Fn(&mut Context) -> Handled>;

/// A row of a menu.
pub(crate) struct MenuEntry {
    pub label: String,
    pub value: String,
    pub note: &'static str,
    pub choose: Choose,
}

impl MenuEntry {
    pub fn new(
        label: impl Into<String>,
        note: &'static str,
        choose: impl Fn(&mut Context) -> Handled + 'static,
    ) -> Self {
        Self { label: label.into(), value: String::new(), note, choose: Box::new(choose) }
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }
}

/// How a puzzle's draft is changed and shown in the editor.
pub(crate) trait EditorTools {
    /// The draft after a command, which may be as it was. `None` if it has no use for the command.
    fn command(
        &mut self,
        command: Command,
        cursor: Cursor,
        context: &mut Context,
    ) -> anyhow::Result<Option<Draft>>;

    /// As [`Self::command`], for the mouse on the cursor's cell.
    fn point(
        &mut self,
        gesture: Gesture,
        cursor: Cursor,
        context: &mut Context,
    ) -> anyhow::Result<Option<Draft>>;

    /// Draws the board, and returns the place left for the panel.
    fn draw(&self, frame: &mut DrawContext, area: Rect, cursor: Cursor, context: &Context) -> Rect;

    /// What the solvers say of the draft.
    fn write_verdict(&self, panel: &mut Panel, context: &Context);

    fn write_tools(&self, panel: &mut Panel, context: &Context);

    /// Its keys, for the help page.
    fn keys(&self) -> &'static [KeyRow];

    /// What to know before the draft goes into a pack.
    fn warning(&self, _: &Context) -> Option<&'static str> {
        None
    }
}

pub(crate) trait RecordsTab {
    fn name(&self) -> &'static str;

    /// It has come on screen, for this recipe.
    fn show(&mut self, recipe: Recipe, context: &mut Context);

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled;

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> anyhow::Result<()>;

    fn draw(&self, frame: &mut DrawContext, area: Rect);

    /// What Enter does there.
    fn confirm_word(&self) -> &'static str;
}
