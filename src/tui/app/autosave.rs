//! When to write the save.

use std::time::Duration;

use crate::game::{PackFile, PuzzleKind, Revision};
use crate::store::{SavedClock, StoreRequest};
use crate::tui::context::Context;

/// The least time between saves, so that fast play does not hammer the disk.
const MIN_INTERVAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub(super) struct Autosave {
    /// What the last save held, and when it was made.
    last: Option<(SaveRevision, Duration)>,
    /// The whole seconds that were last stored of the clock on screen.
    seconds: u64,
}

/// Differs whenever the save would, but for its clock.
#[derive(Debug, PartialEq)]
struct SaveRevision {
    shown: PuzzleKind,
    games: Vec<Revision>,
    picture: Option<String>,
    drafts: u64,
    edited_pack: Option<PackFile>,
    latest_pack: Option<String>,
    /// A new line of the history goes to disk with the save.
    history_lines: usize,
}

impl SaveRevision {
    fn of(context: &Context) -> Self {
        Self {
            shown: context.games.shown,
            games: context.games.stacks().map(|stack| stack.revision()).collect(),
            picture: context.appearance.picture_path.clone(),
            drafts: context.editing.editor.revision(),
            edited_pack: context.editing.file().cloned(),
            latest_pack: context.recent_packs.first().cloned(),
            history_lines: context.records.added(),
        }
    }
}

impl Autosave {
    /// How soon a save is due, if anything has changed.
    pub fn due_in(&self, context: &Context) -> Option<Duration> {
        // A won game must not reach the save ahead of its record.
        if context.games.is_ending_a_game() {
            return None;
        }
        match &self.last {
            Some((saved, time)) if saved.history_lines == context.records.added() => {
                let wait = (*time + MIN_INTERVAL).saturating_sub(context.now());
                (*saved != SaveRevision::of(context)).then_some(wait)
            }
            _ => Some(Duration::ZERO),
        }
    }

    /// The whole save if it is due, or else just the clock, once a second.
    pub fn take_due(&mut self, context: &Context) -> Option<StoreRequest> {
        let game = context.games.info();
        let has_ticked = self.seconds != game.clock.as_secs();
        self.seconds = game.clock.as_secs();
        if self.due_in(context) == Some(Duration::ZERO) {
            self.last = Some((SaveRevision::of(context), context.now()));
            return Some(StoreRequest::Save(context.save()));
        }
        let clock = SavedClock { id: game.id, ms: game.clock.as_millis() as u64 };
        has_ticked.then_some(StoreRequest::SaveClock(clock))
    }
}
