//! What is believed of one spot's count. The constants were found by trial on random boards.

/// The least variance of anything, which keeps the equations well conditioned.
pub(super) const MIN_VARIANCE: f32 = 1e-3;
/// The most counts that are weighed against each other.
const MAX_CHOICES: usize = 8;

/// The prior rate is kept in this range, so that no spot starts out certain.
const MIN_RATE: f32 = 0.005;
const MAX_RATE: f32 = 1000.0;
/// The other unknowns may put the mean this far outside the bounds, and no further.
const BOUND_SLACK: f32 = 3.0;
/// The weight of the latest round in the running average.
const AVERAGE_WEIGHT: f32 = 0.05;
/// The least precision of an approximation, which must stay positive.
const MIN_PRECISION: f32 = 0.02;
/// The most that one round's target can multiply the precision by.
const MAX_PRECISION_GROWTH: f32 = 4.0;
/// The share of the old approximation that is kept. Gaining precision slowly avoids near misses.
const DAMPING_WHEN_GAINING: f32 = 0.65;
const DAMPING_WHEN_LOSING: f32 = 0.3;
/// The damping varies at random by up to this much, which avoids cycles.
const DAMPING_JITTER: f32 = 0.15;
/// A count whose log-likelihood is this far below the best is given no weight.
const NEGLIGIBLE_LOG_WEIGHT: f32 = -25.0;
/// The least prior odds of one more drop, to allow for piles that chance alone would not make.
const MIN_PRIOR_ODDS: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Gaussian {
    pub mean: f32,
    pub variance: f32,
}

pub(super) struct Estimate {
    bounds: [i32; 2],
    /// The drops to expect before looking at the ink, and a factor on that to vary the search.
    rate: f32,
    bias: f32,
    /// The Gaussian that replaces the prior when the equations are solved.
    pub approximation: Gaussian,
    /// The posterior mean and variance.
    belief: Gaussian,
    /// The likeliest count.
    pub guess: i32,
    /// The believed count, averaged over recent rounds.
    pub average: f32,
}

impl Estimate {
    pub fn new(bounds @ [lower, upper]: [i32; 2], rate: f32) -> Self {
        let rate = rate.clamp(MIN_RATE, MAX_RATE);
        let spread = if lower < upper { rate } else { 0.0 };
        let belief = Gaussian { mean: lower as f32 + spread, variance: spread };
        Self {
            bounds,
            rate,
            bias: 1.0,
            approximation: belief,
            belief,
            guess: lower,
            average: belief.mean,
        }
    }

    pub fn is_open(&self) -> bool {
        self.bounds[0] < self.bounds[1]
    }

    pub fn variance(&self) -> f32 {
        self.belief.variance
    }

    pub fn start_over(&mut self, factor: f32) {
        *self = Self::new(self.bounds, self.rate * factor);
    }

    /// Moves most of the way back to the prior, with a new bias. `jitter` is from -1 to 1.
    pub fn perturb(&mut self, jitter: f32) {
        if self.is_open() {
            const BELIEF_SHARE: f32 = 0.4;
            const PRIOR_SHARE: f32 = 0.6;
            const WIDENING: f32 = 1.2;
            let prior_mean = self.bounds[0] as f32 + self.rate;
            let mean = BELIEF_SHARE * self.belief.mean + PRIOR_SHARE * prior_mean;
            self.approximation = Gaussian { mean, variance: WIDENING * self.rate };
            self.bias = jitter.exp();
        }
    }

    /// One update of expectation propagation. `gradient` and `curvature` are those of the
    /// equations' log-likelihood along this unknown.
    pub fn update(&mut self, gradient: f32, curvature: f32, jitter: f32) {
        let [lower, upper] = self.bounds.map(|bound| bound as f32);
        let old = self.approximation;
        let from_others = Gaussian {
            mean: (old.mean + gradient / curvature).clamp(lower - BOUND_SLACK, upper + BOUND_SLACK),
            variance: (curvature.recip() - old.variance).max(MIN_VARIANCE),
        };
        if !(from_others.mean + from_others.variance).is_finite() {
            return;
        }
        (self.belief, self.guess) = posterior(from_others, self.bounds, self.rate * self.bias);
        let Gaussian { mean, variance } = self.belief;
        self.average += AVERAGE_WEIGHT * (mean - self.average);

        // The new approximation is the Gaussian that, with the others, gives this belief.
        let old_precision = old.variance.recip();
        let precision =
            (variance.max(MIN_VARIANCE).recip() - from_others.variance.recip()).max(MIN_PRECISION);
        let base =
            if precision > old_precision { DAMPING_WHEN_GAINING } else { DAMPING_WHEN_LOSING };
        let damping = base + DAMPING_JITTER * jitter;
        let precision = precision.min(MAX_PRECISION_GROWTH * old_precision);
        let moment = mean * precision + (mean - from_others.mean) / from_others.variance;
        let variance = (damping * old_precision + (1.0 - damping) * precision).recip();
        let mean = (damping * old_precision * old.mean + (1.0 - damping) * moment) * variance;
        self.approximation = Gaussian { mean, variance };
    }
}

/// What to believe of a count, and its likeliest value, given the evidence of the other unknowns
/// and that drops fall at random at this rate.
fn posterior(evidence: Gaussian, [lower, upper]: [i32; 2], rate: f32) -> (Gaussian, i32) {
    let centred = (evidence.mean as i32).saturating_sub(MAX_CHOICES as i32 / 2 - 1);
    let first = centred.min(upper + 1 - MAX_CHOICES as i32).max(lower);
    let mut scores = [0.0; MAX_CHOICES];
    let scores = &mut scores[..MAX_CHOICES.min((upper + 1 - first) as usize)];
    let mut best = 0;
    for index in 0..scores.len() {
        let distance = (first + index as i32) as f32 - evidence.mean;
        scores[index] = -0.5 * distance * distance / evidence.variance;
        if scores[index] > scores[best] {
            best = index;
        }
    }
    let top = scores[best];
    let mut prior = 1.0;
    // The total weight, and the first and second moments.
    let mut sums = [0.0; 3];
    let mut likeliest = (0.0, first);
    for (count, score) in (first..).zip(scores) {
        let weight =
            if *score - top > NEGLIGIBLE_LOG_WEIGHT { prior * (*score - top).exp() } else { 0.0 };
        let step = (count - first) as f32;
        sums = [sums[0] + weight, sums[1] + weight * step, sums[2] + weight * step * step];
        if weight > likeliest.0 {
            likeliest = (weight, count);
        }
        // A Poisson prior.
        prior *= (rate / (count + 1) as f32).max(MIN_PRIOR_ODDS);
    }
    let mean = sums[1] / sums[0];
    let variance = (sums[2] / sums[0] - mean * mean).max(0.0);
    (Gaussian { mean: first as f32 + mean, variance }, likeliest.1)
}
