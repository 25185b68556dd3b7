//! Whether the player is at the game. The clock runs only while they are.

use std::time::Duration;

/// After this long with no input the player has gone, and the game pauses.
const IDLE_LIMIT: Duration = Duration::from_secs(15 * 60);

#[derive(Debug, Default)]
pub(crate) struct Presence {
    /// The clock waits for a key: after a resume or a suspension, or to uncover a new board.
    pub awaits_key: bool,
    pub has_lost_focus: bool,
    last_input: Duration,
}

impl Presence {
    pub fn note_input(&mut self, now: Duration) {
        *self = Self { last_input: now, ..Self::default() };
    }

    /// A move made by hovering shows that the player is there, though it is no press.
    pub fn note_move(&mut self, now: Duration) {
        self.last_input = now;
    }

    pub fn is_present(&self) -> bool {
        !self.has_lost_focus && !self.awaits_key
    }

    pub fn is_idle(&self, now: Duration) -> bool {
        now.saturating_sub(self.last_input) >= IDLE_LIMIT
    }
}
