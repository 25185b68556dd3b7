//! The system's clipboard.

#[derive(Default)]
pub(super) struct Clipboard {
    /// On X11 the text is served by this program, so the connection stays open.
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    /// Says whether the text is now on the player's clipboard. Over ssh, this machine's is not theirs.
    pub fn copy(&mut self, text: &str) -> bool {
        if std::env::var_os("SSH_CONNECTION").is_some() {
            return false;
        }
        self.system = self.system.take().or_else(|| arboard::Clipboard::new().ok());
        self.system.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}
