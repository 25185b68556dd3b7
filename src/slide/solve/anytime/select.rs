//! Which candidates stay in the beam.

use super::candidate::Candidate;
use super::grid;
use crate::Size;

/// The cut-off for a layer is estimated from about this many of its candidates.
const SAMPLES: usize = 256;

pub struct Selector {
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
    pub fn new(size: Size, width: usize) -> Self {
        Self {
            handicaps: vec![f32::INFINITY; grid::spots(size)],
            gaps: Vec::new(),
            samples: Vec::new(),
            passed: Vec::new(),
            seen: vec![0; (16 * width).max(1 << 13)],
            surplus: 1.0,
        }
    }

    /// Keeps about `width` candidates that were not seen before, in their order. See
    /// [`Helm::handicap`](super::steer::Helm::handicap).
    pub fn select<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]> + Clone,
        width: usize,
        handicap: impl Fn(usize, f32) -> f32,
        mut keep: impl FnMut(&Candidate),
    ) {
        self.set_handicaps(batches.clone(), handicap);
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

    fn set_handicaps<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]>,
        handicap: impl Fn(usize, f32) -> f32,
    ) {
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
        for gap in self.gaps.iter().map(|&gap| usize::from(gap)) {
            self.handicaps[gap] = handicap(gap, self.handicaps[gap]);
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
