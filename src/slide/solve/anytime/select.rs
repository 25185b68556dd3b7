//! Which candidates stay in the beam.

use super::candidate::Candidate;
use super::grid;
use crate::Size;

/// The cut-off for a layer is estimated from a sample of its candidates: this many, and one more
/// for each `CANDIDATES_PER_SAMPLE`.
const SAMPLES: usize = 256;
const CANDIDATES_PER_SAMPLE: usize = 64;

/// The table of recent positions remembers about this many layers, and has at least `MIN_SEEN`
/// slots.
const SEEN_LAYERS: usize = 16;
const MIN_SEEN: usize = 1 << 13;

pub struct Selector {
    /// Indexed by the gap's spot. It holds the lowest score in this layer, until that is replaced
    /// by the penalty to add to scores.
    penalties: Vec<f32>,
    /// The spots that have a penalty.
    gaps: Vec<u16>,
    samples: Vec<f32>,
    /// The indices of a batch's candidates that are within the cut-off.
    passed: Vec<u32>,
    /// Fingerprints of recent positions. A newer one overwrites an older.
    seen: Vec<u16>,
}

impl Selector {
    pub fn new(size: Size, width: usize) -> Self {
        Self {
            penalties: vec![f32::INFINITY; grid::spot_count(size)],
            gaps: Vec::new(),
            samples: Vec::new(),
            passed: Vec::new(),
            seen: vec![0; (SEEN_LAYERS * width).max(MIN_SEEN)],
        }
    }

    /// Keeps about `width` candidates that were not seen before, in their order. See
    /// [`GapSteering::penalty`](super::steer::GapSteering::penalty).
    pub fn select<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]> + Clone,
        width: usize,
        penalty: impl Fn(usize, f32) -> f32,
        mut keep: impl FnMut(&Candidate),
    ) {
        self.set_penalties(batches.clone(), penalty);
        let cut_off = self.cut_off(batches.clone(), width);
        let mut kept = 0;
        for batch in batches {
            // This loop has no branch, since one would often be mispredicted.
            self.passed.resize(batch.len(), 0);
            let mut count = 0;
            for (index, candidate) in batch.iter().enumerate() {
                self.passed[count] = index as u32;
                count += usize::from(self.rank(candidate) <= cut_off);
            }
            for &index in &self.passed[..count] {
                let candidate = &batch[index as usize];
                let hash = candidate.info.hash;
                let slot = ((hash >> 32) * self.seen.len() as u64) >> 32;
                let fingerprint = (hash >> 16) as u16;
                let is_new =
                    std::mem::replace(&mut self.seen[slot as usize], fingerprint) != fingerprint;
                // Ties at the cut-off must not grow the beam without bound.
                if is_new && kept <= width + width / 2 {
                    keep(candidate);
                    kept += 1;
                }
            }
        }
        for gap in self.gaps.drain(..) {
            self.penalties[usize::from(gap)] = f32::INFINITY;
        }
    }

    fn set_penalties<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]>,
        penalty: impl Fn(usize, f32) -> f32,
    ) {
        for batch in batches {
            for candidate in batch {
                let lowest = &mut self.penalties[usize::from(candidate.gap)];
                if *lowest == f32::INFINITY {
                    self.gaps.push(candidate.gap);
                }
                let score = candidate.info.score;
                *lowest = if score < *lowest { score } else { *lowest };
            }
        }
        for gap in self.gaps.iter().map(|&gap| usize::from(gap)) {
            self.penalties[gap] = penalty(gap, self.penalties[gap]);
        }
    }

    fn rank(&self, candidate: &Candidate) -> f32 {
        candidate.info.score + self.penalties[usize::from(candidate.gap)]
    }

    /// The rank that about `wanted` candidates are within. It does not depend on how they are split
    /// into batches.
    fn cut_off<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [Candidate]> + Clone,
        wanted: usize,
    ) -> f32 {
        let count: usize = batches.clone().map(<[_]>::len).sum();
        if count <= wanted {
            return f32::INFINITY;
        }
        let stride = count.div_ceil(SAMPLES + count / CANDIDATES_PER_SAMPLE);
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
