//! Steers the gap towards the part of the board that needs it. The score cannot do this, as each of
//! its terms covers only a few cells.

use super::grid::{self, PaddedGrid};
use crate::Size;

/// The target is the tile furthest from home. Each step from the bottom right corner adds
/// this much to a tile's distance, since the gap ends in that corner and must leave no tile behind.
const OUTWARD_WEIGHT: f32 = 0.3;

/// The weight of the shorter axis in that count of steps. It only breaks ties.
const TIE_BREAK: f32 = 1.0 / 128.0;

/// What each layer without progress adds to the pull.
const RAMP: f32 = 0.03;

/// Scans for the furthest tile are spaced so that they cost about this many cells a layer.
const CELLS_PER_LAYER: usize = 64;

/// How firmly a beam is steered.
#[derive(Clone, Copy, Debug)]
pub struct SteeringParams {
    /// For each cell of the gap, this share of the amount by which its best position trails is
    /// taken off its scores. That keeps positions with different gaps in the beam.
    pub variety: f32,
    /// The cost of each step between the gap and its target.
    pub pull: f32,
    /// The distance from the target within which there is no cost.
    pub radius: usize,
}

/// Chooses a target for the gap, and penalises positions whose gap is far from it.
pub struct GapSteering {
    params: SteeringParams,
    /// Each of the board's spots, and what is added to the distance of a misplaced tile there.
    spots: Vec<(u16, f32)>,
    target: Option<usize>,
    layers_since_search: usize,
}

impl GapSteering {
    pub fn new(size: Size, params: SteeringParams) -> Self {
        let spot = |cell| {
            let (x, y) = size.xy(size.cells() - 1 - cell);
            let steps = x.max(y) as f32 + x.min(y) as f32 * TIE_BREAK;
            (grid::spot(size, cell) as u16, OUTWARD_WEIGHT * steps)
        };
        let spots = (0..size.cells()).map(spot).collect();
        Self { params, spots, target: None, layers_since_search: 0 }
    }

    /// Chooses a new target if one is due, from the best position of a layer.
    pub fn update_target<'a>(&mut self, position: impl FnOnce() -> &'a PaddedGrid) {
        self.layers_since_search += 1;
        if self.target.is_some() && self.layers_since_search * CELLS_PER_LAYER <= self.spots.len() {
            return;
        }
        self.layers_since_search = 0;
        let grid = position();
        let mut worst = 0.0;
        for &(spot, outward) in &self.spots {
            let [dx, dy] = grid.offsets[usize::from(spot)];
            let length = f32::from(dx.unsigned_abs() + dy.unsigned_abs());
            if length > 0.0 && outward + length > worst {
                worst = outward + length;
                self.target = Some(spot.into());
            }
        }
    }

    /// The penalty for scores in the next layer, as a function of the gap's spot and of the lowest
    /// score with the gap there.
    pub fn penalty(&self, idle_layers: usize) -> impl Fn(usize, f32) -> f32 + use<> {
        let SteeringParams { variety, pull, radius } = self.params;
        let target = self.target;
        let pull = pull + RAMP * idle_layers as f32;
        move |gap, lowest| {
            let steps =
                target.map_or(0, |target| grid::distance(gap, target).saturating_sub(radius));
            let pulled = pull * steps as f32;
            pulled - variety * (lowest + pulled)
        }
    }
}
