//! Steers the gap towards the part of the board that needs it. The score cannot do this, as each of
//! its terms covers only a few cells.

use super::grid::{self, PaddedGrid};
use crate::Size;
use crate::rng::Rng;

/// While tiles are further from home than this on average, the gap is sent all over the board.
/// Otherwise it would stay in one corner.
const ROAMING_DISTANCE: usize = 6;

/// In that phase its target is the furthest from home of this many random tiles, until it comes
/// within `ARRIVAL_DISTANCE`.
const DRAWS: usize = 16;
const ARRIVAL_DISTANCE: usize = 4;

/// Later the target is the tile furthest from home. Each step from the bottom right corner adds
/// this much to a tile's distance, since the gap ends in that corner and must leave no tile behind.
const OUTWARD_WEIGHT: f32 = 0.3;

/// The weight of the shorter axis in that count of steps. It only breaks ties.
const TIE_BREAK: f32 = 1.0 / 128.0;

/// A narrow beam cannot find its own way out of a finished area, so its pull is stronger: by this
/// much, divided by about its width.
const NARROW_PULL: f32 = 8.0;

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
    /// What each layer without progress adds to the pull.
    pub ramp: f32,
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
    rng: Rng,
}

impl GapSteering {
    pub fn new(size: Size, params: SteeringParams) -> Self {
        let spot = |cell| {
            let (x, y) = size.xy(size.cells() - 1 - cell);
            let steps = x.max(y) as f32 + x.min(y) as f32 * TIE_BREAK;
            (grid::spot(size, cell) as u16, OUTWARD_WEIGHT * steps)
        };
        let spots = (0..size.cells()).map(spot).collect();
        Self { params, spots, target: None, layers_since_search: 0, rng: Rng::new(0) }
    }

    /// Chooses a new target if one is due, from the best position of a layer.
    pub fn update_target<'a>(
        &mut self,
        gap: usize,
        manhattan: u32,
        position: impl FnOnce() -> &'a PaddedGrid,
    ) {
        let length = |grid: &PaddedGrid, spot: usize| {
            grid.offsets[spot][0].unsigned_abs() + grid.offsets[spot][1].unsigned_abs()
        };
        self.layers_since_search += 1;
        if manhattan as usize > ROAMING_DISTANCE * self.spots.len() {
            if self.target.is_none_or(|target| grid::distance(gap, target) <= ARRIVAL_DISTANCE) {
                let grid = position();
                let draws =
                    (0..DRAWS).map(|_| self.spots[self.rng.below(self.spots.len())].0.into());
                self.target = draws.max_by_key(|&spot| length(grid, spot));
            }
        } else if self.target.is_none()
            || self.layers_since_search * CELLS_PER_LAYER > self.spots.len()
        {
            let grid = position();
            let mut worst = 0.0;
            for &(spot, outward) in &self.spots {
                let length = length(grid, spot.into());
                if length > 0 && outward + f32::from(length) > worst {
                    worst = outward + f32::from(length);
                    self.target = Some(spot.into());
                }
            }
            self.layers_since_search = 0;
        }
    }

    /// The penalty for scores in the next layer, as a function of the gap's spot and of the lowest
    /// score with the gap there.
    pub fn penalty(&self, width: usize, idle_layers: usize) -> impl Fn(usize, f32) -> f32 + use<> {
        let SteeringParams { variety, pull, ramp, radius } = self.params;
        let target = self.target;
        let pull = pull * (1.0 + NARROW_PULL / (width + 2) as f32) + ramp * idle_layers as f32;
        move |gap, lowest| {
            let steps =
                target.map_or(0, |target| grid::distance(gap, target).saturating_sub(radius));
            let pulled = pull * steps as f32;
            pulled - variety * (lowest + pulled)
        }
    }
}
