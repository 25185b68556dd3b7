//! Gradient descent on a model's values, by Adam (Kingma and Ba, 2015).

use super::sample::Sample;
use crate::rng::Rng;
use crate::slide::solve::anytime::lanes::{self, Lanes, Task};
use crate::slide::solve::anytime::model::{
    self, BIAS, BUCKETS, INPUT_SCALE, INPUTS, KNOT_SCALE, Model, OUTPUT, PER_CLASS, PER_KNOT,
    TRAVEL, UNITS, VALUES,
};

/// A model that knows only that far tiles are bad, with a network of faint noise.
pub(super) fn untrained(rng: &mut Rng) -> Model {
    let mut noise = |size: f32| size * (rng.below(2001) as f32 / 1000.0 - 1.0);
    let mut values: Vec<f32> = (0..INPUTS).map(|_| noise(0.1)).collect();
    let mut knot = [0.0; PER_KNOT];
    knot[BIAS..][..UNITS].fill(0.05);
    for (unit, output) in knot[OUTPUT..][..UNITS].iter_mut().enumerate() {
        *output = if unit & 2 == 0 { 0.1 } else { -0.1 };
    }
    knot[TRAVEL..].copy_from_slice(&[0.3, 0.3, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    values.extend(knot.iter().cycle().take(VALUES - INPUTS));
    for index in model::stored() {
        values[model::mirror(index)] = values[index];
    }
    Model { values }
}

/// What [`Model::from_bytes`] reads.
pub(super) fn to_bytes(model: &Model) -> Vec<u8> {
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
struct Adam(Vec<f32>, Vec<f32>);

impl Adam {
    fn new(len: usize) -> Self {
        Self(vec![0.0; len], vec![0.0; len])
    }

    /// Turns gradients into steps of about one.
    #[inline(always)]
    fn normalise(&mut self, gradient: &mut [f32]) {
        for ((slope, mean), square) in gradient.iter_mut().zip(&mut self.0).zip(&mut self.1) {
            // The tiny term keeps unused values clear of subnormal numbers, which are slow.
            *mean += 0.1 * (*slope + 1e-12 - *mean);
            *square += 0.005 * (*slope * *slope + 1e-12 - *square);
            *slope = *mean / (square.sqrt() + 1e-2);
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
    pub fn learn(&mut self, model: &mut Model, batch: &[&Sample], rate: f32) -> f32 {
        let mut loss = 0.0;
        lanes::dispatch(Step { learner: self, model, batch, rate, loss: &mut loss });
        loss / batch.len() as f32
    }
}

/// Where a run of a model's values starts, where the steps that it shares start, and its length.
fn sharing() -> impl Iterator<Item = (usize, usize, usize)> {
    let classes = (0..BUCKETS * BUCKETS).flat_map(|class| {
        [class % BUCKETS, BUCKETS + class / BUCKETS]
            .map(|bucket| (class * PER_CLASS, bucket * PER_CLASS, PER_CLASS))
    });
    classes.chain((INPUTS..VALUES).step_by(PER_KNOT).map(|knot| (knot, SHARED_KNOT, PER_KNOT)))
}

#[inline(always)]
fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

struct Step<'a> {
    learner: &'a mut Learner,
    model: &'a mut Model,
    batch: &'a [&'a Sample],
    rate: f32,
    loss: &'a mut f32,
}

impl Task for Step<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (Learner { mirrors, own, shared }, model) = (self.learner, self.model);
        let mut steps = vec![0.0; VALUES];
        for sample in self.batch {
            *self.loss += sample.add_gradient(model, &mut steps);
        }
        let mut steps: Vec<f32> =
            mirrors.iter().zip(&steps).map(|(&twin, own)| own + steps[twin as usize]).collect();
        let mut shared_steps = vec![0.0; SHARED_KNOT + PER_KNOT];
        for (start, shared_start, len) in sharing() {
            add(&mut shared_steps[shared_start..], &steps[start..][..len]);
        }
        own.normalise(&mut steps);
        shared.normalise(&mut shared_steps);
        for (start, shared_start, len) in sharing() {
            add(&mut steps[start..][..len], &shared_steps[shared_start..]);
        }
        for (index, (value, step)) in model.values.iter_mut().zip(steps).enumerate() {
            let (limit, decay) =
                if index < INPUTS { (127.0 / INPUT_SCALE, 0.02) } else { (30.0, 0.0) };
            *value = (*value - self.rate * (step + decay * *value)).clamp(-limit, limit);
        }
    }
}
