//! Terminal events to actions, mending what crossterm hands over in pieces.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::tui::context::{Action, Gesture};
use crate::tui::style::Rgb;

/// The pieces of one sequence come closer together than this, even over a slow link.
const SEQUENCE_GAP: Duration = Duration::from_millis(500);

/// `O` after Esc may start an arrow, but after this long it is a letter under Caps Lock.
const CAPITAL_O_GAP: Duration = Duration::from_millis(30);

#[derive(Debug, Default)]
pub(crate) struct Decoder {
    state: State,
    last: Duration,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Plain,
    AfterEscape,
    /// An arrow split across reads arrives as Esc, `[`, `A`.
    Sequence(String),
    /// The terminal's answer about its background arrives as typing.
    Answer(String),
}

impl Decoder {
    pub fn decode(&mut self, event: Event, now: Duration) -> Vec<Action> {
        let pause = now.saturating_sub(std::mem::replace(&mut self.last, now));
        let is_letter = event.as_key_event().is_some_and(|key| key.code == KeyCode::Char('O'));
        if pause > if is_letter { CAPITAL_O_GAP } else { SEQUENCE_GAP } {
            self.state = State::Plain;
        }
        let action = match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) => return self.key(key),
            Event::Mouse(mouse) => {
                let gesture = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click),
                    MouseEventKind::Down(MouseButton::Right) => Some(Gesture::RightClick),
                    MouseEventKind::Moved if mouse.modifiers.contains(KeyModifiers::CONTROL) => {
                        Some(Gesture::Aim)
                    }
                    MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Gesture::Hover),
                    MouseEventKind::ScrollUp => Some(Gesture::Wheel(-1)),
                    MouseEventKind::ScrollDown => Some(Gesture::Wheel(1)),
                    _ => None,
                };
                gesture
                    .map(|gesture| Action::Pointer(gesture, Position::new(mouse.column, mouse.row)))
            }
            Event::Paste(text) => Some(Action::Paste(text)),
            Event::FocusGained => Some(Action::Focus(true)),
            Event::FocusLost => Some(Action::Focus(false)),
            Event::Resize(..) => Some(Action::Tick),
        };
        action.into_iter().collect()
    }

    fn key(&mut self, mut key: KeyEvent) -> Vec<Action> {
        // Esc and a key in one read arrive as Alt and that key. Alt with Ctrl is Windows' AltGr.
        let is_alt = key.modifiers.contains(KeyModifiers::ALT)
            && matches!(key.code, KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab);
        let is_escaped =
            is_alt && !(cfg!(windows) && key.modifiers.contains(KeyModifiers::CONTROL));
        if is_alt {
            key.modifiers &= if is_escaped { !KeyModifiers::ALT } else { KeyModifiers::SHIFT };
        }
        let typed = key.code.as_char().filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL));
        let mut actions = Vec::new();
        self.state = match (std::mem::take(&mut self.state), typed) {
            (State::Answer(text), Some(next)) if !is_escaped && is_answer(&text, next) => {
                State::Answer(format!("{text}{next}"))
            }
            // It ends with a bell, or with Esc and a backslash.
            (State::Answer(text), _)
                if text.len() > 3
                    && matches!(key.code, KeyCode::Char('g' | '\\') | KeyCode::Esc) =>
            {
                actions.extend(background(&text).map(Action::Background));
                State::Plain
            }
            (State::AfterEscape, Some(']')) => State::Answer(String::new()),
            (_, Some(']')) if is_escaped => State::Answer(String::new()),
            (State::AfterEscape, Some('[' | 'O')) => State::Sequence(String::new()),
            (State::Sequence(text), Some(next @ '0'..='?')) if text.len() < 20 => {
                State::Sequence(format!("{text}{next}"))
            }
            (State::Sequence(text), Some(last)) => {
                let arrows = [
                    ('A', KeyCode::Up),
                    ('B', KeyCode::Down),
                    ('C', KeyCode::Right),
                    ('D', KeyCode::Left),
                ];
                let held = if text == "1;2" { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
                let arrow = arrows.into_iter().find(|&(letter, _)| letter == last);
                actions.extend(arrow.map(|(_, code)| Action::Key(KeyEvent::new(code, held))));
                State::Plain
            }
            _ => {
                actions.extend(is_escaped.then(|| Action::Key(KeyCode::Esc.into())));
                actions.push(Action::Key(key));
                if key.code == KeyCode::Esc { State::AfterEscape } else { State::Plain }
            }
        };
        actions
    }
}

/// Whether `next` goes on with text of the form `11;rgb:ffff/ffff/dddd`.
fn is_answer(text: &str, next: char) -> bool {
    match "11;rgb".chars().nth(text.len()) {
        Some(expected) => next == expected,
        None => text.len() < 32 && (next.is_ascii_hexdigit() || matches!(next, ':' | '/')),
    }
}

fn background(answer: &str) -> Option<Rgb> {
    let channel = |digits: &str| u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok();
    let mut channels = answer.split_once(':')?.1.split('/').map(channel);
    Some(Rgb([channels.next()??, channels.next()??, channels.next()??]))
}
