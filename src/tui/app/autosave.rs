//! When to write the save.

use std::time::Duration;

use crate::game::{Games, PuzzleKind, Revision};
use crate::store::{Save, SavedClock, StoreRequest};

/// The least time between saves, so that fast play does not hammer the disk.
const MIN_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub(super) struct Autosave {
    /// What the last save held, and when it was made.
    last: Option<(SaveRevision, Duration)>,
    /// The whole seconds that were last stored of the clock on screen.
    seconds: u64,
}

type SaveRevision = (PuzzleKind, [Revision; 2], Option<String>);

impl Autosave {
    /// How soon a save is due, if anything has changed.
    pub fn due_in(&self, games: &Games, now: Duration) -> Option<Duration> {
        // A won game must not reach the save ahead of its record.
        if games.is_ending_a_game() {
            return None;
        }
        let Some((saved, time)) = &self.last else { return Some(Duration::ZERO) };
        (*saved != revision(games)).then(|| (*time + MIN_INTERVAL).saturating_sub(now))
    }

    /// The whole save if it is due, or else just the clock, once a second.
    pub fn take_due(&mut self, games: &Games, now: Duration) -> Option<StoreRequest> {
        let game = games.info();
        let has_ticked = self.seconds != game.clock.as_secs();
        self.seconds = game.clock.as_secs();
        if self.due_in(games, now) == Some(Duration::ZERO) {
            self.last = Some((revision(games), now));
            return Some(StoreRequest::Save(Save::of(games)));
        }
        let clock = SavedClock { id: game.id, ms: game.clock.as_millis() as u64 };
        has_ticked.then_some(StoreRequest::SaveClock(clock))
    }

    /// Makes the next save due at once.
    pub fn force(&mut self) {
        self.last = None;
    }
}

fn revision(games: &Games) -> SaveRevision {
    (
        games.shown,
        PuzzleKind::ALL.map(|kind| games.stack(kind).revision()),
        games.slide.picture.clone(),
    )
}
