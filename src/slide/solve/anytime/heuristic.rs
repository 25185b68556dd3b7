//! The trained models, and which boards each one is for.

use std::sync::OnceLock;

use super::model::ScoreModel;
use super::steer::SteeringParams;
use crate::Size;
use crate::slide::Metric;

/// Everything that decides which positions a beam keeps.
#[derive(Clone)]
pub struct Heuristic {
    pub model: ScoreModel,
    pub steering: SteeringParams,
}

/// A model's file and its steering, which was chosen by trials on random boards.
struct Preset {
    file: &'static [u8],
    steering: SteeringParams,
    loaded: OnceLock<Heuristic>,
}

const fn preset(file: &'static [u8], variety: f32, pull: f32, radius: usize) -> Preset {
    Preset { file, steering: SteeringParams { variety, pull, radius }, loaded: OnceLock::new() }
}

static SMALL_MODEL: &[u8] = include_bytes!("models/small.bin");
static TINY: Preset = preset(SMALL_MODEL, 0.2, 0.0, 3);
static SMALL: Preset = preset(SMALL_MODEL, 0.6, 0.08, 3);
static MEDIUM: Preset = preset(include_bytes!("models/medium.bin"), 0.6, 0.08, 3);
static LARGE: Preset = preset(include_bytes!("models/large.bin"), 0.6, 0.08, 1);
static THIN: Preset = preset(include_bytes!("models/thin.bin"), 0.8, 0.13, 2);
static SMALL_MULTI: Preset = preset(include_bytes!("models/small-multi.bin"), 0.2, 0.0, 3);
static LARGE_MULTI: Preset = preset(include_bytes!("models/large-multi.bin"), 0.5, 0.1, 3);

impl Heuristic {
    pub fn for_board(size: Size, metric: Metric) -> &'static Self {
        let (short, long) = (size.width.min(size.height), size.width.max(size.height));
        let preset = match (metric, long) {
            (Metric::Multi, ..=12) => &SMALL_MULTI,
            (Metric::Multi, _) => &LARGE_MULTI,
            (_, ..=7) => &TINY,
            _ if long >= 3 * short => &THIN,
            (_, 8..=10) => &SMALL,
            (_, 11..=17) => &MEDIUM,
            _ => &LARGE,
        };
        preset.loaded.get_or_init(|| Self {
            model: ScoreModel::from_bytes(preset.file).expect("the trainer wrote the file"),
            steering: preset.steering,
        })
    }
}
