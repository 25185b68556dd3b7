//! Pages, and what a page or a screen can ask for. They change nothing outside themselves: the
//! `App` carries out their intents.

use std::time::Duration;

use ratatui::layout::Rect;

use super::host::BrowserRequest;
use super::input::Input;
use super::keys::{Command, Scope};
use super::state::{EditorIntent, Start};
use super::view::PageView;
use super::widgets::{DrawContext, KeyHint};
use crate::Size;
use crate::game::{BlurMove, Change, GameInfo, PuzzleKind, SavedGame, SlideMove};
use crate::jobs::{Jobs, Response};
use crate::slide::Metric;
use crate::store::SettingsEdit;

#[derive(derive_more::From)]
pub(crate) enum Intent {
    #[from]
    Slide(Change<SlideMove>),
    #[from]
    Blur(Change<BlurMove>),
    #[from]
    Start(Start),
    /// Puts this puzzle's game on screen.
    Show(PuzzleKind),

    Open(Box<dyn Page>),
    /// Closes the top page.
    Close,
    /// Does what the command's key would.
    Command(Command),
    /// Opens the review of some past games.
    Review(Vec<SavedGame>),
    Share(SavedGame),

    /// Shows a sentence until the next key.
    Tell(String),
    Copy(String),
    #[from]
    Browser(BrowserRequest),
    /// Leaves a text on the terminal after quitting.
    PrintAtExit(String),

    #[from]
    Editor(EditorIntent),
    #[from]
    Settings(SettingsEdit),
    /// Shows or hides a picture's numbers, or more of a large board.
    ToggleView,
    BuildTables(Size, Metric),

    DeleteRecord(u64),
    RestoreRecord(u64),
    NewSession,
}

/// What a page or a screen makes of some input.
#[must_use]
pub(crate) enum Answer {
    /// It has no use for the input, which then does what it would anywhere.
    Ignored,
    /// The intents are carried out in order.
    Used(Vec<Intent>),
}

/// An error is shown to the player.
pub(crate) type Handled = anyhow::Result<Answer>;

impl Answer {
    pub const USED: Self = Self::Used(Vec::new());

    pub fn used_if(is_used: bool) -> Self {
        if is_used { Self::USED } else { Self::Ignored }
    }

    pub fn one(intent: impl Into<Intent>) -> Self {
        Self::Used(vec![intent.into()])
    }

    pub fn all(intents: impl IntoIterator<Item = impl Into<Intent>>) -> Self {
        Self::Used(intents.into_iter().map(Into::into).collect())
    }

    pub fn open(page: impl Page + 'static) -> Self {
        Intent::Open(Box::new(page)).into()
    }

    pub fn tell(text: impl Into<String>) -> Self {
        Intent::Tell(text.into()).into()
    }
}

impl From<Intent> for Answer {
    fn from(intent: Intent) -> Self {
        Self::one(intent)
    }
}

/// Something open over the board. Closing it returns to whatever is below.
pub(crate) trait Page {
    fn scope(&self) -> Scope;

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled;

    /// Takes the response to one of its own jobs.
    fn receive(&mut self, _response: Response, _jobs: &mut Jobs) -> Handled {
        Ok(Answer::Ignored)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView);

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint>;

    /// A pop-up lies over the board, and the clock runs on under it.
    fn is_pop_up(&self) -> bool {
        false
    }

    /// Whether a pop-up changes how the board looks, so that the board must not be dimmed.
    fn previews_board(&self) -> bool {
        false
    }

    /// How soon it will look different with no input.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    /// The game that it shows, if that is not the current one.
    fn game(&self) -> Option<&GameInfo> {
        None
    }

    /// What the header says, if the page is about no game.
    fn caption(&self, _view: &PageView) -> Option<String> {
        None
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}
