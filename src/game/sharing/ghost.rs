//! The rival in a race. It knows when each part was done, and none of the moves.

use std::time::Duration;

use super::challenge;
use crate::game::{BlurGame, Game, GameInfo, Milestone, Position, PuzzleKind, SlideGame};

#[derive(Debug)]
pub(crate) struct Ghost {
    pub code: Box<str>,
    pub info: GameInfo,
    pub milestones: Vec<Milestone>,
    /// See [`Game::nearness_by_time`].
    nearness: Vec<(Duration, f32)>,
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
        Some(match saved.origin.recipe.kind() {
            PuzzleKind::Slide => Self::of(code, SlideGame::load(&saved)?.0),
            PuzzleKind::Blur => Self::of(code, BlurGame::load(&saved)?.0),
        })
    }

    fn of(code: &str, game: Game<impl Position>) -> Self {
        let (milestones, nearness) = (game.milestones(), game.nearness_by_time());
        Self { code: code.into(), milestones, nearness, info: game.info }
    }

    /// How much of the way it had gone by this time, from 0 to 1.
    pub fn progress(&self, clock: Duration) -> f32 {
        let played = self.nearness[1..].partition_point(|&(time, _)| time < clock);
        self.progress_at(self.nearness[played].1)
    }

    /// The same for any position on its board, given that position's nearness to the goal.
    pub fn progress_at(&self, nearness: f32) -> f32 {
        let (_, start) = self.nearness[0];
        ((nearness - start) / (1.0 - start)).clamp(0.0, 1.0)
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
