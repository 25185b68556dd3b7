//! Terminal events to actions.

use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::context::{Action, Gesture};

pub(crate) fn decode(event: Event) -> Option<Action> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) if is_alt_gr(key) => Some(Action::Key(key.code.into())),
        Event::Key(key) => Some(Action::Key(key)),
        Event::Mouse(mouse) => {
            let gesture = match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
                MouseEventKind::Moved if mouse.modifiers.contains(KeyModifiers::CONTROL) => {
                    Gesture::Aim
                }
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Gesture::Hover,
                MouseEventKind::ScrollUp => Gesture::Wheel(-1),
                MouseEventKind::ScrollDown => Gesture::Wheel(1),
                _ => return None,
            };
            Some(Action::Pointer(gesture, Position::new(mouse.column, mouse.row)))
        }
        Event::Paste(text) => Some(Action::Paste(text)),
        Event::FocusGained => Some(Action::Focus(true)),
        Event::FocusLost => Some(Action::Focus(false)),
        Event::Resize(..) => Some(Action::Tick),
    }
}

/// Windows reports a character typed with AltGr as if Ctrl and Alt were held. Those two with a
/// plain letter, a digit or Space are a real chord.
fn is_alt_gr(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
        && key.code.as_char().is_some_and(|typed| !typed.is_ascii_alphanumeric() && typed != ' ')
}
