//! A line that the player types into.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use url::Url;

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
        let dropped = dropped_path(text).filter(|_| self.kind == Kind::Path);
        let text = dropped.as_deref().unwrap_or(text);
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
    pub fn handle_key(&mut self, key: KeyEvent) -> bool {
        use InputRequest::{
            DeleteLine, DeleteNextChar, DeletePrevChar, DeletePrevWord, InsertChar, Yank,
        };
        let request = match edit_request(key) {
            Some(InsertChar(typed)) => return self.insert(&typed.to_string()),
            // It could take the value past its length.
            Some(Yank) => return false,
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

/// tui-input has these words on Meta, which terminals send as Alt.
fn edit_request(key: KeyEvent) -> Option<InputRequest> {
    match (key.modifiers, key.code) {
        (KeyModifiers::ALT, KeyCode::Char('b') | KeyCode::Left) => Some(InputRequest::GoToPrevWord),
        (KeyModifiers::ALT, KeyCode::Char('f') | KeyCode::Right) => {
            Some(InputRequest::GoToNextWord)
        }
        (KeyModifiers::ALT, KeyCode::Char('d')) => Some(InputRequest::DeleteNextWord),
        (KeyModifiers::CONTROL, KeyCode::Backspace) => Some(InputRequest::DeletePrevWord),
        _ => to_input_request(&Event::Key(key)),
    }
}

/// The path of a file that was dropped on the terminal, which pastes it as a URL or quoted for a
/// shell. `None` is any other text.
fn dropped_path(text: &str) -> Option<String> {
    if text.starts_with("file://") {
        return Url::parse(text).ok()?.to_file_path().ok()?.into_os_string().into_string().ok();
    }
    // An apostrophe inside a plain path is no quote, and on Windows a backslash is no escape.
    let is_quoted = cfg!(unix) && (text.starts_with(['\'', '"']) || text.contains('\\'));
    let [path] = shlex::split(text).filter(|_| is_quoted)?.try_into().ok()?;
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_dropped_file_gives_its_path() {
        for (pasted, path) in [
            ("file:///two%20words.png", "/two words.png"),
            ("file://localhost/tmp/%D0%BA%D1%96%D1%82.png", "/tmp/кіт.png"),
            (r"'dad'\''s cat.png'", "dad's cat.png"),
            (r"/tmp/my\ pack\ \(2\).json", "/tmp/my pack (2).json"),
            (r#""/tmp/a b.png""#, "/tmp/a b.png"),
            ("/tmp/dad's and mum's.png", "/tmp/dad's and mum's.png"),
            ("/tmp/100%20 #2.png", "/tmp/100%20 #2.png"),
        ] {
            let mut field = TextField::path();
            assert!(field.insert(pasted));
            assert_eq!(field.unquoted(), path);
        }
    }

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
            field.handle_key(KeyEvent::new(code, held));
            assert_eq!(field.with_cursor(), shown, "after {held} {code}");
        }
    }
}
