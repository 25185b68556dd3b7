//! What the game knows of the place where it runs.

use super::keys::Command;

#[derive(Clone, Debug)]
pub(crate) struct Host {
    /// The address of the game's page, for the links in what is shared.
    pub site: Option<String>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) enum Place {
    Terminal {
        /// The path of a file that was dropped on the window, if a paste is one.
        dropped_path: fn(&str) -> Option<String>,
    },
    Browser,
}

/// What only a browser is asked for.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) enum BrowserRequest {
    /// The file's name comes back as `Action::File`.
    PickFile,
    /// Asks this question. The answer comes back as `Action::Paste`.
    AskText(String),
    ExportHistory,
}

impl Host {
    pub fn is_browser(&self) -> bool {
        matches!(self.place, Place::Browser)
    }

    /// A page has no editor, and cannot be quit.
    pub fn offers(&self, command: Command) -> bool {
        use Command::{Edit, Fade, Quit, SaveLevel};
        !(self.is_browser() && matches!(command, Edit | Fade | SaveLevel | Quit))
    }
}
