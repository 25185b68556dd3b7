//! What is believed of one spot's count. The constants were found by trial on random boards.

/// The least variance of anything, which keeps the equations well conditioned.
pub(super) const NOISE: f32 = 1e-3;
/// The most counts that are weighed against each other.
const CHOICES: usize = 8;

/// A bell curve.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub mean: f32,
    pub variance: f32,
}

pub(super) struct Unknown {
    bounds: [i32; 2],
    /// The drops to expect before looking at the ink, and a factor on that to vary the search.
    rate: f32,
    leaning: f32,
    /// What the equations take this unknown to be.
    pub stand_in: Curve,
    belief: Curve,
    /// The likeliest count.
    pub guess: i32,
    /// The believed count, averaged over recent rounds.
    pub average: f32,
}

impl Unknown {
    pub fn new(bounds @ [lower, upper]: [i32; 2], rate: f32) -> Self {
        let rate = rate.clamp(0.005, 1000.0);
        let spread = if lower < upper { rate } else { 0.0 };
        let belief = Curve { mean: lower as f32 + spread, variance: spread };
        Self {
            bounds,
            rate,
            leaning: 1.0,
            stand_in: belief,
            belief,
            guess: lower,
            average: belief.mean,
        }
    }

    pub fn is_open(&self) -> bool {
        self.bounds[0] < self.bounds[1]
    }

    pub fn doubt(&self) -> f32 {
        self.belief.variance
    }

    pub fn start_over(&mut self, factor: f32) {
        *self = Self::new(self.bounds, self.rate * factor);
    }

    /// Forgets most of what is believed. `jitter` is from -1 to 1.
    pub fn shake(&mut self, jitter: f32) {
        if self.is_open() {
            let mean = 0.4 * self.belief.mean + 0.6 * (self.bounds[0] as f32 + self.rate);
            self.stand_in = Curve { mean, variance: 1.2 * self.rate };
            self.leaning = jitter.exp();
        }
    }

    /// Takes in how hard the equations pull on this unknown, and how stiffly they hold it.
    pub fn learn(&mut self, pull: f32, stiffness: f32, jitter: f32) {
        let [lower, upper] = self.bounds.map(|bound| bound as f32);
        let old = self.stand_in;
        let from_others = Curve {
            mean: (old.mean + pull / stiffness).clamp(lower - 3.0, upper + 3.0),
            variance: (stiffness.recip() - old.variance).max(NOISE),
        };
        if !(from_others.mean + from_others.variance).is_finite() {
            return;
        }
        (self.belief, self.guess) = weigh(from_others, self.bounds, self.rate * self.leaning);
        let Curve { mean, variance } = self.belief;
        self.average += 0.05 * (mean - self.average);

        // The new stand-in is the curve that, with the others, gives this belief.
        let was = old.variance.recip();
        let sharpness = (variance.max(NOISE).recip() - from_others.variance.recip()).max(0.02);
        // Growing sure slowly avoids near misses, and a random pace avoids cycles.
        let keep = if sharpness > was { 0.65 } else { 0.3 } + 0.15 * jitter;
        let sharpness = sharpness.min(4.0 * was);
        let moment = mean * sharpness + (mean - from_others.mean) / from_others.variance;
        let variance = (keep * was + (1.0 - keep) * sharpness).recip();
        let mean = (keep * was * old.mean + (1.0 - keep) * moment) * variance;
        self.stand_in = Curve { mean, variance };
    }
}

/// What to believe of a count, and its likeliest value, given the evidence of the other unknowns
/// and that drops fall at random at this rate.
fn weigh(evidence: Curve, [lower, upper]: [i32; 2], rate: f32) -> (Curve, i32) {
    let centred = (evidence.mean as i32).saturating_sub(CHOICES as i32 / 2 - 1);
    let first = centred.min(upper + 1 - CHOICES as i32).max(lower);
    let mut scores = [0.0; CHOICES];
    let scores = &mut scores[..CHOICES.min((upper + 1 - first) as usize)];
    let mut best = 0;
    for index in 0..scores.len() {
        let miss = (first + index as i32) as f32 - evidence.mean;
        scores[index] = -0.5 * miss * miss / evidence.variance;
        if scores[index] > scores[best] {
            best = index;
        }
    }
    let top = scores[best];
    let (mut prior, mut sums, mut likeliest) = (1.0, [0.0; 3], (0.0, first));
    for (count, score) in (first..).zip(scores) {
        let weight = if *score - top > -25.0 { prior * (*score - top).exp() } else { 0.0 };
        let step = (count - first) as f32;
        sums = [sums[0] + weight, sums[1] + weight * step, sums[2] + weight * step * step];
        if weight > likeliest.0 {
            likeliest = (weight, count);
        }
        // The floor allows for piles that chance alone would not make.
        prior *= (rate / (count + 1) as f32).max(0.05);
    }
    let mean = sums[1] / sums[0];
    let variance = (sums[2] / sums[0] - mean * mean).max(0.0);
    (Curve { mean: first as f32 + mean, variance }, likeliest.1)
}
