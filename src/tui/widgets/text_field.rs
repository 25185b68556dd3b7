//! A line that the player types into.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

const MAX_PATH_LENGTH: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct TextField {
    input: Input,
    accepts: fn(char) -> bool,
    max_length: usize,
    /// The next character typed replaces what is there.
    is_selected: bool,
}

impl TextField {
    fn new(accepts: fn(char) -> bool, max_length: usize) -> Self {
        Self { input: Input::default(), accepts, max_length, is_selected: false }
    }

    pub fn digits(max_length: usize) -> Self {
        Self::new(|typed| typed.is_ascii_digit(), max_length)
    }

    pub fn size() -> Self {
        Self::new(|typed| typed.is_ascii_digit() || "xX".contains(typed), "24x24".len())
    }

    pub fn text(max_length: usize) -> Self {
        Self::new(|typed| !typed.is_control(), max_length)
    }

    pub fn path() -> Self {
        Self::text(MAX_PATH_LENGTH)
    }

    /// Dropping a file on a terminal pastes its path in quotes.
    pub fn unquoted(&self) -> &str {
        self.value().trim().trim_matches(['\'', '"'])
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    pub fn with_value(mut self, value: impl Into<String>) -> Self {
        self.set(value);
        self
    }

    pub fn set(&mut self, value: impl Into<String>) {
        self.input = Input::new(value.into());
        self.select_all();
    }

    pub fn select_all(&mut self) {
        self.is_selected = true;
    }

    /// Adds text if all of it belongs here, and says whether it did.
    pub fn insert(&mut self, text: &str) -> bool {
        if !text.chars().all(self.accepts) {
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

    /// Says whether the key was one that types or deletes.
    pub fn handle_key(&mut self, key: KeyEvent) -> bool {
        // The cursor stays at the end, as the arrows belong to the form.
        let key = if key.code == KeyCode::Delete { KeyCode::Backspace.into() } else { key };
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(typed)) => self.insert(&typed.to_string()),
            Some(
                request @ (InputRequest::DeletePrevChar
                | InputRequest::DeletePrevWord
                | InputRequest::DeleteLine),
            ) => {
                self.is_selected = false;
                self.input.handle(request);
                true
            }
            _ => false,
        }
    }
}
