//! A line that the player types into.

use tui_input::{Input, InputRequest};

use crate::tui::keys::{KeyCode, KeyModifiers, KeyPress};

/// The field for a path also takes a board or a long run's challenge.
const MAX_PATH_LENGTH: usize = 50_000;
/// A row shows the end of a long value, so more than this after the cursor would hide it.
const MAX_SHOWN_AFTER_CURSOR: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Digits,
    Size,
    Text,
    Path,
}

impl Kind {
    fn accepts(self, typed: char) -> bool {
        match self {
            Self::Digits => typed.is_ascii_digit(),
            Self::Size => typed.is_ascii_digit() || "xX".contains(typed),
            Self::Text | Self::Path => !typed.is_control(),
        }
    }

    /// A number's cursor stays at the end, as the arrows belong to its form.
    fn has_cursor(self) -> bool {
        matches!(self, Self::Text | Self::Path)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TextField {
    input: Input,
    kind: Kind,
    max_length: usize,
    /// The next character typed replaces what is there.
    is_selected: bool,
}

impl TextField {
    fn new(kind: Kind, max_length: usize) -> Self {
        Self { input: Input::default(), kind, max_length, is_selected: false }
    }

    pub fn digits(max_length: usize) -> Self {
        Self::new(Kind::Digits, max_length)
    }

    pub fn size() -> Self {
        Self::new(Kind::Size, "24x24".len())
    }

    pub fn text(max_length: usize) -> Self {
        Self::new(Kind::Text, max_length)
    }

    pub fn path() -> Self {
        Self::new(Kind::Path, MAX_PATH_LENGTH)
    }

    /// A path may be typed in quotes, and Windows pastes it so.
    pub fn unquoted(&self) -> &str {
        self.value().trim().trim_matches(['\'', '"'])
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    /// The value as a row shows it, with a mark at the cursor.
    pub fn with_cursor(&self) -> String {
        let mut chars = self.value().chars();
        let before: String = chars.by_ref().take(self.input.cursor()).collect();
        let after: String = chars.by_ref().take(MAX_SHOWN_AFTER_CURSOR).collect();
        let cursor = if after.is_empty() { "_" } else { "│" };
        let rest = if chars.next().is_some() { "…" } else { "" };
        format!("{before}{cursor}{after}{rest}")
    }

    pub fn with_value(mut self, value: impl Into<String>) -> Self {
        self.set(value);
        self
    }

    pub fn set(&mut self, value: impl Into<String>) {
        self.input = Input::new(value.into());
        self.select_all();
    }

    /// As [`Self::set`], but typing goes on at the end.
    pub fn set_start(&mut self, value: String) {
        self.input = Input::new(value);
    }

    pub fn select_all(&mut self) {
        self.is_selected = true;
    }

    /// Adds text if all of it belongs here, and says whether it did.
    pub fn insert(&mut self, text: &str) -> bool {
        if !text.chars().all(|typed| self.kind.accepts(typed)) {
            return false;
        }
        if std::mem::take(&mut self.is_selected) {
            self.input.reset();
        }
        let room = self.max_length.saturating_sub(self.value().chars().count());
        for typed in text.chars().take(room) {
            self.input.handle(InputRequest::InsertChar(typed));
        }
        true
    }

    /// Says whether the key was one that edits.
    pub fn handle_key(&mut self, key: KeyPress) -> bool {
        use InputRequest::{
            DeleteLine, DeleteNextChar, DeletePrevChar, DeletePrevWord, InsertChar,
        };
        let request = match edit_request(key) {
            Some(InsertChar(typed)) => return self.insert(&typed.to_string()),

            Some(request) if self.kind.has_cursor() => request,
            Some(DeleteNextChar) => DeletePrevChar,
            Some(request @ (DeletePrevChar | DeletePrevWord | DeleteLine)) => request,
            _ => return false,
        };
        self.is_selected = false;
        self.input.handle(request);
        true
    }
}

/// The keys that a shell's line editor has.
fn edit_request(key: KeyPress) -> Option<InputRequest> {
    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
    const NONE: KeyModifiers = KeyModifiers::NONE;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    Some(match (key.modifiers, key.code) {
        (NONE | KeyModifiers::SHIFT, Char(typed)) => InputRequest::InsertChar(typed),
        (NONE, Left) | (CONTROL, Char('b')) => InputRequest::GoToPrevChar,
        (NONE, Right) | (CONTROL, Char('f')) => InputRequest::GoToNextChar,
        (CONTROL | ALT, Left) | (ALT, Char('b')) => InputRequest::GoToPrevWord,
        (CONTROL | ALT, Right) | (ALT, Char('f')) => InputRequest::GoToNextWord,
        (NONE, Home) | (CONTROL, Char('a')) => InputRequest::GoToStart,
        (NONE, End) | (CONTROL, Char('e')) => InputRequest::GoToEnd,
        (NONE, Backspace) | (CONTROL, Char('h')) => InputRequest::DeletePrevChar,
        (NONE, Delete) => InputRequest::DeleteNextChar,
        (CONTROL | ALT, Backspace) | (CONTROL, Char('w')) => InputRequest::DeletePrevWord,
        (CONTROL, Delete) | (ALT, Char('d')) => InputRequest::DeleteNextWord,
        (CONTROL, Char('u')) => InputRequest::DeleteLine,
        (CONTROL, Char('k')) => InputRequest::DeleteTillEnd,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_keys_edit_text() {
        use KeyCode::{Backspace, Char, Delete, End, Home, Left};
        let (plain, alt, control) = (KeyModifiers::NONE, KeyModifiers::ALT, KeyModifiers::CONTROL);
        let mut field = TextField::text(40).with_value("one two three four five");
        for (held, code, shown) in [
            (plain, Home, "│one two three fo…"),
            (plain, End, "one two three four five_"),
            (alt, Backspace, "one two three four _"),
            (control, Char('w'), "one two three _"),
            (alt, Char('b'), "one two │three "),
            (plain, Left, "one two│ three "),
            (plain, Char('s'), "one twos│ three "),
            (alt, Char('q'), "one twos│ three "),
            (control, Char('k'), "one twos_"),
            (control, Char('a'), "│one twos"),
            (plain, Delete, "│ne twos"),
            (control, Char('u'), "_"),
        ] {
            field.handle_key(KeyPress::new(code, held));
            assert_eq!(field.with_cursor(), shown, "after {held:?} {code:?}");
        }
    }
}
