//! What passes between the page and the game. `web/src/protocol.ts` is the other side.

use ratatui::layout::Position;
use serde::{Deserialize, Serialize};

use crate::slide::Move;
use crate::store::Colors;
use crate::tui::{
    Action, Command, CopyOutcome, Gesture, KeyCode, KeyModifiers, KeyPress, TerminalCaps,
};

#[derive(Deserialize)]
pub(super) struct PageSetup {
    pub look: Look,
    pub site: String,
    /// As in `Europe/Paris`.
    pub zone: String,
    pub seed: [u32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Look {
    is_light: bool,
    is_touch: bool,
}

impl From<Look> for TerminalCaps {
    fn from(Look { is_light, is_touch }: Look) -> Self {
        Self {
            colors: Colors::Full,
            is_light,
            is_touch,
            needs_ascii: false,
            is_linux_console: false,
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Event {
    Response {
        id: u32,
        response: String,
    },
    JobEnded {
        id: u32,
        error: Option<String>,
    },
    /// `lines` is `None` if they are as they were, or could not be read.
    HistoryRead {
        lines: Option<Vec<String>>,
        error: Option<String>,
    },
    HistoryWritten {
        error: Option<String>,
    },
    #[serde(untagged)]
    Player(PlayerEvent),
}

/// An event that needs nothing of the host's own state.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum PlayerEvent {
    /// `key` is the browser's name for it.
    Key {
        key: String,
        shift: bool,
    },
    Pointer {
        gesture: PageGesture,
        x: u16,
        y: u16,
    },
    Command {
        name: String,
    },
    Paste {
        text: String,
    },
    Link {
        text: String,
    },
    File {
        name: String,
    },
    Focus {
        has_focus: bool,
    },
    Look {
        look: Look,
    },
    Copied,
    Tick,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum PageGesture {
    Click,
    RightClick,
    Hover,
    Aim,
    Wheel(isize),
    Swipe(Direction),
    Drag(Direction),
}

#[derive(Deserialize)]
#[serde(remote = "Move", rename_all = "lowercase")]
enum MoveName {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Deserialize)]
pub(super) struct Direction(#[serde(with = "MoveName")] Move);

impl PlayerEvent {
    /// `None` for a key or a command that the game does not have.
    pub fn into_action(self) -> Option<Action> {
        Some(match self {
            Self::Key { key, shift } => {
                let held = if shift { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
                Action::Key(KeyPress::new(key_code(&key)?, held))
            }
            Self::Pointer { gesture, x, y } => Action::Pointer(gesture.into(), Position { x, y }),
            Self::Command { name } => {
                Action::Button(*Command::ALL.iter().find(|command| command.name() == name)?)
            }
            Self::Paste { text } => Action::Paste(text),
            Self::Link { text } => Action::Link(text),
            Self::File { name } => Action::File(name),
            Self::Focus { has_focus } => Action::Focus(has_focus),
            Self::Look { look } => Action::Caps(look.into()),
            Self::Copied => Action::Copied(CopyOutcome::Copied),
            Self::Tick => Action::Tick,
        })
    }
}

impl From<PageGesture> for Gesture {
    fn from(gesture: PageGesture) -> Self {
        match gesture {
            PageGesture::Click => Self::Click,
            PageGesture::RightClick => Self::RightClick,
            PageGesture::Hover => Self::Hover,
            PageGesture::Aim => Self::Aim,
            PageGesture::Wheel(by) => Self::Wheel(by),
            PageGesture::Swipe(Direction(way)) => Self::Swipe(way),
            PageGesture::Drag(Direction(way)) => Self::Drag(way),
        }
    }
}

fn key_code(name: &str) -> Option<KeyCode> {
    Some(match name {
        "ArrowLeft" => KeyCode::Left,
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowRight" => KeyCode::Right,
        "Enter" => KeyCode::Enter,
        "Tab" => KeyCode::Tab,
        "Escape" => KeyCode::Esc,
        "Backspace" => KeyCode::Backspace,
        "Delete" => KeyCode::Delete,
        "Insert" => KeyCode::Insert,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "F1" => KeyCode::F(1),
        _ => KeyCode::Char(name.parse().ok()?),
    })
}

/// What the game asks of the page.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Task {
    Job {
        id: u32,
        request: String,
        is_quick: bool,
        uses_tables: bool,
        /// The name of the picked file that it reads.
        file: Option<String>,
    },
    Cancel {
        id: u32,
    },
    /// Gets Workers ready for a board that has come on screen.
    Prepare {
        /// What a Worker needs to know to build the board's tables, if it is small enough for any.
        tables: Option<String>,
    },
    /// `known` is how many lines the game has.
    ReadHistory {
        known: usize,
    },
    AppendHistory {
        lines: Vec<String>,
    },
    Send {
        text: String,
    },
    AskText {
        text: String,
    },
    PickFile,
    Download {
        name: &'static str,
        text: String,
    },
}
