//! What the player is told, apart from the game itself.

use std::fmt::Display;

use super::Context;
use crate::store::StoreError;
use crate::text::printable;
use crate::tui::keys::Command;
use crate::tui::widgets::{Notice, Panel};

#[derive(Debug, Default)]
pub(crate) struct Messages {
    pub notice: Option<Notice>,
    /// They stay until Esc.
    pub warnings: Vec<StoreError>,
    /// Why the last save failed. It stays until one succeeds.
    pub save_error: Option<StoreError>,
    /// What to leave on the terminal after quitting.
    pub on_exit: Vec<String>,
}

impl Context {
    /// A command's key, as the screen shows it.
    pub fn key(&self, command: Command) -> String {
        self.appearance.keymap.label(command)
    }

    pub fn info(&mut self, text: impl Into<String>) {
        self.messages.notice = Some(Notice { text: text.into(), is_error: false });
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
        self.messages.notice = Some(Notice { text, is_error: true });
    }

    /// Writes the notice, and the progress of whatever is loading.
    pub fn write_notice(&self, panel: &mut Panel) {
        panel.notice(self.messages.notice.as_ref());
        if let Some(status) = self.loading.status() {
            panel.progress("Getting it ready", status, false);
        }
    }

    /// Writes the notice, or if there is none a menu's usual note.
    pub fn write_notice_or(&self, note: &str, panel: &mut Panel) {
        self.write_notice(panel);
        if panel.lines.is_empty() {
            panel.dim(note);
        }
    }
}
