//! Where the gap should be working. The score cannot tell, as it sees a few cells at a time.

use super::grid::{self, Grid};
use crate::Size;
use crate::rng::Rng;

/// While tiles are further from home than this on average, the gap roams over the whole board.
/// Left alone it would polish one corner.
const ROAMING_DISTANCE: usize = 6;

/// A roaming gap heads for the worst of this many random tiles, until it is this near.
const DRAWS: usize = 16;
const ARRIVED: usize = 4;

/// Later it heads for the worst tile of all. Each step from the last corner makes a tile this much
/// worse, since the gap must not leave any behind.
const OUTWARD: f32 = 0.3;

/// The search for the worst tile is spread to about this many cells a layer.
const CELLS_PER_LAYER: usize = 64;

/// How firmly a beam is steered.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The share of their lag that is forgiven to the positions with the gap on one cell. It keeps
    /// several lines of work alive.
    pub variety: f32,
    /// The cost of each step between the gap and its target.
    pub pull: f32,
    /// What each layer without progress adds to the pull.
    pub ramp: f32,
    /// The steps that are free.
    pub radius: usize,
}

pub struct Helm {
    steering: Steering,
    /// Each of the board's spots, and how much worse a misplaced tile is for being there.
    spots: Vec<(u16, f32)>,
    target: Option<usize>,
    layers_since_search: usize,
    rng: Rng,
}

impl Helm {
    pub fn new(size: Size, steering: Steering) -> Self {
        let spot = |cell| {
            let (x, y) = size.xy(size.cells() - 1 - cell);
            (grid::spot(size, cell) as u16, OUTWARD * (x.max(y) as f32 + x.min(y) as f32 / 128.0))
        };
        let spots = (0..size.cells()).map(spot).collect();
        Self { steering, spots, target: None, layers_since_search: 0, rng: Rng::new(0) }
    }

    /// Chooses the target anew if it is time to, from the best position of a layer.
    pub fn aim<'a>(&mut self, gap: usize, manhattan: u32, position: impl FnOnce() -> &'a Grid) {
        let length = |grid: &Grid, spot: usize| {
            grid.ways[spot][0].unsigned_abs() + grid.ways[spot][1].unsigned_abs()
        };
        self.layers_since_search += 1;
        if manhattan as usize > ROAMING_DISTANCE * self.spots.len() {
            if self.target.is_none_or(|target| grid::distance(gap, target) <= ARRIVED) {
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
                    (worst, self.target) = (outward + f32::from(length), Some(spot.into()));
                }
            }
            self.layers_since_search = 0;
        }
    }

    /// What to add to scores in the next layer, given a spot and the lowest score with the gap there.
    pub fn handicap(&self, width: usize, idle_layers: usize) -> impl Fn(usize, f32) -> f32 + use<> {
        let (Steering { variety, pull, ramp, radius }, target) = (self.steering, self.target);
        // A narrow beam cannot see its own way out of a spent corner.
        let pull = pull * (1.0 + 8.0 / (width + 2) as f32) + ramp * idle_layers as f32;
        move |gap, lowest| {
            let steps =
                target.map_or(0, |target| grid::distance(gap, target).saturating_sub(radius));
            let pulled = pull * steps as f32;
            pulled - variety * (lowest + pulled)
        }
    }
}
