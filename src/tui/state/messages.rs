//! What the player is told, apart from the game itself.

use std::fmt::Display;

use crate::store::StoreError;
use crate::text::printable;
use crate::tui::action::CopyOutcome;
use crate::tui::widgets::Notice;

#[derive(Debug, Default)]
pub(crate) struct Messages {
    pub notice: Option<Notice>,
    /// They stay until Esc.
    pub warnings: Vec<StoreError>,
    /// Why the last save failed. It stays until one succeeds.
    pub save_error: Option<StoreError>,
    pub copied: Option<CopyOutcome>,
    /// What to leave on the terminal after quitting.
    pub on_exit: Vec<String>,
}

impl Messages {
    pub fn info(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    /// Shows an error's message as a sentence.
    pub fn error(&mut self, reason: impl Display) {
        let mut text = printable(&format!("{reason:#}")).into_owned();
        let starts_with_word =
            text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
        if starts_with_word && let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !text.ends_with('.') {
            text.push('.');
        }
        self.notice = Some(Notice { text, is_error: true });
    }

    pub fn warn(&mut self, warning: StoreError) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
