//! The trained models, and which boards each one is for.

use std::sync::OnceLock;

use super::model::ScoreModel;
use super::steer::SteeringParams;
use crate::Size;

/// Everything that decides which positions a beam keeps.
#[derive(Clone)]
pub struct Heuristic {
    pub model: ScoreModel,
    pub steering: SteeringParams,
}

/// A group of board sizes that share a model and steering parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeClass {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    Thin,
}

impl SizeClass {
    pub const ALL: [Self; 6] =
        [Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Huge, Self::Thin];

    /// The class of a size, by its longer side unless it is thin. See `docs/large-boards.md`.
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

    /// These values were chosen by trials on random boards.
    pub fn steering(self) -> SteeringParams {
        let (variety, pull, ramp, radius) = match self {
            Self::Tiny => (0.2, 0.0, 0.03, 3),
            Self::Small | Self::Medium => (0.6, 0.08, 0.03, 3),
            Self::Large => (0.6, 0.08, 0.03, 1),
            Self::Huge => (0.7, 0.3, 0.05, 2),
            Self::Thin => (0.8, 0.13, 0.03, 2),
        };
        SteeringParams { variety, pull, ramp, radius }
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

impl Heuristic {
    pub fn for_size(size: Size) -> &'static Self {
        static HEURISTICS: [OnceLock<Heuristic>; SizeClass::ALL.len()] =
            [const { OnceLock::new() }; _];
        let size_class = SizeClass::of(size);
        HEURISTICS[size_class as usize].get_or_init(|| Self {
            model: ScoreModel::from_bytes(size_class.model_file())
                .expect("the trainer wrote the file"),
            steering: size_class.steering(),
        })
    }
}
