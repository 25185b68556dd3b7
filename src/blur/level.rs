//! How hard a board is for a person.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How hard a board is, judged by the techniques that it needs and how often. A sparse board is
/// judged by how many numbers a step needs at once: one, two, sometimes three, or often three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The outline of the stain always gives a drop away.
    Easy,
    /// Neighbouring cells must be compared.
    Medium,
    /// A few drops can only be found by weighing up or ruling out others.
    Hard,
    /// Drops must be weighed up and ruled out again and again.
    Expert,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is easy, medium, hard or expert")]
#[non_exhaustive]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or(ParseLevelError)
    }
}
