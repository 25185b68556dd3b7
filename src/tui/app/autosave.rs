//! When to write the save.

use std::time::Duration;

use super::State;
use crate::game::{PackFile, PuzzleKind, Revision};
use crate::store::{SavedClock, StoreRequest};

/// The least time between saves, so that fast play does not hammer the disk. A browser saves every
/// change at once, as a phone ends pages without warning and its tabs share one save.
const MIN_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub(super) struct Autosave {
    /// What the last save held, and when it was made.
    last: Option<(SaveRevision, Duration)>,
    /// What was last stored of the clock on screen.
    clock: Duration,
}

/// Two of these are compared to detect unsaved changes. The clock is left out.
#[derive(Debug, PartialEq)]
struct SaveRevision {
    shown: PuzzleKind,
    games: [Revision; 2],
    picture: Option<String>,
    drafts: u64,
    edited_pack: Option<PackFile>,
    latest_pack: Option<String>,
    /// A new line of the history goes to disk with the save.
    history_lines: usize,
}

impl SaveRevision {
    fn of(state: &State) -> Self {
        Self {
            shown: state.games.shown(),
            games: state.games.revisions(),
            picture: state.appearance.picture_path.clone(),
            drafts: state.editing.editor.revision(),
            edited_pack: state.editing.file.clone(),
            latest_pack: state.packs.recent.first().cloned(),
            history_lines: state.records.added(),
        }
    }
}

impl Autosave {
    /// How soon a save is due, if anything has changed.
    pub fn due_in(&self, state: &State) -> Option<Duration> {
        match &self.last {
            Some((saved, time)) if saved.history_lines == state.records.added() => {
                let interval = if state.host.is_browser() { Duration::ZERO } else { MIN_INTERVAL };
                let wait = (*time + interval).saturating_sub(state.clock.now);
                (*saved != SaveRevision::of(state)).then_some(wait)
            }
            _ => Some(Duration::ZERO),
        }
    }

    /// The whole save if it is due, or else just the clock: once a second, and when the player leaves.
    pub fn due_request(&mut self, state: &State) -> Option<StoreRequest> {
        let game = state.games.info();
        let has_ticked = self.clock.as_secs() != game.clock.as_secs()
            || (self.clock != game.clock && !state.presence.is_present());
        if has_ticked {
            self.clock = game.clock;
        }
        if self.due_in(state) == Some(Duration::ZERO) {
            self.last = Some((SaveRevision::of(state), state.clock.now));
            return Some(StoreRequest::Save(state.save()));
        }
        let clock = SavedClock { id: game.id, ms: game.clock.as_millis() as u64 };
        has_ticked.then_some(StoreRequest::SaveClock(clock))
    }
}
