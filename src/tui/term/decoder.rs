//! Terminal events to actions.

use crossterm::event::{Event, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::context::{Action, Gesture};

pub(crate) fn decode(event: Event) -> Option<Action> {
    match event {
        // Windows reports releases too, and AltGr as Alt with Ctrl.
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(mut key) => {
            if key.modifiers.contains(KeyModifiers::ALT) {
                key.modifiers &= KeyModifiers::SHIFT;
            }
            Some(Action::Key(key))
        }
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
        Event::Paste(text) if text.starts_with(['/', '~']) => Some(Action::Paste(unescape(&text))),
        Event::Paste(text) => Some(Action::Paste(text)),
        Event::FocusGained => Some(Action::Focus(true)),
        Event::FocusLost => Some(Action::Focus(false)),
        Event::Resize(..) => Some(Action::Tick),
    }
}

/// A file that is dropped on a macOS terminal is pasted as a shell would want it: `/my\ pack.json`.
fn unescape(path: &str) -> String {
    let mut chars = path.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_path_loses_its_backslashes() {
        let pasted = decode(Event::Paste(r"/tmp/my\ pack\ \(2\).json".into()));
        assert!(matches!(pasted, Some(Action::Paste(path)) if path == "/tmp/my pack (2).json"));
    }
}
