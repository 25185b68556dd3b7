//! When to write the save.

use std::time::Duration;

use crate::game::{Games, PuzzleKind, Revision};
use crate::store::Save;

/// The least time between saves, so that fast play does not hammer the disk.
const MIN_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub(super) struct Autosave {
    /// What the last save held, and when it was made.
    last: Option<(SaveRevision, Duration)>,
}

type SaveRevision = (PuzzleKind, [Revision; 2]);

impl Autosave {
    /// How soon a save is due, if anything has changed.
    pub fn due_in(&self, games: &Games, now: Duration) -> Option<Duration> {
        let Some((saved, time)) = self.last else { return Some(Duration::ZERO) };
        (saved != revision(games)).then(|| (time + MIN_INTERVAL).saturating_sub(now))
    }

    pub fn take_due(&mut self, games: &Games, now: Duration) -> Option<Save> {
        self.due_in(games, now).filter(Duration::is_zero)?;
        self.last = Some((revision(games), now));
        Some(Save::of(games))
    }

    /// Makes the next save due at once.
    pub fn force(&mut self) {
        self.last = None;
    }
}

fn revision(games: &Games) -> SaveRevision {
    (games.shown, PuzzleKind::ALL.map(|kind| games.stack(kind).revision()))
}
