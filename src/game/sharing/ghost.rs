//! The rival in a race. It knows when each part was done, and none of the moves.

use std::time::Duration;

use super::challenge;
use crate::game::{GameInfo, Milestone};

#[derive(Debug)]
pub(crate) struct Ghost {
    pub code: Box<str>,
    pub info: GameInfo,
    pub milestones: Vec<Milestone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Ahead(Duration),
    Behind(Duration),
}

impl Lead {
    pub fn between(ours: Duration, theirs: Duration) -> Self {
        if ours <= theirs { Self::Ahead(theirs - ours) } else { Self::Behind(ours - theirs) }
    }
}

impl Ghost {
    pub fn new(code: &str) -> Option<Self> {
        let saved = challenge::decode(code).ok()?;
        Some(Self {
            code: code.into(),
            milestones: saved.milestones()?,
            info: saved.replay()?.info,
        })
    }

    /// The last part that it had done by this time.
    pub fn reached(&self, clock: Duration) -> Option<&Milestone> {
        self.milestones.iter().rfind(|milestone| milestone.time <= clock && !clock.is_zero())
    }

    /// The player's lead at their last milestone, or by now if the ghost has got to a further one.
    pub fn lead(&self, last: Option<&Milestone>, clock: Duration) -> Option<Lead> {
        let share = last.map_or(0.0, |last| last.share);
        let at_last = last.zip(self.milestones.iter().find(|theirs| theirs.share >= share));
        let at_last = at_last.map(|(ours, theirs)| Lead::between(ours.time, theirs.time));
        let next = self.milestones.iter().find(|theirs| theirs.share > share);
        let overdue =
            next.and_then(|next| clock.checked_sub(next.time)).filter(|late| !late.is_zero());
        match (at_last, overdue) {
            (Some(Lead::Behind(before)), Some(now)) => Some(Lead::Behind(before.max(now))),
            (_, Some(now)) => Some(Lead::Behind(now)),
            (lead, None) => lead,
        }
    }
}
