//! Whether the player is at the game. The clock runs only while they are.

use std::time::Duration;

/// After this long with no input the player has gone, and the game pauses.
const IDLE_LIMIT: Duration = Duration::from_secs(15 * 60);

#[derive(Debug)]
pub(crate) struct Presence {
    /// After a resume or a suspension, the clock waits for the first key.
    pub awaits_key: bool,
    pub has_focus: bool,
    last_input: Duration,
}

impl Presence {
    pub fn new(awaits_key: bool) -> Self {
        Self { awaits_key, has_focus: true, last_input: Duration::ZERO }
    }

    pub fn note_input(&mut self, now: Duration) {
        *self = Self { awaits_key: false, has_focus: true, last_input: now };
    }

    pub fn is_present(&self) -> bool {
        self.has_focus && !self.awaits_key
    }

    pub fn is_idle(&self, now: Duration) -> bool {
        now.saturating_sub(self.last_input) >= IDLE_LIMIT
    }
}
