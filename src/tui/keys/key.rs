//! A key, and its names in the settings file and on screen.

use std::fmt;
use std::str::FromStr;

use super::{KeyCode, KeyModifiers, KeyPress};

use crate::text::{narrow, quoted};

/// A key, the same under Caps Lock and on each of the [`LAYOUTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

/// The name in the settings file, and on screen.
const NAMED: [(KeyCode, &str, &str); 16] = [
    (KeyCode::Left, "left", "←"),
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::BackTab, "backtab", "Shift-Tab"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Backspace, "backspace", "Backspace"),
    (KeyCode::Delete, "delete", "Delete"),
    (KeyCode::Insert, "insert", "Insert"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pgup", "PgUp"),
    (KeyCode::PageDown, "pgdn", "PgDn"),
];

const MODIFIERS: [(KeyModifiers, &str); 3] =
    [(KeyModifiers::CONTROL, "Ctrl"), (KeyModifiers::ALT, "Alt"), (KeyModifiers::SHIFT, "Shift")];

/// What other layouts and input methods type, and what the same keys type on a US keyboard.
#[rustfmt::skip]
const LAYOUTS: [(&str, &str); 7] = [
    // Russian
    ("йцукенгшщзхъфывапролджэячсмитьбю",
     "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    // Ukrainian, where it differs from Russian
    ("іїє",
     "s]'"),
    // Greek
    ("ςερτυθιοπασδφγηξκλζχψωβνμ",
     "wertyuiopasdfghjklzxcvbnm"),
    // Hebrew
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ",
     "ertyuiopasdfghjkl;zxcvbnm,."),
    // Arabic
    ("ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ؟",
     "qwertyuiop[]asdfghjkl;'zxcvbnm,./?"),
    // Korean
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
     "qwertyuiopasdfghjklzxcvbnmqwertop"),
    // Japanese
    ("あいうえおんアイウエオン、。・「」ー\u{3000}",
     "aiueonaiueon,./[]- "),
];

impl Key {
    pub const QUIT: Self = Self::control('c');
    pub const SUSPEND: Self = Self::control('z');
    pub const REDRAW: Self = Self::control('l');

    const fn control(letter: char) -> Self {
        Self { code: KeyCode::Char(letter), modifiers: KeyModifiers::CONTROL }
    }

    pub(super) fn new(code: KeyCode, held: KeyModifiers) -> Self {
        let unshifted = held - KeyModifiers::SHIFT;
        let has_control = held.contains(KeyModifiers::CONTROL);
        let (code, modifiers) = match code {
            // What some terminals send for Backspace, and for Enter.
            KeyCode::Char('h') if has_control => (KeyCode::Backspace, held & KeyModifiers::ALT),
            KeyCode::Char('j') if has_control => (KeyCode::Enter, held & KeyModifiers::ALT),
            KeyCode::Char(typed) => (KeyCode::Char(latin(typed)), unshifted),
            KeyCode::Tab if held.contains(KeyModifiers::SHIFT) => (KeyCode::BackTab, unshifted),
            KeyCode::BackTab => (code, unshifted),
            _ => (code, held),
        };
        Self { code, modifiers }
    }

    /// The name that [`Self::from_str`] takes back, if the key has one.
    pub fn name(self) -> Option<String> {
        let name = self.spelled(|named| named.1).to_lowercase();
        (name.parse() == Ok(self)).then_some(name)
    }

    fn spelled(self, pick: fn(&(KeyCode, &'static str, &'static str)) -> &'static str) -> String {
        let held = MODIFIERS.iter().filter(|(modifier, _)| self.modifiers.contains(*modifier));
        let prefix: String = held.flat_map(|(_, name)| [name, "-"]).collect();
        let named = NAMED.iter().find(|named| named.0 == self.code);
        match (named, self.code) {
            (Some(named), _) => prefix + pick(named),
            (None, KeyCode::F(number)) => format!("{prefix}F{number}"),
            (None, KeyCode::Char(typed)) => format!("{prefix}{typed}"),
            (None, _) => unreachable!("every other key has a name"),
        }
    }
}

/// The lower-case letter on the same key of a US keyboard.
fn latin(typed: char) -> char {
    let lower = narrow(typed).to_lowercase().next().unwrap_or(typed);
    let mut keys = LAYOUTS.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
    keys.find(|&(own, _)| own == lower).map_or(lower, |(_, latin)| latin)
}

/// Whether a terminal sends this as a key of its own. Ctrl-M is Enter, and Shift-S is `s`, as case
/// is folded. Alt is sent as Esc before the key, so Alt-[ is the start of an arrow.
fn can_be_sent(code: KeyCode, modifiers: KeyModifiers) -> bool {
    match code {
        _ if modifiers.is_empty() => true,
        KeyCode::Char('[') | KeyCode::Esc => false,
        _ if modifiers == KeyModifiers::ALT => true,
        KeyCode::Char('m' | 'i') => false,
        KeyCode::Char('a'..='z' | '4'..='7' | ' ') => modifiers == KeyModifiers::CONTROL,
        KeyCode::Tab | KeyCode::BackTab => modifiers == KeyModifiers::SHIFT,
        KeyCode::Char(_) | KeyCode::Enter | KeyCode::Backspace => false,
        _ => true,
    }
}

impl From<KeyPress> for Key {
    fn from(event: KeyPress) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|named| named.2))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum KeyError {
    #[error(
        "{} is not a key; write one character, or a name such as \"space\", \"f2\" or \"ctrl-n\"",
        quoted(.0)
    )]
    Unknown(String),
    #[error("{0} cannot be rebound")]
    Reserved(Key),
    #[error("a terminal cannot tell {} from another key, so choose a different one", quoted(.0))]
    Ambiguous(String),
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        let lower = text.to_lowercase();
        let (mut name, mut modifiers) = (lower.as_str(), KeyModifiers::NONE);
        for (modifier, prefix) in MODIFIERS {
            if let Some(rest) = name.strip_prefix(&prefix.to_lowercase())
                && let Some(rest) = rest.strip_prefix(['-', '+'])
            {
                name = rest;
                modifiers |= modifier;
            }
        }
        let named = NAMED.iter().find(|named| named.1 == name).map(|named| named.0);
        let function =
            || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=24).contains(number));
        let typed = || name.parse().ok().filter(|typed: &char| !typed.is_control());
        let code =
            named.or_else(|| function().map(KeyCode::F)).or_else(|| typed().map(KeyCode::Char));
        match code.map(|code| Self::new(code, modifiers)) {
            None => Err(KeyError::Unknown(text.into())),
            Some(key @ (Self::QUIT | Self::SUSPEND | Self::REDRAW)) => Err(KeyError::Reserved(key)),
            Some(_) if code.is_some_and(|code| !can_be_sent(code, modifiers)) => {
                Err(KeyError::Ambiguous(text.into()))
            }
            Some(key) => Ok(key),
        }
    }
}

#[cfg(test)]
impl From<Key> for KeyPress {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}
