//! The trained models, and which boards each one is for.

use std::sync::OnceLock;

use super::model::Model;
use super::steer::Steering;
use crate::Size;

/// All that tells a beam which positions to keep.
#[derive(Clone)]
pub struct Guide {
    pub model: Model,
    pub steering: Steering,
}

/// Boards that are guided alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    Thin,
}

impl Family {
    pub const ALL: [Self; 6] =
        [Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Huge, Self::Thin];

    pub fn of(size: Size) -> Self {
        let (short, long) = (size.width.min(size.height), size.width.max(size.height));
        match long {
            _ if long > 7 && long >= 3 * short => Self::Thin,
            ..=7 => Self::Tiny,
            8..=10 => Self::Small,
            11..=17 => Self::Medium,
            18..=24 => Self::Large,
            _ => Self::Huge,
        }
    }

    pub fn steering(self) -> Steering {
        let (variety, pull, ramp, radius) = match self {
            Self::Tiny => (0.2, 0.0, 0.03, 3),
            Self::Small | Self::Medium => (0.6, 0.08, 0.03, 3),
            Self::Large => (0.6, 0.08, 0.03, 1),
            Self::Huge => (0.7, 0.3, 0.05, 2),
            Self::Thin => (0.8, 0.13, 0.03, 2),
        };
        Steering { variety, pull, ramp, radius }
    }

    fn model_file(self) -> &'static [u8] {
        match self {
            Self::Tiny | Self::Small => include_bytes!("models/small.bin"),
            Self::Medium => include_bytes!("models/medium.bin"),
            Self::Large | Self::Huge => include_bytes!("models/large.bin"),
            Self::Thin => include_bytes!("models/thin.bin"),
        }
    }
}

impl Guide {
    pub fn for_size(size: Size) -> &'static Self {
        static GUIDES: [OnceLock<Guide>; Family::ALL.len()] = [const { OnceLock::new() }; _];
        let family = Family::of(size);
        GUIDES[family as usize].get_or_init(|| Self {
            model: Model::from_bytes(family.model_file()).expect("the trainer wrote the file"),
            steering: family.steering(),
        })
    }
}
