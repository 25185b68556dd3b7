//! Gradient descent on a model's values, by Adam (Kingma and Ba, 2015).

use super::sample::Sample;
use crate::rng::Rng;
use crate::simd::with_simd;
use crate::slide::solve::anytime::model::{
    self, BIAS, BUCKETS, FEATURE_WEIGHTS, INPUT_SCALE, INPUTS, KNOT_SCALE, OUTPUT, PER_CLASS,
    PER_KNOT, ScoreModel, UNITS, VALUES,
};

/// How far Adam's running means move towards each new gradient: one minus its β₁ and β₂.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.005;

/// Adam's ε, which keeps the steps of values with tiny gradients small.
const EPSILON: f32 = 1e-2;

/// Keeps the means of unused values clear of subnormal numbers, which are slow.
const SUBNORMAL_GUARD: f32 = 1e-12;

/// The weight decay of the inputs. Knots have none.
const INPUT_DECAY: f32 = 0.02;

/// Values are kept within what their integer types in a model file can hold.
const INPUT_LIMIT: f32 = i8::MAX as f32 / INPUT_SCALE;
const KNOT_LIMIT: f32 = 30.0;

/// A model that only penalises tiles far from home, with small random weights in its network.
pub(super) fn untrained(rng: &mut Rng) -> ScoreModel {
    // Uniform from `-size` to `size`.
    let mut noise = |size: f32| size * (rng.below(2001) as f32 / 1000.0 - 1.0);
    let mut values: Vec<f32> = (0..INPUTS).map(|_| noise(0.1)).collect();
    let mut knot = [0.0; PER_KNOT];
    knot[BIAS..][..UNITS].fill(0.05);
    for (unit, output) in knot[OUTPUT..][..UNITS].iter_mut().enumerate() {
        // Mirroring pairs up neighbouring units, so the sign alternates by pairs.
        *output = if unit & 2 == 0 { 0.1 } else { -0.1 };
    }
    // The weights of the Manhattan distance and of the squared length. See `tile_features`.
    knot[FEATURE_WEIGHTS..].copy_from_slice(&[0.3, 0.3, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    values.extend(knot.iter().cycle().take(VALUES - INPUTS));
    for index in model::stored() {
        values[model::mirror(index)] = values[index];
    }
    ScoreModel { values }
}

/// What [`ScoreModel::from_bytes`] reads.
pub(super) fn to_bytes(model: &ScoreModel) -> Vec<u8> {
    let mut bytes = Vec::new();
    for index in model::stored() {
        let value = model.values[index];
        if index < INPUTS {
            bytes.push((value * INPUT_SCALE).round() as i8 as u8);
        } else {
            bytes.extend(((value * KNOT_SCALE).round() as i16).to_le_bytes());
        }
    }
    bytes
}

/// Running means of some gradients and of their squares.
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(len: usize) -> Self {
        Self { means: vec![0.0; len], squares: vec![0.0; len] }
    }

    /// Turns gradients into steps of about one.
    #[inline(always)]
    fn normalise(&mut self, gradient: &mut [f32]) {
        for ((slope, mean), square) in
            gradient.iter_mut().zip(&mut self.means).zip(&mut self.squares)
        {
            *mean += MEAN_RATE * (*slope + SUBNORMAL_GUARD - *mean);
            *square += SQUARE_RATE * (*slope * *slope + SUBNORMAL_GUARD - *square);
            *slope = *mean / (square.sqrt() + EPSILON);
        }
    }
}

pub(super) struct Learner {
    mirrors: Vec<u32>,
    own: Adam,
    /// Steps shared by the classes of one column bucket, those of one row bucket, and all knots.
    /// They let rare classes and knots learn from common ones.
    shared: Adam,
}

/// Where the knots' part of the shared steps starts.
const SHARED_KNOT: usize = 2 * BUCKETS * PER_CLASS;

impl Learner {
    pub fn new() -> Self {
        Self {
            mirrors: (0..VALUES).map(|index| model::mirror(index) as u32).collect(),
            own: Adam::new(VALUES),
            shared: Adam::new(SHARED_KNOT + PER_KNOT),
        }
    }

    /// Takes one step of about `rate`, and returns the batch's mean loss before it.
    pub fn learn(&mut self, model: &mut ScoreModel, batch: &[&Sample], rate: f32) -> f32 {
        with_simd(
            #[inline(always)]
            || self.step(model, batch, rate),
        )
    }

    #[inline(always)]
    fn step(&mut self, model: &mut ScoreModel, batch: &[&Sample], rate: f32) -> f32 {
        let Self { mirrors, own, shared } = self;
        let mut loss = 0.0;
        let mut steps = vec![0.0; VALUES];
        for sample in batch {
            loss += sample.add_gradient(model, &mut steps);
        }
        let mut steps: Vec<f32> =
            mirrors.iter().zip(&steps).map(|(&mirror, own)| own + steps[mirror as usize]).collect();
        let mut shared_steps = vec![0.0; SHARED_KNOT + PER_KNOT];
        for (start, shared_start, len) in shared_ranges() {
            add(&mut shared_steps[shared_start..], &steps[start..][..len]);
        }
        own.normalise(&mut steps);
        shared.normalise(&mut shared_steps);
        for (start, shared_start, len) in shared_ranges() {
            add(&mut steps[start..][..len], &shared_steps[shared_start..]);
        }
        for (index, (value, step)) in model.values.iter_mut().zip(steps).enumerate() {
            let (limit, decay) =
                if index < INPUTS { (INPUT_LIMIT, INPUT_DECAY) } else { (KNOT_LIMIT, 0.0) };
            *value = (*value - rate * (step + decay * *value)).clamp(-limit, limit);
        }
        loss / batch.len() as f32
    }
}

/// For each range of values that shares steps: its start in the model, its start among the shared
/// steps, and its length.
fn shared_ranges() -> impl Iterator<Item = (usize, usize, usize)> {
    let classes = (0..BUCKETS * BUCKETS).flat_map(|class| {
        [class % BUCKETS, BUCKETS + class / BUCKETS]
            .map(|bucket| (class * PER_CLASS, bucket * PER_CLASS, PER_CLASS))
    });
    classes.chain((INPUTS..VALUES).step_by(PER_KNOT).map(|knot| (knot, SHARED_KNOT, PER_KNOT)))
}

#[inline(always)]
fn add(sums: &mut [f32], values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
