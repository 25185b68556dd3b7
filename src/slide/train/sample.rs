//! One training example: positions from one layer of a beam, of which the first led to the
//! solution.

use std::array::from_fn;

use crate::Size;
use crate::slide::solve::anytime::grid::{self, PaddedGrid};
use crate::slide::solve::anytime::model::{
    self, BIAS, Class, FEATURE_WEIGHTS, GAP, OUTPUT, Offset, SLOTS, ScoreModel, TILE_FEATURES,
    UNITS,
};

/// The positions in a sample.
pub(super) const POSITIONS: usize = 16;

/// A set of a sample's positions, one bit each.
type PositionSet = u16;

/// Only the terms in which the positions differ, since the rest cancel.
pub(super) struct Sample {
    size: Size,
    /// Sorted by the cell at the centre.
    windows: Vec<ScoreTerm<[Class; SLOTS]>>,
    /// Each with the cell where the tile belongs.
    tiles: Vec<ScoreTerm<Offset>>,
}

struct ScoreTerm<T> {
    cell: u16,
    positions: PositionSet,
    feature: T,
}

/// Each different value, with the positions that have it. Nothing if all agree.
fn variants<T: Copy + PartialEq>(values: [T; POSITIONS]) -> impl Iterator<Item = (T, PositionSet)> {
    let mut left = PositionSet::MAX;
    std::iter::from_fn(move || {
        let value = *values.get(left.trailing_zeros() as usize)?;
        let positions =
            (0..POSITIONS).fold(0, |set, n| set | PositionSet::from(values[n] == value) << n);
        left &= !positions;
        (positions != PositionSet::MAX).then_some((value, positions))
    })
}

fn members(mut positions: PositionSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (positions != 0).then(|| positions.trailing_zeros() as usize);
        positions &= positions.wrapping_sub(1);
        member
    })
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32], values: &[f32; N], scale: f32) {
    for (sum, value) in sums[..N].iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// Approximates e^x for x ≤ 0 as (1 + x / 1024)^1024, by squaring ten times. Unlike `f32::exp`, it
/// gives the same result on every platform.
fn exp(power: f32) -> f32 {
    (0..10).fold(1.0 + power.max(-20.0) / 1024.0, |root, _| root * root)
}

/// The sums are in a fixed order that can be vectorised, so that results repeat.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.chunks_exact(8).zip(b.chunks_exact(8)) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

impl Sample {
    pub fn new(size: Size, grids: [&PaddedGrid; POSITIONS]) -> Self {
        let (mut windows, mut tiles) = (Vec::new(), Vec::new());
        let mut differs = vec![false; grid::spot_count(size)];
        for grid in &grids[1..] {
            for (differs, (a, b)) in
                differs.iter_mut().zip(grid.offsets.iter().zip(&grids[0].offsets))
            {
                *differs |= a != b;
            }
            differs[grid.gap] = true;
        }
        differs[grids[0].gap] = true;
        for cell in 0..size.cells() {
            let spot = grid::spot(size, cell);
            let slots: [usize; SLOTS] = from_fn(|n| grid::slot_spot(spot, n));
            if slots.iter().any(|&spot| differs[spot]) {
                let seen = grids.map(|grid| slots.map(|spot| grid.classes[spot]));
                let cell = cell as u16;
                windows.extend(variants(seen).map(|(feature, positions)| ScoreTerm {
                    cell,
                    positions,
                    feature,
                }));
            }
            if differs[spot] {
                tiles.extend(variants(grids.map(|grid| grid.offsets[spot])).map(
                    |(offset, positions)| {
                        let home = size.offset(cell, offset[0].into(), offset[1].into());
                        ScoreTerm {
                            cell: home.expect("homes are on the board") as u16,
                            positions,
                            feature: offset,
                        }
                    },
                ));
            }
        }
        windows.shrink_to_fit();
        tiles.shrink_to_fit();
        Self { size, windows, tiles }
    }

    /// Adds the gradient of the loss, and returns the loss: minus the logarithm of the chance that
    /// a softmax over the scores picks the first position.
    #[inline(always)]
    pub fn add_gradient(&self, model: &ScoreModel, gradient: &mut [f32]) -> f32 {
        let per_side = model::per_side(self.size);
        let mut scores = [0.0; POSITIONS];
        let mut activations = Vec::with_capacity(self.windows.len());
        for terms in self.windows.chunk_by(|a, b| a.cell == b.cell) {
            let knots = model::knots(self.size, terms[0].cell.into());
            let (bias, outputs) = (model.blend::<UNITS>(&knots, BIAS), model.blend(&knots, OUTPUT));
            for term in terms {
                let mut hidden = bias;
                for (slot, &class) in term.feature.iter().enumerate() {
                    if class != GAP {
                        let inputs = &model.values[model::input(class, slot)..][..UNITS];
                        for unit in 0..UNITS {
                            hidden[unit] += inputs[unit];
                        }
                    }
                }
                for unit in &mut hidden {
                    *unit = if *unit > 0.0 { *unit } else { 0.0 };
                }
                let value = dot(&hidden, &outputs);
                for position in members(term.positions) {
                    scores[position] += value;
                }
                activations.push(hidden);
            }
        }
        let mut features_of_tiles = Vec::with_capacity(self.tiles.len());
        for term in &self.tiles {
            let knots = model::knots(self.size, term.cell.into());
            let tile_features = model::tile_features(term.feature, per_side);
            let value = dot(&tile_features, &model.blend::<TILE_FEATURES>(&knots, FEATURE_WEIGHTS));
            for position in members(term.positions) {
                scores[position] += value;
            }
            features_of_tiles.push((knots, tile_features));
        }

        let lowest = scores.into_iter().fold(f32::INFINITY, f32::min);
        let odds = scores.map(|score| exp(lowest - score));
        let total: f32 = odds.iter().sum();
        let slopes: [f32; POSITIONS] = from_fn(|n| f32::from(n == 0) - odds[n] / total);
        let slope = |positions| members(positions).map(|position| slopes[position]).sum::<f32>();

        let mut activations = activations.iter();
        for terms in self.windows.chunk_by(|a, b| a.cell == b.cell) {
            let knots = model::knots(self.size, terms[0].cell.into());
            let outputs = model.blend::<UNITS>(&knots, OUTPUT);
            let (mut of_bias, mut of_outputs) = ([0.0; UNITS], [0.0; UNITS]);
            for (term, hidden) in terms.iter().zip(&mut activations) {
                let slope = slope(term.positions);
                let mut of_hidden = [0.0; UNITS];
                for unit in 0..UNITS {
                    of_hidden[unit] = if hidden[unit] > 0.0 { outputs[unit] } else { 0.0 };
                }
                add_scaled(&mut of_outputs, hidden, slope);
                add_scaled(&mut of_bias, &of_hidden, slope);
                for (slot, &class) in term.feature.iter().enumerate() {
                    if class != GAP {
                        add_scaled(&mut gradient[model::input(class, slot)..], &of_hidden, slope);
                    }
                }
            }
            for (knot, share) in knots {
                add_scaled(&mut gradient[knot + BIAS..], &of_bias, share);
                add_scaled(&mut gradient[knot + OUTPUT..], &of_outputs, share);
            }
        }
        for (term, (knots, tile_features)) in self.tiles.iter().zip(&features_of_tiles) {
            let slope = slope(term.positions);
            for (knot, share) in knots {
                add_scaled(&mut gradient[knot + FEATURE_WEIGHTS..], tile_features, share * slope);
            }
        }
        scores[0] - lowest + total.ln()
    }
}
