//! Which candidates stay in the beam.

use super::beam::Candidate;
use super::grid::{self, Grid};
use crate::Size;

/// The cut-off for a layer is estimated from about this many of its candidates.
const SAMPLES: usize = 256;

/// What the score cannot see, since it looks at a few cells at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    /// The share of their handicap that is forgiven to the positions with the gap on one cell.
    /// It keeps several lines of work alive.
    pub variety: f32,
    /// The cost of each step between the gap and the misplaced tile furthest from the last corner,
    /// which would otherwise be left behind.
    pub pull: f32,
    /// What each layer without progress adds to the pull.
    pub ramp: f32,
    /// The steps that are free.
    pub radius: usize,
}

pub(super) struct Selector {
    steering: Steering,
    /// The board's spots, furthest from the last corner first.
    outside_in: Vec<u16>,
    target: usize,
    /// By the gap's spot: the lowest score in this layer, and then what is added to its scores.
    handicaps: Vec<f32>,
    /// The spots that have a handicap.
    gaps: Vec<u16>,
    samples: Vec<f32>,
    passed: Vec<u32>,
    /// Fingerprints of recent positions. A newer one overwrites an older.
    seen: Vec<u16>,
    /// How many candidates had to make the cut lately for each that was new.
    surplus: f32,
}

impl Selector {
    pub fn new(size: Size, steering: Steering, width: usize) -> Self {
        let mut cells: Vec<usize> = (0..size.cells()).collect();
        cells.sort_by_cached_key(|&cell| {
            let (x, y) = size.xy(size.cells() - 1 - cell);
            std::cmp::Reverse((x.max(y), x.min(y)))
        });
        let outside_in: Vec<u16> =
            cells.iter().map(|&cell| grid::spot(size, cell) as u16).collect();
        Self {
            steering,
            target: outside_in[0].into(),
            outside_in,
            handicaps: vec![f32::INFINITY; grid::spots(size)],
            gaps: Vec::new(),
            samples: Vec::new(),
            passed: Vec::new(),
            seen: vec![0; (16 * width).max(1 << 13)],
            surplus: 1.0,
        }
    }

    /// Whether it is time to [`aim`](Self::aim) again, which may look at every cell.
    pub fn wants_target(&self, depth: usize) -> bool {
        (depth - 1).is_multiple_of(1 + self.outside_in.len() / 256)
    }

    pub fn aim(&mut self, leader: &Grid) {
        let mut spots = self.outside_in.iter().map(|&spot| usize::from(spot));
        self.target = spots.find(|&spot| leader.ways[spot] != [0, 0]).unwrap_or(leader.gap);
    }

    /// Keeps about `width` candidates that were not seen before, in their order.
    pub fn select<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]> + Clone,
        width: usize,
        idle_layers: usize,
        mut keep: impl FnMut(&Candidate),
    ) {
        self.set_handicaps(batches.clone(), idle_layers);
        let cut_off = self.cut_off(batches.clone(), (width as f32 * self.surplus) as usize);
        let (mut passed, mut kept) = (0, 0);
        for batch in batches {
            // No branch here: it would go either way at random.
            self.passed.resize(batch.len(), 0);
            let mut count = 0;
            for (index, candidate) in batch.iter().enumerate() {
                self.passed[count] = index as u32;
                count += usize::from(self.rank(candidate) <= cut_off);
            }
            passed += count;
            for &index in &self.passed[..count] {
                let candidate = &batch[index as usize];
                let hash = candidate.summary.hash;
                let slot = ((hash >> 32) * self.seen.len() as u64) >> 32;
                let print = (hash >> 16) as u16;
                // Ties at the cut-off must not swell the beam without bound.
                if std::mem::replace(&mut self.seen[slot as usize], print) != print
                    && kept <= width + width / 2
                {
                    keep(candidate);
                    kept += 1;
                }
            }
        }
        self.surplus = (passed as f32 / kept.max(1) as f32).clamp(1.0, 1.5);
        for gap in self.gaps.drain(..) {
            self.handicaps[usize::from(gap)] = f32::INFINITY;
        }
    }

    fn set_handicaps<'a>(&mut self, batches: impl Iterator<Item = &'a [Candidate]>, idle: usize) {
        for batch in batches {
            for candidate in batch {
                let lowest = &mut self.handicaps[usize::from(candidate.gap)];
                if *lowest == f32::INFINITY {
                    self.gaps.push(candidate.gap);
                }
                let score = candidate.summary.score;
                *lowest = if score < *lowest { score } else { *lowest };
            }
        }
        let Steering { variety, pull, ramp, radius } = self.steering;
        let pull = pull + ramp * idle as f32;
        for gap in self.gaps.iter().map(|&gap| usize::from(gap)) {
            let pulled = pull * grid::distance(gap, self.target).saturating_sub(radius) as f32;
            self.handicaps[gap] = pulled - variety * (self.handicaps[gap] + pulled);
        }
    }

    fn rank(&self, candidate: &Candidate) -> f32 {
        candidate.summary.score + self.handicaps[usize::from(candidate.gap)]
    }

    /// The rank that about `wanted` candidates reach, however they are split into batches.
    fn cut_off<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]> + Clone,
        wanted: usize,
    ) -> f32 {
        let count: usize = batches.clone().map(<[_]>::len).sum();
        if count <= wanted {
            return f32::INFINITY;
        }
        let stride = count.div_ceil(SAMPLES + count / 64);
        self.samples.clear();
        let mut next = 0;
        for batch in batches {
            while let Some(candidate) = batch.get(next) {
                self.samples.push(self.rank(candidate));
                next += stride;
            }
            next -= batch.len();
        }
        let place = wanted.saturating_sub(1) / stride;
        *self.samples.select_nth_unstable_by(place, f32::total_cmp).1
    }
}
