//! Terminal events to actions.

use crossterm::event::{self, Event, KeyEvent, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::{Action, Gesture, KeyCode, KeyModifiers, KeyPress};

pub(super) fn decode(event: Event) -> Option<Action> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) => Some(Action::Key(KeyPress::new(code(key.code)?, modifiers(key)))),
        Event::Mouse(mouse) => {
            let gesture = match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
                MouseEventKind::Moved if mouse.modifiers.contains(event::KeyModifiers::CONTROL) => {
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

fn code(code: event::KeyCode) -> Option<KeyCode> {
    use event::KeyCode as Sent;
    Some(match code {
        Sent::Char(typed) => KeyCode::Char(typed),
        Sent::F(number) => KeyCode::F(number),
        Sent::Left => KeyCode::Left,
        Sent::Up => KeyCode::Up,
        Sent::Down => KeyCode::Down,
        Sent::Right => KeyCode::Right,
        Sent::Enter => KeyCode::Enter,
        Sent::Tab => KeyCode::Tab,
        Sent::BackTab => KeyCode::BackTab,
        Sent::Esc => KeyCode::Esc,
        Sent::Backspace => KeyCode::Backspace,
        Sent::Delete => KeyCode::Delete,
        Sent::Insert => KeyCode::Insert,
        Sent::Home => KeyCode::Home,
        Sent::End => KeyCode::End,
        Sent::PageUp => KeyCode::PageUp,
        Sent::PageDown => KeyCode::PageDown,
        _ => return None,
    })
}

fn modifiers(key: KeyEvent) -> KeyModifiers {
    let mut held = KeyModifiers::NONE;
    if !is_alt_gr(key) {
        held.set(KeyModifiers::CONTROL, key.modifiers.contains(event::KeyModifiers::CONTROL));
        held.set(KeyModifiers::ALT, key.modifiers.contains(event::KeyModifiers::ALT));
        held.set(KeyModifiers::SHIFT, key.modifiers.contains(event::KeyModifiers::SHIFT));
    }
    held
}

/// Windows reports a character typed with AltGr as if Ctrl and Alt were held. Those two with a
/// plain letter, a digit or Space are a real chord.
fn is_alt_gr(key: KeyEvent) -> bool {
    key.modifiers.contains(event::KeyModifiers::CONTROL | event::KeyModifiers::ALT)
        && key.code.as_char().is_some_and(|typed| !typed.is_ascii_alphanumeric() && typed != ' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_no_key_and_alt_gr_only_types() {
        let none = event::KeyModifiers::NONE;
        let release = KeyEvent::new_with_kind(event::KeyCode::Up, none, KeyEventKind::Release);
        assert!(decode(Event::Key(release)).is_none());
        let both = event::KeyModifiers::CONTROL | event::KeyModifiers::ALT;
        let held =
            ['@', 'a'].map(|typed| modifiers(KeyEvent::new(event::KeyCode::Char(typed), both)));
        assert_eq!(held, [KeyModifiers::NONE, KeyModifiers::CONTROL | KeyModifiers::ALT]);
    }
}
